"""What the cabinet shows at one instant."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from arcade.names import COLOURS, TOO_LARGE, is_name

INKS = ("white", *COLOURS, "grey")
ROLES = ("title", "number", "text", "table")
MAX_ROWS = 6
SEGMENTS = "abcdefg."
SHAPES = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
    "-": "g", " ": "", "_": "d", "=": "dg", "?": "abeg", "°": "abfg",
    "A": "abcefg", "B": "cdefg", "C": "adef", "D": "bcdeg", "E": "adefg", "F": "aefg", "G": "acdef",
    "H": "bcefg", "I": "ef", "J": "bcde", "K": "acefg", "L": "def", "M": "aceg", "N": "abcef",
    "O": "abcdef", "P": "abefg", "Q": "abcfg", "R": "eg", "S": "acdfg", "T": "defg", "U": "bcdef",
    "V": "bdf", "W": "bdfg", "X": "adg", "Y": "bcdfg", "Z": "abdeg",
    "c": "deg", "h": "cefg", "i": "c", "n": "ceg", "o": "cdeg", "u": "cde",
}  # fmt: skip


def spell(text: str | int) -> list[str]:
    """The segments that show `text` on the digits: numerals, letters and a few signs, with their points."""
    digits = []
    for sign, point in re.findall(r"(?=.)([^.]?)(\.?)", str(text)):
        shape = SHAPES.get(sign or " ", SHAPES.get(sign.upper()))
        if shape is None:
            raise ValueError(f"the digits cannot show {sign!r}: use 0 to 9, A to Z, spaces and . - _ = ? °")
        digits.append(shape + point)
    return digits


def lamp_order(lamps: Collection[str]) -> tuple[str, ...]:
    """The players' colours first, and then the other lamps by the alphabet."""
    return (*(colour for colour in COLOURS if colour in lamps), *sorted({*lamps}.difference(COLOURS)))


class Row(str):
    """A row of text, with a colour for the screens that have colour, and a role that decides its size."""

    colour: str
    role: str | None  # with none, it is as large as fits

    def __new__(cls, text: str, colour: str = "white", *, role: str | None = None) -> "Row":
        _require(isinstance(text, str), f"a row of text is a string, not {text!r}: put str() around it")
        _require(colour in INKS, f"a row's colour is one of {', '.join(INKS)}, not {colour!r}")
        _require(role is None or role in ROLES, f"a row's role is one of {', '.join(ROLES)}, not {role!r}")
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
    lamps: tuple[str, ...]  # in the order of `lamp_order`
    rgb: str | None
    digits: tuple[str, ...]  # four strings of lit segments, each in the order of SEGMENTS
    picture: tuple[str, ...]  # pixels for the left of the OLED, `#` where lit
    scores: tuple[int, ...]  # as they stand, in player order, for the scoreboard

    def __init__(
        self,
        text: Sequence[str] = (),
        *,
        hint: str = "",
        lamps: Collection[str] = (),
        rgb: str | None = None,
        digits: Sequence[str] | int = (),
        picture: Sequence[str] = (),
        scores: Sequence[int] = (),
    ) -> None:
        _require(_is_several(text), 'text is a list of rows: put it in brackets, as in Frame(["Hello"])')
        _require(len(text) <= MAX_ROWS, f"text has at most {MAX_ROWS} rows: leave some out")
        _require(isinstance(hint, str) and hint.count("\n") <= 1, "a hint is a string of one or two lines")
        _require(
            isinstance(lamps, Iterable)
            and not isinstance(lamps, str)
            and all(lamp in COLOURS or is_name(lamp) for lamp in lamps),
            f'lamps is a list of lower-case names, such as ["red", "lane1"], not {lamps!r}',
        )
        _require(rgb is None or rgb in COLOURS, f"rgb is None or one of {', '.join(COLOURS)}, not {rgb!r}")
        _require(
            isinstance(picture, Collection)
            and len(picture) <= 64
            and all(isinstance(row, str) and len(row) <= 128 for row in picture),
            "a picture is a Picture, or a list of up to 64 strings of up to 128 pixels",
        )
        _require(
            _is_several(scores)
            and len(scores) <= 4
            and all(type(score) is int and abs(score) < TOO_LARGE for score in scores),
            "scores is a list of up to four whole numbers, as in scores=[12]",
        )
        vars(self).update(
            text=tuple(row if isinstance(row, Row) else Row(row) for row in text),
            hint=hint,
            lamps=lamp_order(lamps),
            rgb=rgb,
            digits=_four_digits(digits),
            picture=tuple(picture),
            scores=tuple(scores),
        )

    def replace(self, **changes: Any) -> "Frame":
        """A copy, with some outputs changed."""
        return Frame(**vars(self) | changes)

    def __eq__(self, other: object) -> bool:
        # Rows compare as plain strings, so their colours and roles are compared here.
        return isinstance(other, Frame) and vars(self) == vars(other) and self._styles() == other._styles()

    def _styles(self) -> list[tuple[str, str | None]]:
        return [(row.colour, row.role) for row in self.text]


def _four_digits(digits: Sequence[str] | int) -> tuple[str, ...]:
    if isinstance(digits, int | str):
        digits = spell(digits if isinstance(digits, str) else f"{digits:4}")
    if not (_is_several(digits) and all(isinstance(lit, str) and not lit.strip(SEGMENTS) for lit in digits)):
        raise ValueError(
            f"digits is a whole number, a text, or a list of the segments {SEGMENTS}, not {digits!r:.60}"
        )
    if len(digits) > 4:  # a score that outgrows the digits must not end its game
        is_a_number = {lit.rstrip(".") for lit in digits} <= {*spell("-0123456789 ")}
        _require(is_a_number, f"there are four digits, and this needs {len(digits)}: shorten it")
        digits = spell("----")
    return tuple("".join(s for s in SEGMENTS if s in lit) for lit in [*digits, "", "", "", ""][:4])


def _is_several(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise ValueError(rule)
