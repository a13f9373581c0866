"""Runs of pixels that stand in for a lamp or an LED."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from arcade.api.colours import channels, checked
from arcade.api.settings import Setting
from arcade.api.slip import Slip
from arcade.names import MAX_PIXELS, Problem, UserError
from arcade.text.language import phrase


class PixelRun(NamedTuple):
    first: int  # the pixel nearest the Pi is 0
    length: int
    colour: str = ""  # a lamp's, if the config gives one

    @property
    def pixels(self) -> range:
        return range(self.first, self.first + self.length)

    def __str__(self) -> str:
        return f"pixel {self.first}" if self.length == 1 else f"pixels {self.first} to {self.pixels[-1]}"


class FirstPixel(Setting[int | None]):
    """The number of a pixel, or false."""

    def __init__(self, *, help: str) -> None:
        super().__init__(None, high=MAX_PIXELS - 1, label=phrase("First pixel"), help=help)

    def read(self, raw: Any, where: str) -> int | None:
        return None if raw is False else int(self._read_one(raw, int, where, where))

    def write(self, value: int | None) -> Any:
        return False if value is None else value


class PixelCount(Setting[int]):
    def __init__(self, default: int) -> None:
        super().__init__(default, low=1, high=MAX_PIXELS, label=phrase("Number of pixels"))


class LampColour(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        try:
            colour = checked(super().read(raw, where).strip())
        except Slip as slip:
            raise UserError(f"{where}: {slip.words}", slip.cure, key=where) from None
        if not (colour and any(channels(colour))):
            raise UserError(f"{where}: a black lamp would never be seen", "choose another colour", key=where)
        return colour


def misplaced_runs(runs: Mapping[str, PixelRun], count: int) -> Iterator[Problem]:
    """`runs` are by their keys, and `count` is how many pixels the cabinet has."""
    users: dict[int, str] = {}
    for key, run in runs.items():
        if not count:
            cure = "add a [pixels] table with their count"
            yield Problem(f"{key} is on {run}, but the cabinet has no pixels", cure, key=key, rival="pixels")
            return
        if run.pixels.stop > count:
            words = f"{key} is on {run}, but the {count} pixels are numbered from 0 to {count - 1}"
            yield Problem(words, "move it, or raise pixels.count", key=key, rival="pixels.count")
        elif shared := [pixel for pixel in run.pixels if pixel in users]:
            other = users[shared[0]]
            words = f"pixel {shared[0]} is used twice, by {other} and by {key}"
            yield Problem(words, "move one of them", key=key, rival=other)
        users |= dict.fromkeys(run.pixels, key)
