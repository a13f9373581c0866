"""gpiozero on lgpio: as the usual recipe has it, and as a skilled user would tune it."""

import os
import random
import signal
import sys
import threading
import time

from gpiozero import LED, Button, Device

from benchmarks.subjects import obey_signals, seen


def lightgame() -> None:
    def pressed() -> None:
        stamps.append(time.monotonic_ns())
        answered.set()

    stamps, answered = [], threading.Event()
    led, button = LED(17), Button(5)
    button.when_pressed = pressed
    print("ready", flush=True)
    while True:
        time.sleep(random.uniform(0.025, 0.045))
        answered.clear()
        led.on()
        lit = time.monotonic_ns()
        answered.wait()
        seen.append(stamps[-1] - lit)
        led.off()


def tuned_lightgame() -> None:
    """It takes the kernel's stamp of the press, and reads the clock before the write."""

    def changed(ticks: float, state: int) -> None:
        if not state:
            stamps.append(round(ticks * 1e9))
            answered.set()

    stamps, answered = [], threading.Event()
    led, button = LED(17), Button(5)
    button.pin.when_changed = changed
    print("ready", flush=True)
    while True:
        time.sleep(random.uniform(0.025, 0.045))
        answered.clear()
        lit = time.monotonic_ns()
        led.on()
        answered.wait()
        seen.append(stamps[-1] - lit)
        led.off()


def targets(bounce_time: float | None = None) -> None:
    buttons = [Button(gpio, bounce_time=bounce_time) for gpio in (23, 24, 25, 26)]
    for button in buttons:
        button.when_pressed = lambda b: seen.append([b.pin.info.name, time.monotonic_ns()])
    _wait()


def debounced_targets() -> None:
    targets(bounce_time=0.01)


def tuned_targets() -> None:
    targets(bounce_time=0.0005)


def tuned_simon() -> None:
    simon(bounce_time=0.0002)


def simon(bounce_time: float = 0.01) -> None:
    pairs = [(Button(gpio, bounce_time=bounce_time), LED(gpio + 13)) for gpio in (5, 6, 7, 8)]
    for button, led in pairs:
        button.when_pressed, button.when_released = led.on, led.off
    _wait()


def _wait() -> None:
    print("ready", flush=True)
    while True:
        signal.pause()


if __name__ == "__main__":
    os.chdir("/tmp")  # for lgpio's FIFO
    from gpiozero.pins.lgpio import LGPIOFactory

    Device.pin_factory = LGPIOFactory(chip=1)
    obey_signals()
    globals()[sys.argv[1]]()
