"""Learns the lamps, the RGB LED and the digits. Every pin that is driven has come through `_name_pins`."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import permutations
from typing import Any, TypeVar

from arcade.api.frame import SEGMENTS, spell
from arcade.builder.header import part_name, place
from arcade.builder.setup.console import Console, Skipped, ask, choose, confirm
from arcade.builder.setup.draft import Draft
from arcade.config.parts import DigitKeys
from arcade.config.pins import Pin, read_gpio
from arcade.drivers.digits.hc595 import Digits
from arcade.drivers.digits.tm1637 import Tm1637
from arcade.drivers.lamps import output
from arcade.names import COLOURS, UserError

T = TypeVar("T")

LEGS = COLOURS[:3]
SEGMENT_NAMES = ("a", "b", "c", "d", "e", "f", "g", "dp")
FIGURE = """\
     aaa
    f   b
     ggg
    e   c
     ddd  dp"""
AGAIN = "  You gave that answer before, so one of them was a slip. Once more from the start."


class OutputFinder:
    def __init__(self, console: Console, draft: Draft, factory: Any, barred: Mapping[int, str]) -> None:
        """`barred` are the pins that must not be driven whatever the builder says, each with the reason."""
        self._console = console
        self._draft = draft
        self._factory = factory
        self._barred = barred

    def lamps(self) -> None:
        if not (names := self._draft.lamps):
            return
        gpios = self._name_pins("Which pins go to the lamps, in any order?", range(1, len(names) + 1))
        found = self._identify(gpios, names, "Which lamp is blinking?")
        for name in names:
            if name in found:
                self._draft.wire(f"lamps.{name}", found[name])
            elif f"lamps.{name}" in self._draft.pins:
                self._draft.remove(f"lamps.{name}")

    def rgb(self) -> None:
        gpios = self._name_pins("Which pins go to the RGB LED, in any order?", (3,))
        if not gpios:
            return self._draft.remove("rgb")
        found = self._identify(gpios, LEGS, "Which colour of the RGB LED is blinking?")
        if missing := [leg for leg in LEGS if leg not in found]:
            self._console.say(f"  Nothing lit {' or '.join(missing)}: check those legs, and the common one.")
            raise Skipped
        for leg in LEGS:
            self._draft.wire(f"rgb.{leg}", found[leg])
        return None

    def digits(self) -> None:
        self._console.say("Give a TM1637's two pins, or the 74HC595s' data, clock, latch and any /OE.")
        gpios = self._name_pins("Which pins go to the digits?", (2, 3, 4))
        if len(gpios) == 2:
            return self._tm1637(gpios)
        if not gpios:
            return self._draft.remove("digits")
        pins = self._sort_out(gpios)
        with closing(self._chain(pins)) as chain:
            chain.show([SEGMENTS] * 4)
            high = confirm(self._console, "Are the digits lit now?")
        segments = self._segments(pins, high)
        with closing(self._chain(pins, segments, high)) as chain:
            chain.show(spell("1234"))
            right = confirm(self._console, "Do the digits read 1234?")
            chain.show([""] * 4)
        if not right:
            self._console.say("  The Pi must feed the leftmost digit's chip, and all four be wired alike.")
            raise Skipped
        self._draft.file.unset("digits.model")
        self._draft.remove("digits.enable")
        for role, pin in pins.items():
            self._draft.wire(f"digits.{role}", pin)
        self._draft.set("digits.segments", segments)
        self._draft.set("digits.active", "high" if high else "low")
        return None

    def _tm1637(self, gpios: list[int]) -> None:
        """The chip answers only when its two wires are the right way round."""
        for order in permutations(gpios):
            pins = {role: Pin(gpio, True) for role, gpio in zip(("data", "clock"), order, strict=True)}
            try:
                module = self._claim(Tm1637, pins, DigitKeys().brightness, self._factory, time.sleep)
                module.update(tuple(spell("1234")))
                right = confirm(self._console, "Do the digits read 1234?")
                module.update(("",) * 4)
            except OSError:
                right = False
            finally:
                for gpio in gpios:
                    self._factory.pin(gpio).close()
            if right:
                self._draft.set("digits.model", "tm1637")
                for role, pin in pins.items():
                    self._draft.wire(f"digits.{role}", pin)
                self._draft.remove("digits.latch")
                return self._draft.remove("digits.enable")
        self._console.say("  No TM1637 works there: check its 3V3 and its ground.")
        raise Skipped

    def _name_pins(self, question: str, counts: Sequence[int]) -> list[int]:
        """The pins that the builder has typed for a part: none if it is not fitted. There is no default."""
        while True:
            answer = ask(self._console, f"{question} [pins/none/skip]")
            if answer in ("", "s", "skip"):
                raise Skipped
            if answer in ("n", "no", "none"):
                return []
            try:
                gpios = [read_gpio(word, "that") for word in answer.replace(",", " ").split()]
                self._check(gpios, counts)
            except UserError as error:
                self._console.say(f"  {str(error).removeprefix('that: ')}.")
                continue
            for key, pin in self._draft.pins.items():
                if pin.gpio in gpios and key.startswith("inputs."):
                    self._console.say(f"  Careful: the config has the {part_name(key)} on {place(pin.gpio)}.")
            # The two numberings are easily confused, so both are read back.
            if confirm(self._console, f"Drive {', '.join(map(place, gpios))}?"):
                return gpios

    def _check(self, gpios: list[int], counts: Sequence[int]) -> None:
        learnt = {self._draft.pins[key].gpio: f"it is the {part_name(key)}" for key in self._draft.learnt}
        for gpio in gpios:
            if reason := learnt.get(gpio) or self._barred.get(gpio):
                raise UserError(f"{place(gpio)} will not be driven: {reason}")
        if len(set(gpios)) != len(gpios) or len(gpios) not in counts:
            raise UserError(
                f"Please give {counts[0]}{f' to {counts[-1]}' if counts[1:] else ''} different pins"
            )

    def _identify(self, gpios: list[int], colours: Sequence[str], question: str) -> dict[str, Pin]:
        """Blinking shows a lamp whichever level lights it, and whatever the others are doing."""
        found: dict[str, Pin] = {}
        with ExitStack() as stack:
            leds = {
                gpio: stack.enter_context(self._claim(output, Pin(gpio, True), self._factory))
                for gpio in gpios
            }
            waiting = list(gpios)
            while waiting:
                gpio = waiting.pop(0)
                led = leds[gpio]
                colour = choose(self._console, question, (*colours, "none"), partial(setattr, led, "value"))
                if colour == "none":
                    led.off()  # the safer level, should it be a switch after all
                    self._console.say(f"  Check the LED on {place(gpio)}: it may be the wrong way round.")
                elif colour in found:
                    self._console.say(AGAIN)
                    found, waiting = {}, list(gpios)
                else:
                    led.on()
                    found[colour] = Pin(gpio, confirm(self._console, f"Is {colour} lit now?"))
                    led.value = not found[colour].active_high
        if gpios and not found:
            raise Skipped
        return found

    def _sort_out(self, gpios: list[int]) -> dict[str, Pin]:
        """The three signals are easily swapped, so the other five orders are tried after the one given."""
        for order in permutations(gpios[:3]):
            pins = {
                role: Pin(gpio, True) for role, gpio in zip(("data", "clock", "latch"), order, strict=True)
            }
            if gpios[3:]:
                pins["enable"] = Pin(gpios[3], False)
            with closing(self._chain(pins)) as chain:
                question = "Is 8.8.8.8. flashing on and off, all of it together?"
                if confirm(self._console, question, lambda on: chain.show([SEGMENTS * on] * 4)):
                    return pins
            self._console.say("  Then the wires may be in another order.")
        self._console.say("  No order works: check the chips' power, /OE low, and /SRCLR high.")
        raise Skipped

    def _segments(self, pins: dict[str, Pin], high: bool) -> str:
        """The config's `segments`. One that never lights takes a name that is left over."""
        self._console.say(FIGURE)
        seen: list[str] = []
        with closing(self._chain(pins, high=high)) as chain:
            while len(seen) < len(SEGMENTS):
                chain.show([SEGMENTS[len(seen)]] * 4)
                name = choose(self._console, "Which segment is lit?", (*SEGMENT_NAMES, "none"))
                if name in seen and name != "none":
                    self._console.say(AGAIN)
                    seen = []
                else:
                    seen.append(name)
        spare = (name for name in SEGMENT_NAMES if name not in seen)
        return " ".join(next(spare) if name == "none" else name for name in seen)

    def _chain(
        self, pins: dict[str, Pin], segments: str = " ".join(SEGMENT_NAMES), high: bool = True
    ) -> Digits:
        return self._claim(Digits, pins, segments, high, self._factory)

    def _claim(self, driver: Callable[..., T], *args: Any) -> T:
        try:
            return driver(*args)
        except Exception as error:  # each pin factory has errors of its own
            self._console.say(f"  A pin cannot be claimed ({error}): arcade doctor may say why.")
            raise Skipped from None
