"""The units and the names that every layer shares."""

from collections.abc import Callable
from typing import NamedTuple

# All times are integer nanoseconds.
MS = 1_000_000
SECOND = 1000 * MS
Clock = Callable[[], int]

MAX_DIGITS = 4300  # of a score: Python turns no longer number into text
TOO_LARGE = 10**MAX_DIGITS

COLOURS = ("red", "green", "blue", "yellow")  # players 1 to 4
BUTTONS = (*COLOURS, "black")
TARGETS = ("target1", "target2", "target3", "target4")
INPUTS = (*BUTTONS, "launch", "drain", *TARGETS, "tilt")


class Debounce(NamedTuple):
    noise: int  # a shorter closure is nothing
    release: int  # an input is released once it has stayed open this long
    hold: int  # black is held once it has been down this long


class UserError(Exception):
    """A mistake that the user can mend. The message names the place and the cure."""
