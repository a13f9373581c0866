"""What the cabinet shows at one instant."""

import re
from collections.abc import Collection, Sequence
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
    "-": "g", " ": "",
}  # fmt: skip


def spell(text: str) -> list[str]:
    """The segments that show `text` on the digits: numerals, `-` and spaces, each with an optional point."""
    return [SHAPES[shape] + point for shape, point in re.findall(r"(.)(\.?)", text)]


def lamp_order(lamps: Collection[str]) -> tuple[str, ...]:
    """The players' colours first, and then the other lamps by the alphabet."""
    return (*(colour for colour in COLOURS if colour in lamps), *sorted({*lamps}.difference(COLOURS)))


class Row(str):
    """A row of text, with a colour for the screens that have colour, and a role that decides its size."""

    colour: str
    role: str | None  # with none, it is as large as fits

    def __new__(cls, text: str, colour: str = "white", *, role: str | None = None) -> "Row":
        _require(isinstance(text, str), f"a row of text is a string, not {text!r}")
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
        digits: Sequence[str] = (),
        picture: Sequence[str] = (),
        scores: Sequence[int] = (),
    ) -> None:
        _require(not isinstance(text, str), "text is a list of rows, not one string")
        _require(len(text) <= MAX_ROWS, f"text has at most {MAX_ROWS} rows")
        _require(isinstance(hint, str) and hint.count("\n") <= 1, "a hint is a string of one or two lines")
        _require(
            not isinstance(lamps, str) and all(lamp in COLOURS or is_name(lamp) for lamp in lamps),
            f'lamps is a list of lower-case names, such as ["red", "lane1"], not {lamps!r}',
        )
        _require(rgb is None or rgb in COLOURS, f"rgb is None or one of {', '.join(COLOURS)}, not {rgb!r}")
        _require(
            not isinstance(digits, str) and len(digits) <= 4 and set("".join(digits)) <= set(SEGMENTS),
            f"digits is a list of up to four strings of the segments {SEGMENTS}, not {digits!r}",
        )
        _require(
            len(picture) <= 64 and all(isinstance(row, str) and len(row) <= 128 for row in picture),
            "a picture is up to 64 strings of up to 128 pixels",
        )
        _require(
            len(scores) <= 4 and all(type(score) is int and abs(score) < TOO_LARGE for score in scores),
            "scores is a list of up to four whole numbers",
        )
        vars(self).update(
            text=tuple(row if isinstance(row, Row) else Row(row) for row in text),
            hint=hint,
            lamps=lamp_order(lamps),
            rgb=rgb,
            digits=tuple("".join(s for s in SEGMENTS if s in lit) for lit in [*digits, "", "", "", ""][:4]),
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


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise ValueError(rule)
