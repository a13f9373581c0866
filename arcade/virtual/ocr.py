"""Reads text back off a screen's pixels, knowing nothing but the font."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from arcade.text.font import GLYPHS

SIZES = ((4, 4), (3, 3), (2, 3), (2, 2), (1, 1))  # across and down
_CHARACTERS = {glyph.strip(b"\0"): character for character, glyph in GLYPHS.items() if any(glyph)}
_BITS = str.maketrans(".#", "01")
_DOTTED_RULE = re.compile(r"0*(100){7,}1?0*")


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
        if all(_read_lines(part)):
            return list(_read_lines(part))
    return max(([line for line in _read_lines(part) if line] for part in parts), key=len)


def _read_lines(rows: list[str]) -> Iterator[str]:
    """Each line, and an empty string for each row of pixels that is not text."""
    margin = ["0" * len(rows[0])] * 32 if rows else []
    rows = margin + rows + margin
    y = floor = len(margin)
    while y < len(rows):
        if "1" not in rows[y] or (_DOTTED_RULE.fullmatch(rows[y]) and "1" not in rows[y + 1]):
            y += 1
        elif found := _find_line(rows, y, floor):
            yield found[0]
            y = floor = found[1]
        else:
            yield ""
            y += 1


def _find_line(rows: list[str], y: int, floor: int) -> tuple[str, int] | None:
    """The line whose highest pixel is in row `y`, and the row after it."""
    for wide, tall in SIZES:
        for top in range(y, max(floor - 1, y - 8 * tall), -tall):
            band = rows[top : top + 8 * tall]
            if all(band[n] == band[n - n % tall] for n in range(len(band))):
                columns = bytes(int("".join(c), 2) for c in zip(*band[::-tall], strict=True)).strip(b"\0")
                thin = columns[::wide]
                if all(columns[n::wide] == thin for n in range(wide)) and (text := _spell(thin)):
                    return text, top + 8 * tall
    return None


def _spell(columns: bytes) -> str | None:
    try:
        words = [[_CHARACTERS[ink] for ink in word.split(b"\0")] for word in re.split(b"\0\0+", columns)]
    except KeyError:
        return None
    # A quotation mark is the one glyph with a gap in it.
    return " ".join(map("".join, words)).replace("''", '"')
