"""Reads glyphs that are drawn side by side, each under its name."""

from collections.abc import Sequence

Glyph = tuple[int, ...]  # a number for each column, with the least significant bit on top

# Every glyph stands in a cell of 12 rows. Hangul fills the first 11, and ASCII takes 8 from LATIN_TOP on.
CELL = 12
LATIN_TOP = 3


def read_sheets(sheets: str) -> dict[str, Glyph]:
    glyphs: dict[str, Glyph] = {}
    for sheet in sheets.strip("\n").split("\n\n"):
        names, *rows = (line.split() for line in sheet.split("\n"))
        glyphs.update(zip(names, map(columns_of, zip(*rows, strict=True)), strict=True))
    return glyphs


def columns_of(rows: Sequence[str]) -> Glyph:
    """The columns of a picture whose rows have `#` for each lit pixel. A short row ends in dark ones."""
    width = max(map(len, rows), default=0)
    upside_down = "".join(row.ljust(width) for row in reversed(rows))
    bits = upside_down.encode("ascii", "replace").translate(_BITS)
    return tuple(int(bits[x::width], 2) for x in range(width))


_BITS = bytes(ord("1" if code == ord("#") else "0") for code in range(256))
