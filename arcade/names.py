"""The units and the names that every layer shares."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

# All times are integer nanoseconds.
MS = 1_000_000
SECOND = 1000 * MS
DOUBLE_TAP = 300 * MS  # a second tap sooner than this was not aimed at what the first one brought up
LONGEST_TAP = 600 * MS  # of black. After this it is a hold, which does nothing unless it is seen through
Clock = Callable[[], int]
T = TypeVar("T")

MAX_DIGITS = 4300  # of a score: Python turns no longer number into text
TOO_LARGE = 10**MAX_DIGITS
MAX_PIXELS = 1000
MAX_SCORES = 12  # in a game with no high scores. Those are kept for the four colours only

COLOURS = ("red", "green", "blue", "yellow")  # players 1 to 4
BUTTONS = (*COLOURS, "black")
TARGETS = ("target1", "target2", "target3", "target4")
INPUTS = (*BUTTONS, "launch", "drain", *TARGETS, "tilt")  # the standard ones: a config may name others
# No input has one of these names. It may have that of a newer part, unless that is fitted: see `is_part`.
PARTS = ("lamps", "rgb", "digits", "screen", "picture", "oled", "lcd", "arduino", "audio")
_NAME = re.compile(r"[a-z0-9_]{1,32}")


def is_name(name: object) -> bool:
    """Whether an input or a lamp can be called this."""
    return isinstance(name, str) and bool(_NAME.fullmatch(name))


class InputTiming(NamedTuple):
    noise: int  # a shorter closure is nothing
    release: int  # an input is released once it has stayed open this long
    ignore: int = 0  # after a press, its further presses are dropped for this long


class Debounce(NamedTuple):
    noise: int  # this and `release` are for the inputs that have no timing of their own
    release: int
    hold: int  # black is held once it has been down this long
    own: Mapping[str, InputTiming] = {}  # of every input that is not a standard one with the usual timing
    on_opening: frozenset[str] = frozenset()  # inputs that are pressed as they open, and not as they close
    tap: int = 0  # black is no tap once it has been down this long. Older recordings have no such limit

    def of(self, name: str) -> InputTiming:
        return self.own.get(name) or InputTiming(self.noise, self.release)

    @property
    def longest_noise(self) -> int:
        return max([self.noise, *(timing.noise for timing in self.own.values())])


class Problem(NamedTuple):
    """Something that a user can mend. `words` and `cure` are for people, and the other fields for code."""

    words: str
    cure: str = ""
    file: str = ""
    line: int | None = None
    key: str = ""  # dotted, as in that file. It is not printed, so the words name it where that helps
    entry: str = ""  # the name that is wrong, of those that the key gives
    rival: str = ""  # the key that it clashes with
    named_by: str = ""  # the config's key that names the file, if that is a table, a quiz or the like
    wants: str = ""  # the config's key of a switch or a lamp whose fitting would mend it

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else ""
        return ": ".join(filter(None, [self.named_by, self.file, line, self.words, self.cure]))

    def order(self) -> tuple[str, float]:
        """For sorting them as the user will come to them."""
        return self.file, self.line or float("inf")


class UserError(Exception):
    """One problem, given by its fields, or several. `rest` is what could be read in spite of them."""

    def __init__(self, what: str | Iterable[Problem], cure: str = "", *, rest: Any = None, **place: Any):
        self.problems = [Problem(what, cure, **place)] if isinstance(what, str) else list(what)
        self.rest = rest
        super().__init__("\n".join(map(str, self.problems)))

    def at(self, **place: Any) -> "UserError":
        """The same, with these fields filled in wherever a problem does not have them yet."""
        placed = (
            problem._replace(**{name: value for name, value in place.items() if not getattr(problem, name)})
            for problem in self.problems
        )
        return UserError(placed, rest=self.rest)

    def within(self, file: object) -> "UserError":
        """The same, for a reader who knows which file is meant."""
        return UserError(each._replace(file="") if each.file == str(file) else each for each in self.problems)


class Problems(list[Problem]):
    """Gathers problems, so that the user hears of them all at once."""

    @contextmanager
    def gathering(self, **place: Any) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.extend(error.at(**place).problems)

    def settle(self, value: T) -> T:
        """Returns the value if nothing was wrong."""
        if self:
            raise UserError(self, rest=value)
        return value
