"""Switching the computer off."""

from collections.abc import Callable


class Power:
    switch_off: Callable[[], None] | None = None  # only the installed service is given a way
