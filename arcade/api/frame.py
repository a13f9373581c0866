"""What the cabinet shows at one instant."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Any

from arcade.api import colours
from arcade.api.slip import Slip
from arcade.names import COLOURS, MAX_PIXELS, MAX_SCORES, TOO_LARGE, is_name

INKS = ("white", *COLOURS, "grey")
ROLES = ("title", "number", "text", "table")
MAX_ROWS = 6
SEGMENTS = "abcdefg."
DARK_DIGITS = ("", "", "", "")
SHAPES = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
    ".": ".", "-": "g", " ": "", "_": "d", "=": "dg", "?": "abeg", "°": "abfg",
    "A": "abcefg", "B": "cdefg", "C": "adef", "D": "bcdeg", "E": "adefg", "F": "aefg", "G": "acdef",
    "H": "bcefg", "I": "ef", "J": "bcde", "K": "acefg", "L": "def", "M": "aceg", "N": "abcef",
    "O": "abcdef", "P": "abefg", "Q": "abcfg", "R": "eg", "S": "acdfg", "T": "defg", "U": "bcdef",
    "V": "bdf", "W": "bdfg", "X": "adg", "Y": "bcdfg", "Z": "abdeg",
    "c": "deg", "h": "cefg", "i": "c", "n": "ceg", "o": "cdeg", "u": "cde",
}  # fmt: skip


def spell(text: str | int) -> list[str]:
    """The segments that show `text` on the digits: numerals, letters and a few signs, with their points."""
    return list(_spelt(str(text)))


@lru_cache(maxsize=256)
def _spelt(text: str) -> tuple[str, ...]:
    digits: list[str] = []
    for sign in text:
        if sign == "." and digits and not digits[-1].endswith("."):
            digits[-1] += "."
        elif (shape := SHAPES.get(sign)) is not None or (shape := SHAPES.get(sign.upper())):
            digits.append(shape)
        else:
            raise Slip(f"the digits cannot show {sign!r}", "use 0 to 9, A to Z, spaces and . - _ = ? °")
    return tuple(digits)


class Figures(tuple[str, ...]):
    """A frame's four digits, when they have more to say to a cabinet that has more. They end at its last."""

    whole: tuple[str, ...]

    def __new__(cls, whole: Sequence[str]) -> "Figures":
        figures = super().__new__(cls, _ending_at(4, whole))
        figures.whole = (*whole,)
        return figures


class Beside(tuple[str, ...]):
    """A frame's four digits, with a number for those that a cabinet has beyond them."""

    rest: tuple[str, ...]

    def __new__(cls, text: str, number: int) -> "Beside":
        beside = super().__new__(cls, _four_digits(_spelt(text)))
        beside.rest = _spelt(str(number))
        return beside


def on_digits(count: int, digits: tuple[str, ...]) -> tuple[str, ...]:
    """What so many digits show of a frame's."""
    if isinstance(digits, Beside):
        return digits + _ending_at(count - 4, digits.rest)
    return _ending_at(count, digits.whole) if isinstance(digits, Figures) else digits + ("",) * (count - 4)


def _ending_at(count: int, figures: Sequence[str]) -> tuple[str, ...]:
    """A score that outgrows the digits must not end its game."""
    return _spelt("-" * count) if len(figures) > count else (*[""] * (count - len(figures)), *figures)


def lamp_order(lamps: Collection[str]) -> tuple[str, ...]:
    """The players' colours first, and then the other lamps by the alphabet."""
    return (*filter(lamps.__contains__, COLOURS), *sorted({*lamps}.difference(COLOURS)))


class Row(str):
    """A row of text, with a colour for the screens that have colour, and a role that decides its size."""

    colour: str
    role: str | None  # with none, it is as large as fits

    def __new__(cls, text: str, colour: str = "white", *, role: str | None = None) -> "Row":
        if not isinstance(text, str):
            raise Slip(f"a row of text is a string, not {text!r}", "put str() around it")
        if colour not in INKS:
            raise Slip(f"a row's colour is one of {', '.join(INKS)}, not {colour!r}")
        if role is not None and role not in ROLES:
            raise Slip(f"a row's role is one of {', '.join(ROLES)}, not {role!r}")
        row = super().__new__(cls, text)
        row.colour, row.role = colour, role
        return row


