"""Learns which chips drive the digits, their wires, and the order of the segments."""

import time
from contextlib import closing
from itertools import permutations

from arcade.api.frame import SEGMENTS, spell
from arcade.config.pins import Pin
from arcade.drivers.digits import DigitKeys
from arcade.drivers.digits.hc595 import Digits
from arcade.drivers.digits.tm1637 import Tm1637
from arcade.kit.interview import AGAIN, Answers, Interview, Skipped, choose, confirm

LEARNT = ("74hc595", "tm1637")
SEGMENT_NAMES = ("a", "b", "c", "d", "e", "f", "g", "dp")
FIGURE = """\
     aaa
    f   b
     ggg
    e   c
     ddd  dp"""


def learn(interview: Interview) -> Answers | None:
    keys = interview.config.parts.get(DigitKeys.name)
    if isinstance(keys, DigitKeys) and (keys.model not in LEARNT or keys.places() != [0, 1, 2, 3]):
        interview.console.say("Only four digits in a row are learnt here. The output test checks yours.")
        raise Skipped
    interview.console.say("Give a TM1637's two pins, or the 74HC595s' data, clock, latch and any /OE.")
    gpios = interview.name_pins("Which pins go to the digits?", (2, 3, 4))
    if len(gpios) == 2:
        return _tm1637(interview, gpios)
    if not gpios:
        return None
    pins = _sort_out(interview, gpios)
    with closing(_chain(interview, pins)) as chain:
        chain.show([SEGMENTS] * 4)
        high = confirm(interview.console, "Are the digits lit now?")
    segments = _segments(interview, pins, high)
    with closing(_chain(interview, pins, segments, high)) as chain:
        chain.show(spell("1234"))
        right = confirm(interview.console, "Do the digits read 1234?")
        chain.show([""] * 4)
    if not right:
        interview.console.say("  The Pi must feed the leftmost digit's chip, and all four be wired alike.")
        raise Skipped
    return {"model": None, "enable": False, **pins, "segments": segments, "active": "high" if high else "low"}


def _tm1637(interview: Interview, gpios: list[int]) -> Answers:
    """The chip answers only when its two wires are the right way round."""
    for order in permutations(gpios):
        pins = {role: Pin(gpio, True) for role, gpio in zip(("data", "clock"), order, strict=True)}
        try:
            module = interview.claim(Tm1637, pins, DigitKeys().brightness, interview.factory, time.sleep)
            module.update(tuple(spell("1234")))
            right = confirm(interview.console, "Do the digits read 1234?")
            module.update(("",) * 4)
        except OSError:
            right = False
        finally:
            for gpio in gpios:
                interview.factory.pin(gpio).close()
        if right:
            return {"model": "tm1637", **pins, "latch": False, "enable": False}
    interview.console.say("  No TM1637 works there: check its 3V3 and its ground.")
    raise Skipped


def _sort_out(interview: Interview, gpios: list[int]) -> dict[str, Pin]:
    """The three signals are easily swapped, so the other five orders are tried after the one given."""
    for order in permutations(gpios[:3]):
        pins = {role: Pin(gpio, True) for role, gpio in zip(("data", "clock", "latch"), order, strict=True)}
        if gpios[3:]:
            pins["enable"] = Pin(gpios[3], False)
        with closing(_chain(interview, pins)) as chain:
            question = "Is 8.8.8.8. flashing on and off, all of it together?"
            if confirm(interview.console, question, lambda on: chain.show([SEGMENTS * on] * 4)):
                return pins
        interview.console.say("  Then the wires may be in another order.")
    interview.console.say("  No order works: check the chips' power, /OE low, and /SRCLR high.")
    raise Skipped


def _segments(interview: Interview, pins: dict[str, Pin], high: bool) -> str:
    """The config's `segments`. One that never lights takes a name that is left over."""
    interview.console.say(FIGURE)
    seen: list[str] = []
    with closing(_chain(interview, pins, high=high)) as chain:
        while len(seen) < len(SEGMENTS):
            chain.show([SEGMENTS[len(seen)]] * 4)
            name = choose(interview.console, "Which segment is lit?", (*SEGMENT_NAMES, "none"))
            if name in seen and name != "none":
                interview.console.say(AGAIN)
                seen = []
            else:
                seen.append(name)
    spare = (name for name in SEGMENT_NAMES if name not in seen)
    return " ".join(next(spare) if name == "none" else name for name in seen)


def _chain(
    interview: Interview, pins: dict[str, Pin], segments: str = " ".join(SEGMENT_NAMES), high: bool = True
) -> Digits:
    return interview.claim(Digits, pins, segments, high, interview.factory, 4)
