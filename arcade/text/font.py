"""The cabinet's own font: Latin with its accents, common signs, and Hangul.

All but ASCII is put together when it is first shown, so an English cabinet never loads it.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import repeat
from operator import or_, rshift

from arcade.text.ascii import GLYPHS
from arcade.text.sheets import CELL, LATIN_TOP, Glyph

__all__ = ["GLYPHS", "glyph", "ink", "is_hangul", "lacking", "pixels", "printable", "spelt_with"]

SPACE = (0, 0)


def is_hangul(character: str) -> bool:
    return "가" <= character <= "힣"


@lru_cache(maxsize=1024)
def glyph(character: str) -> Glyph:
    """Its columns in the cell of 12 rows. There are none if the font lacks it."""
    if character in GLYPHS:
        return tuple(column << LATIN_TOP for column in GLYPHS[character].strip(b"\0")) or SPACE
    if is_hangul(character):
        from arcade.text.hangul import syllable

        return syllable(character)
    from arcade.text.latin import letter

    return letter(character)


def printable(text: str) -> str:
    """`text` in the characters that the font has."""
    return spelt_with(text, lambda character: bool(glyph(character)))


def lacking(text: str) -> list[str]:
    """Its letters and signs that a screen can only show as ?."""
    return sorted(each for each in {*text} - {"?"} if each.isprintable() and printable(each) == "?")


def spelt_with(text: str, has: Callable[[str], bool]) -> str:
    """`text` for a screen that has ASCII and whatever `has` allows. The rest is spelt as nearly as can be."""
    if text.isascii() and text.isprintable():
        return text
    from arcade.text.latin import stand_in

    text = unicodedata.normalize("NFC", text)
    if any(is_hangul(c) and not has(c) for c in text):
        from arcade.text.romanised import romanised

        text = romanised(text)
    return "".join(c if c in GLYPHS or has(c) else stand_in(c) for c in text)


@lru_cache(maxsize=256)
def ink(text: str) -> tuple[Glyph, int]:
    """The columns of a printable line, and its height: 8 rows, or 12 with Hangul or a tall accent."""
    columns: Glyph = ()
    for character in re.sub("   +", "  ", text):
        columns += (*glyph(character), 0)
    if reduce(or_, columns, 0) & ~(0xFF << LATIN_TOP):
        return columns[:-1], CELL
    return tuple(map(rshift, columns[:-1], repeat(LATIN_TOP))), 8


def pixels(text: str, size: int = 1) -> list[str]:
    """One line as rows of `#` and `.`, with `size` pixels each way for each of the font's."""
    columns, height = ink(printable(text))
    upright = [_column_of_pixels(column, height) for column in columns for _ in range(size)]
    rows = list(map("".join, zip(*upright, strict=True))) or [""] * height
    return [row for row in rows for _ in range(size)]


@lru_cache(maxsize=512)
def _column_of_pixels(column: int, height: int) -> str:
    return "".join(".#"[column >> y & 1] for y in range(height))