@dataclass(frozen=True, init=False)
class Frame:
    """Every output at once. Whatever is left out is dark.

    It checks itself, so that a bad value fails in the game's own traceback and not in a driver.
    """

    text: tuple[Row, ...]  # shown on every screen that is fitted, as large as it fits
    hint: str  # what to press next: one or two lines of small print
    short: tuple[Row, ...]  # for a small screen, in place of the text and the picture: what matters first
    lamps: tuple[str, ...]  # in the order of `lamp_order`
    rgb: str | None  # a CSS name or "#rrggbb", in lower case
    pixels: tuple[str | None, ...]  # the strip's colours from its start. With none, the cabinet has it
    digits: tuple[str, ...]  # four strings of lit segments, each in the order of SEGMENTS. See Figures
    picture: tuple[str, ...]  # pixels for the left of the OLED, `#` where lit
    scores: tuple[int, ...]  # as they stand, in player order, for the scoreboard

    def __init__(
        self,
        text: Sequence[str] = (),
        *,
        hint: str = "",
        short: Sequence[str] = (),
        lamps: Collection[str] = (),
        rgb: str | None = None,
        pixels: Sequence[str | None] = (),
        digits: Sequence[str] | int | tuple[str, int] = (),
        picture: Sequence[str] = (),
        scores: Sequence[int] = (),
    ) -> None:
        # This is on the way from a press to its lamp, so what is left out costs next to nothing.
        if not (isinstance(hint, str) and hint.count("\n") <= 1):
            raise Slip("a hint is a string of one or two lines")
        if not (rgb is None or isinstance(rgb, str)):
            raise Slip(f'rgb is None or one colour, such as "orange" or "#ff8000", not {rgb!r:.60}')
        vars(self).update(
            text=_rows(text, "text") if text != () else (),
            short=_rows(short, "short") if short != () else (),
            hint=hint,
            lamps=_lamps(lamps) if lamps != () else (),
            rgb=colours.checked(rgb) if rgb is not None else None,
            pixels=_pixels(pixels) if pixels != () else (),
            digits=_digits(digits) if digits != () else DARK_DIGITS,
            picture=_picture(picture) if picture != () else (),
            scores=_scores(scores) if scores != () else (),
        )

    def replace(self, **changes: Any) -> "Frame":
        """A copy, with some outputs changed."""
        return Frame(**vars(self) | changes)

    def __eq__(self, other: object) -> bool:
        # Rows compare as plain strings, and figures as plain tuples, so the rest is compared here.
        return isinstance(other, Frame) and vars(self) == vars(other) and self._styles() == other._styles()

    def _styles(self) -> list[object]:
        return [getattr(self.digits, "whole", None), *[(r.colour, r.role) for r in self.text + self.short]]


def _rows(text: Sequence[str], name: str) -> tuple[Row, ...]:
    if not _is_several(text):
        raise Slip(f"{name} is a list of rows", 'put it in brackets, as in Frame(["Hello"])')
    if len(text) > MAX_ROWS:
        raise Slip(f"{name} has at most {MAX_ROWS} rows", "leave some out")
    return tuple([row if isinstance(row, Row) else Row(row) for row in text])


def _lamps(lamps: Iterable[str]) -> tuple[str, ...]:
    is_several = type(lamps) is list or (isinstance(lamps, Iterable) and not isinstance(lamps, str))
    if is_several and _all_are_strings(names := (*lamps,)) and (ordered := _ordered_lamps(names)) is not None:
        return ordered
    raise Slip(f'lamps is a list of lower-case names, such as ["red", "lane1"], not {lamps!r}')


@lru_cache(maxsize=256)
def _ordered_lamps(names: tuple[str, ...]) -> tuple[str, ...] | None:
    return lamp_order(names) if all(map(is_name, names)) else None


def _pixels(pixels: Sequence[str | None]) -> tuple[str | None, ...]:
    if _is_several(pixels) and len(pixels) <= MAX_PIXELS:
        with suppress(TypeError):  # from a colour that is itself a list
            return tuple(map(colours.checked, pixels))
    raise Slip(f'pixels is a list of up to {MAX_PIXELS} colours, such as ["red", None, "#ff8000"]')


def _digits(digits: Any) -> tuple[str, ...]:
    if isinstance(digits, (int, str)):
        return _written(digits)
    if isinstance(digits, Figures | Beside):
        return digits
    if type(digits) is tuple and [*map(type, digits)] == [str, int]:
        return Beside(*digits)
    if not (_is_several(digits) and _all_are_strings(digits)) or "".join(digits).strip(SEGMENTS):
        raise Slip(
            f"digits is a whole number, a text, or a list of the segments {SEGMENTS}, not {digits!r:.60}"
        )
    return _four_digits((*digits,))


@lru_cache(maxsize=256)
def _written(value: int | str) -> tuple[str, ...]:
    spelt = _spelt(f"{value:d}" if isinstance(value, int) else value)
    four = _four_digits(spelt)  # it refuses a long text that is not a number
    return Figures(spelt) if isinstance(value, int) or len(spelt) > 4 else four


@lru_cache(maxsize=256)
def _four_digits(digits: tuple[str, ...]) -> tuple[str, ...]:
    if len(digits) > 4:
        if not {lit.rstrip(".") for lit in digits} <= {*spell("-0123456789 ")}:
            raise Slip(f"there are four digits, and this needs {len(digits)}", "shorten it")
        digits = _ending_at(4, digits)
    return (*map(_in_order, digits), *DARK_DIGITS)[:4]


@lru_cache(maxsize=256)
def _in_order(lit: str) -> str:
    return "".join(segment for segment in SEGMENTS if segment in lit)


def _picture(rows: Sequence[str]) -> tuple[str, ...]:
    is_small = isinstance(rows, Collection) and len(rows) <= 64
    if not (is_small and all(isinstance(row, str) and len(row) <= 128 for row in rows)):
        raise Slip("a picture is a Picture, or a list of up to 64 strings of up to 128 pixels")
    return tuple(rows)


def _scores(scores: Sequence[int]) -> tuple[int, ...]:
    if _is_several(scores) and len(scores) <= MAX_SCORES:
        for score in scores:
            if type(score) is not int or abs(score) >= TOO_LARGE:
                break
        else:
            return tuple(scores)
    raise Slip(f"scores is a list of up to {MAX_SCORES} whole numbers, as in scores=[12]")


def _is_several(value: object) -> bool:
    return type(value) is list or (isinstance(value, Collection) and not isinstance(value, str))


def _all_are_strings(values: Iterable[object]) -> bool:
    return all(map(isinstance, values, repeat(str)))
