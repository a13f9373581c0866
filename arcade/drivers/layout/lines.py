"""Gives each row its size, and breaks it into lines of a given width."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arcade.api.frame import Row
from arcade.drivers.layout.glass import Glass, Piece, Sizes


class Line(NamedTuple):
    pieces: tuple[Piece, ...]  # placed across, but not yet down
    height: int
    role: str | None


def set_rows(rows: Sequence[Row], most: Sizes, glass: Glass, width: int) -> list[Line]:
    """The rows of one role share the largest size that suits them all."""
    sizes = {role: _size(role, rows, most, glass, width) for role in {row.role for row in rows}}
    lines: list[Line] = []
    for row in rows:
        peers = [other for other in rows if other.role == row.role]
        lines += _set_row(row, peers, sizes[row.role], glass, width)
    return lines


def words_fit(text: str, glass: Glass, width: int) -> bool:
    return all(glass.measure(word)[0] <= width for word in text.split())


def _size(role: str | None, rows: Sequence[Row], most: Sizes, glass: Glass, width: int) -> int:
    roles = {row.role for row in rows}
    if role in ("title", "number"):
        largest = most.title if role == "title" else most.number
    elif "title" in roles:
        largest = min(most.text, max(1, _size("title", rows, most, glass, width) - 1))
    else:
        largest = most.text if roles == {None} else min(most.text, 2)
    may_wrap = role not in ("number", "table") and len(rows) <= 2

    def suits(row: Row, size: int) -> bool:
        room = width // _across(row, size, glass, width)
        if glass.measure(row)[0] <= room:
            return True
        return may_wrap and size == 2 and words_fit(row, glass, room) and len(_wrap(row, glass, room)) <= 3

    peers = [row for row in rows if row.role == role]
    return next((size for size in range(largest, 1, -1) if all(suits(row, size) for row in peers)), 1)


def _across(row: Row, size: int, glass: Glass, width: int) -> int:
    if row.role == "number" and size == 3 and glass.widest_number:
        return 3 if 3 * glass.measure(row)[0] <= min(width, glass.widest_number) else 2
    return size


def _set_row(row: Row, peers: list[Row], size: int, glass: Glass, width: int) -> Iterator[Line]:
    wide = _across(row, size, glass, width)

    def line(*cells: tuple[str, int]) -> Line:
        height = max(glass.measure(text)[1] for text, _ in cells)
        pieces = tuple(
            # Beside Hangul, a cell of figures alone drops to the same baseline.
            Piece(text, row.colour, left, max(0, height - glass.measure(text)[1] - 1) * size, wide, size)
            for text, left in cells
        )
        return Line(pieces, height * size, row.role)

    def span(text: str) -> int:
        return glass.measure(text)[0] * wide

    if cells := re.fullmatch(r"(.*\S)  +(.+)", row):
        first, last = cells.groups()
        if span(f"{first} {last}") <= width:
            table = min(width, max(span(peer) for peer in peers if "  " in peer))
            left = (width - table) // 2
            yield line((first, left), (last, left + table - span(last)))
            return
    for part in _wrap(str(row), glass, width // wide):
        yield line((part, (width - span(part)) // 2))


def _wrap(text: str, glass: Glass, width: int) -> list[str]:
    """Breaks between words. Two lines are broken after a comma, or else made as even as can be."""
    if glass.measure(text)[0] <= width:
        return [text]
    words = text.split()
    pairs = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, min(len(words), 12))]

    def longer(pair: list[str]) -> int:
        return max(glass.measure(half)[0] for half in pair)

    if fitting := [pair for pair in pairs if longer(pair) <= width]:
        return min(fitting, key=lambda pair: (pair[0][-1] not in ",.:!?", longer(pair)))
    return _fill(words, glass, width)


def _fill(words: list[str], glass: Glass, width: int) -> list[str]:
    lines = [""]
    for word in words:
        if glass.measure(joined := f"{lines[-1]} {word}".lstrip())[0] <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:  # a word wider than a line runs on into the next
            if glass.measure(lines[-1] + character)[0] > width:
                lines.append("")
            lines[-1] += character
    return lines
