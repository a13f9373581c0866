"""Reads text back off a screen's pixels, knowing nothing but the font."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from arcade.text.font import GLYPHS, glyph
from arcade.text.sheets import CELL, LATIN_TOP, Glyph

SIZES = ((5, 5), (4, 4), (3, 3), (2, 3), (2, 2), (1, 1))  # across and down
WIDEST = 10
BEYOND_ASCII = (range(0xA1, 0x250), range(0x3C0, 0x3C1), range(0x1E00, 0x2800), range(0xAC00, 0xD7A4))
_BITS = str.maketrans(".#", "01")
_DOTTED_RULE = re.compile(r"0*(100){7,}1?0*")


class Reading(NamedTuple):
    text: str  # empty for a row of pixels that is not text
    top: int  # the highest row with any of it


def read_text(pixels: Sequence[str]) -> list[str]:
    """The lines from top to bottom, each gap as one space. A picture at the left is passed over."""
    return list(_read_screen(tuple(pixels)))


@lru_cache(maxsize=64)
def _read_screen(pixels: tuple[str, ...]) -> list[str]:
    rows = [row.translate(_BITS) for row in pixels]
    used = "".join("1" if "1" in column else "0" for column in zip(*rows, strict=True))
    lefts = (0, *(gutter.end() for gutter in re.finditer("10{4,}(?=1)", used)))
    parts = [[row[left:] for row in rows] for left in lefts]
    for part in parts:
        if all(line.text for line in read_lines(part)):
            return [line.text for line in read_lines(part)]
    readings = ([line.text for line in read_lines(part) if line.text] for part in parts)
    return max(readings, key=lambda lines: sum(map(str.isalnum, "".join(lines))))


def read_lines(rows: list[str]) -> Iterator[Reading]:
    """Takes rows of `0` and `1`."""
    margin = ["0" * len(rows[0])] * 5 * CELL if rows else []
    rows = margin + rows + margin
    y = floor = len(margin)
    while y < len(rows):
        if "1" not in rows[y] or (_DOTTED_RULE.fullmatch(rows[y]) and "1" not in rows[y + 1]):
            y += 1
        elif found := _find_line(rows, y, floor):
            yield Reading(found[0], y - len(margin))
            y = floor = found[1]
        else:
            yield Reading("", y - len(margin))
            y += 1


def _find_line(rows: list[str], y: int, floor: int) -> tuple[str, int] | None:
    """The line whose highest pixel is in row `y`, and the row after it."""
    marks = None  # what reads as dots and dashes may be the top of taller letters
    for wide, tall in SIZES:
        for height, tops in ((8, 8), (CELL, CELL // 2)) if rows[y] == rows[y + tall - 1] else ():
            for top in range(y, max(floor - 1, y - tops * tall), -tall):
                band = tuple(rows[top : top + height * tall])
                text = _read_band(band, wide, tall)
                if text and any(map(str.isalnum, text)):
                    return text, top + len(band)
                if text and not marks:
                    marks = text, top + len(band)
    return marks


@lru_cache(maxsize=1024)
def _read_band(band: tuple[str, ...], wide: int, tall: int) -> str | None:
    if any(band[n] != band[n - n % tall] for n in range(len(band))):
        return None
    rows = band[::tall]
    left = min(row.find("1") for row in rows if "1" in row)
    right = max(row.rfind("1") for row in rows) + 1
    thin = [row[left:right:wide] for row in rows]
    if any(
        row[left + n : right : wide] != part
        for row, part in zip(rows, thin, strict=True)
        for n in range(wide)
    ):
        return None
    shift = LATIN_TOP if len(rows) == 8 else 0
    columns = tuple(int("".join(column), 2) << shift for column in zip(*reversed(thin), strict=True))
    return _spell(columns, _ascii()) or _spell(columns, _all_letters())


def _spell(columns: Glyph, letters: dict[Glyph, str]) -> str | None:
    """Each glyph has a dark column after it. Some have one inside too, so the widest is tried first."""
    text, x = "", 0
    end, columns = len(columns), columns + (0,) * (WIDEST + 1)
    while x < end:
        if not columns[x]:
            text, x = text.removesuffix(" ") + " ", x + 1
            continue
        shapes = (columns[x : x + width] for width in range(WIDEST, 0, -1) if not columns[x + width])
        shape = next((shape for shape in shapes if shape in letters), None)
        if shape is None:
            return None
        text, x = text + letters[shape], x + len(shape) + 1
    return text


@cache
def _ascii() -> dict[Glyph, str]:
    return {glyph(character): character for character in GLYPHS if character != " "}


@cache
def _all_letters() -> dict[Glyph, str]:
    characters = [chr(code) for code in chain(*BEYOND_ASCII)]
    return {shape: character for character in reversed(characters) if (shape := glyph(character))} | _ascii()
