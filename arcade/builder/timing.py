"""`arcade doctor --timing`: a jumper plays a player whose reaction takes no time at all.

One spare pin is written as the RGB LED is, and another read as a button is. So whatever time passes
between the two stamps is this cabinet's error.
"""

import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from queue import Empty, SimpleQueue
from statistics import median, quantiles
from typing import Any

from gpiozero import InputDevice

from arcade.config.keys import Config
from arcade.config.pins import I2C_PINS, Pin, read_gpio
from arcade.drivers.buttons import StampedButton
from arcade.drivers.factory import kernel_stamps, open_pins
from arcade.drivers.fitting import claim
from arcade.drivers.lamps import Lamps
from arcade.kit.header import place
from arcade.names import MS, UserError

FLASHES = 300
PAUSE = 0.005
PATIENCE = 1.0  # seconds without an edge, after which there is no jumper
GOOD = 1 * MS  # Lightgame counts whole milliseconds
# Last come the HAT EEPROM's pins, which rest after boot, and the serial console's. 2 and 3 are pulled up.
PREFERRED = (*range(4, 14), *range(16, 28), 0, 1, 14, 15)


def main(config: Config, pins: list[str]) -> int:
    out, back = _named(config, pins) if pins else _offered(config)
    errors = _measure(open_pins(config.gpio.factory).factory, out, back)
    bias = median(errors)
    jitter = quantiles([abs(error - bias) for error in errors], n=100, method="inclusive")[-1]
    print(f"{len(errors)} flashes from {place(out)} to {place(back)}")
    print(f"bias   {bias / MS:6.3f} ms  is added to every reaction, for all players alike")
    print(f"jitter {jitter / MS:6.3f} ms  or less from that, in 99 reactions of 100")
    print(f"worst  {max(errors, key=abs) / MS:6.3f} ms")
    if not kernel_stamps(config.gpio.factory):
        print('This pin factory stamps a press only when Python hears of it: set gpio.factory = "gpiod".')
    good = abs(bias) + jitter < GOOD
    print(f"Reactions are {'' if good else 'NOT '}true to the millisecond. Take the jumper off.")
    return 0 if good else 1


def _taken(config: Config) -> dict[int, str]:
    buses = {1, *(bus for bus, _ in config.i2c().values())}
    taken = {gpio: f"I2C bus {bus}" for bus in buses for gpio in I2C_PINS.get(bus, ())}
    return {pin.gpio: key for key, pin in config.pins().items()} | taken


def _named(config: Config, pins: list[str]) -> tuple[int, int]:
    gpios = [read_gpio(pin, "--timing") for pin in pins]
    if len(gpios) != 2 or gpios[0] == gpios[1]:
        raise UserError("--timing takes the two pins that the jumper joins, or none to be offered two")
    taken = _taken(config)
    for gpio in gpios:
        if gpio in taken:
            raise UserError(f"--timing: {place(gpio)} is used by {taken[gpio]}: choose a spare pin")
    return gpios[0], gpios[1]


def _offered(config: Config) -> tuple[int, int]:
    spare = [gpio for gpio in PREFERRED if gpio not in _taken(config)]
    if len(spare) < 2:
        raise UserError("--timing needs two spare pins: unplug a part, and set it to false in the config")
    out, back = spare[:2]
    join = f"join {place(out)} to {place(back)} with a jumper, and nothing else on either"
    print(f"To measure the clock, {join}.\nIs it on? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        print()
        raise UserError(f"nothing was driven: with the jumper on, run `arcade doctor --timing {out} {back}`")
    return out, back


def _measure(factory: Any, out: int, back: int) -> list[int]:
    _check_free(factory, out, back)
    clock = time.monotonic_ns
    edges: SimpleQueue[int] = SimpleQueue()
    errors = []
    with ExitStack() as stack:
        led = stack.enter_context(closing(claim("--timing", Lamps, {"led": Pin(out, True)}, factory)))

        def on_edge(at: int, name: str, closed: bool) -> None:
            if closed:
                edges.put(at)

        stack.enter_context(
            claim("--timing", StampedButton, "jumper", Pin(back, True), factory, clock, on_edge)
        )
        for _ in range(FLASHES):
            time.sleep(PAUSE)
            while not edges.empty():  # ringing
                edges.get()
            lit = led.show_timed(["led"], clock)
            try:
                errors.append(edges.get(timeout=PATIENCE) - lit)
            except Empty:
                raise UserError(f"{place(back)} does not follow {place(out)}: check the jumper") from None
            led.show([])
    return errors


def _check_free(factory: Any, *gpios: int) -> None:
    """Pins with only the jumper on them follow their pull resistors. Driving others could short them."""
    for up in (True, False):
        with ExitStack() as stack:
            pulled = partial(InputDevice, pull_up=up, pin_factory=factory)
            pins = [stack.enter_context(claim("--timing", pulled, gpio)) for gpio in gpios]
            time.sleep(PAUSE)
            for gpio, pin in zip(gpios, pins, strict=True):
                if pin.is_active:
                    raise UserError(
                        f"something holds {place(gpio)} {'low' if up else 'high'}, so it was not driven: "
                        "leave only the jumper on it, or name two other pins"
                    )
