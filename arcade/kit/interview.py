"""The set-up's questions, which can be asked while a pin is watched or a lamp blinks.

A part's `questions.py` has `learn(interview)`, which returns its `Answers`, or None if it is not fitted.
"""

import os
import select
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, Protocol, TypeVar

from arcade.config.keys import Config
from arcade.config.pins import Pin

BLINK_SECONDS = 0.4
MAX_LINE = 1024
AGAIN = "  You gave that answer before, so one of them was a slip. Once more from the start."

T = TypeVar("T")
Answers = Mapping[str, Pin | str | int | None]  # by the keys of its table. None puts one back to its default


class Console(Protocol):
    def say(self, text: str, end: str = "\n") -> None: ...

    def hear(self, seconds: float | None) -> str | None:
        """The next line, or None if `seconds` pass without one. Raises EOFError at the end of input."""


class Interview(Protocol):
    """A part may drive only the pins that `name_pins` has given it. Each method may raise Skipped."""

    console: Console
    config: Config  # as it was before
    factory: Any  # of pins

    def name_pins(self, question: str, counts: Sequence[int]) -> list[int]:
        """The GPIOs that the builder types and confirms: none if the part is not fitted."""

    def identify(self, gpios: list[int], colours: Sequence[str], question: str) -> dict[str, Pin]:
        """Blinks an LED on each, and learns its colour and its polarity."""

    def claim(self, driver: Callable[..., T], *args: Any) -> T:
        """Makes a driver, or says why its pins cannot be had."""


class Terminal:
    """Reads the descriptor itself, since select() cannot see what waits in sys.stdin's buffer."""

    def __init__(self, descriptor: int = 0) -> None:
        self._descriptor = descriptor
        self._typed = b""

    def say(self, text: str, end: str = "\n") -> None:
        print(text, end=end, flush=True)

    def hear(self, seconds: float | None) -> str | None:
        while b"\n" not in self._typed:
            if not select.select([self._descriptor], [], [], seconds)[0]:
                return None
            if not (more := os.read(self._descriptor, MAX_LINE)) or len(self._typed) > MAX_LINE:
                raise EOFError
            self._typed += more
        line, self._typed = self._typed.split(b"\n", 1)
        return line.decode(errors="replace")


class Skipped(Exception):
    """The builder wants this part left as the config has it."""


def ask(console: Console, question: str, blink: Callable[[bool], object] | None = None) -> str:
    """The answer, in lower case. `blink` is called with True and False in turn until it comes."""
    console.say(question, end=" ")
    phases = cycle((True, False))
    while True:
        if blink:
            blink(next(phases))
        if (line := console.hear(BLINK_SECONDS if blink else None)) is not None:
            return line.strip().lower()


def choose(
    console: Console, question: str, choices: Iterable[str], blink: Callable[[bool], object] | None = None
) -> str:
    """One of `choices`, which may be typed as far as it is the only one. Raises Skipped on `skip`."""
    words = [*choices, "skip"]
    while True:
        answer = ask(console, f"{question} [{'/'.join(words)}]", blink)
        matches = [answer] if answer in words else [word for word in words if word.startswith(answer)]
        if matches == ["skip"]:
            raise Skipped
        if len(matches) == 1:
            return matches[0]
        console.say(f"  Please type one of: {', '.join(words)}.")


def confirm(console: Console, question: str, blink: Callable[[bool], object] | None = None) -> bool:
    return choose(console, question, ("yes", "no"), blink) == "yes"
