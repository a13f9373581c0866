"""Lays a frame out on 128x64 pixels."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.text.font import GLYPHS, printable

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8

GUTTER = 4  # between the picture and the text
NARROWEST = 24  # with less room than this, the picture gives way to the text
RULE = 4  # the height of the dotted line over the hint, with its margins
SCORE_WIDTH = 72  # three pages of this width are sent in a quarter of a whole screen's bytes

INK = {character: glyph.strip(b"\0") or bytes(2) for character, glyph in GLYPHS.items()}


class Line(NamedTuple):
    text: str
    wide: int = 1  # pixels to each of the font's, across
    tall: int = 1  # and down


def render(frame: Frame) -> bytes:
    """The screen as the chips hold it: 8 pages of 128 columns, the least significant bit on top."""
    return _render(frame.text, frame.hint, frame.picture)


@lru_cache(maxsize=1)  # most frames differ from the last only in their lamps
def _render(text: tuple[str, ...], hint: str, picture: tuple[str, ...]) -> bytes:
    rows = [printable(row).strip() for row in text]
    hints = [printable(line).strip() for line in hint.split("\n") if line.strip()]
    columns = _draw_picture(picture)
    if any(rows) or hints:
        left = columns + [0] * GUTTER if columns else []
        beside = _compose(rows, hints, WIDTH - len(left))
        columns = left + beside if beside else _compose(rows, hints, WIDTH) or _overflow(rows or hints)
    columns += [0] * (WIDTH - len(columns))
    packed = b"".join(column.to_bytes(PAGES, "little") for column in columns)
    return b"".join(packed[page::PAGES] for page in range(PAGES))


def _draw_picture(picture: Sequence[str]) -> list[int]:
    top = (HEIGHT - len(picture)) // 2
    columns = [0] * max(map(len, picture), default=0)
    for y, row in enumerate(picture, top):
        for x, pixel in enumerate(row):
            if pixel == "#":
                columns[x] |= 1 << y
    return columns


def _compose(rows: list[str], hints: list[str], width: int) -> list[int] | None:
    """Columns of pixels with the text over the hint, or None if they do not fit."""
    if width < NARROWEST:
        return None
    small = [part for hint in hints for part in _wrap(hint, width)]
    floor = HEIGHT - 8 * len(small)
    for rule in (RULE, 0) if small and rows else (0,):
        for lines in _settings(rows, width):
            if 8 * sum(line.tall for line in lines) <= floor - rule:
                columns = [1 << floor - 3 if rule and x % 3 == 0 else 0 for x in range(width)]
                for line, top in zip(lines, _tops(lines, floor - rule), strict=True):
                    _stamp(columns, _set(line, lines), top)
                for n, part in enumerate(small):
                    _stamp(columns, _ink(part), floor + 8 * n)
                return columns
    return None


def _overflow(rows: list[str]) -> list[int]:
    """More than a screen holds loses its hint, then its numbers' precision, then its end, marked as lost."""
    rounded = [re.sub(r"\d{22,}", lambda n: f"{n[0][0]}.{n[0][1:4]}e{len(n[0]) - 1}", row) for row in rows]
    start = [part for row in rounded for part in _wrap(row, WIDTH)][: PAGES - 1]
    attempts = (_compose(attempt, [], WIDTH) for attempt in (rows, rounded, [*start, "..."]))
    return next(filter(None, attempts))


def _settings(rows: list[str], width: int) -> Iterator[list[Line]]:
    """Ways to set the rows within `width`, the largest first. Only titles and scores stand out."""
    # Figures change, and a change to one that is set any larger holds the bus too long.
    largest = 2 if any(map(_has_figure, rows)) else 4
    for size in range(largest, 0, -1):
        may_wrap = size == 1 or (size == 2 and len(rows) <= 2)
        for title, score in ((2, 3), (1, 3), (2, 2), (1, 2), (1, 1)):
            lines = []
            for n, row in enumerate(rows):
                scale = max(size, title) if n == 0 and _has_title(rows) else size
                if row.isdigit() and score > 1 and len(_ink(row)) * 2 <= width:
                    wide = score if len(_ink(row)) * score <= min(width, SCORE_WIDTH) else 2
                    lines.append(Line(row, wide, score))
                elif len(_ink(row)) * scale <= width:
                    lines.append(Line(row, scale, scale))
                elif may_wrap and scale == size and (size == 1 or _words_fit(row, width // size)):
                    lines += [Line(part, size, size) for part in _wrap(row, width // size)]
                else:
                    break
            else:
                yield lines


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))


def _has_title(rows: list[str]) -> bool:
    """Whether the first row heads the others, rather than being one of a list or a table."""
    return 2 <= len(rows) <= 5 and rows[0][:1].isalpha() and not all(map(_has_figure, rows[:2]))


def _words_fit(text: str, width: int) -> bool:
    return all(len(_ink(word)) <= width for word in text.split())


def _wrap(text: str, width: int) -> list[str]:
    """Breaks between words, into lines as even as their number allows."""
    if len(_ink(text)) <= width:
        return [text]
    lines = _fill(text, width)
    if len(lines) == 2 and _words_fit(text, width):
        words = text.split()
        pairs = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        return min(pairs, key=lambda pair: max(len(_ink(half)) for half in pair))
    return lines


def _fill(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if len(_ink(joined := f"{lines[-1]} {word}".lstrip())) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:  # a word wider than a line runs on into the next
            if len(_ink(lines[-1] + character)) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _tops(lines: list[Line], height: int) -> Iterator[int]:
    """Spreads the lines about the middle of `height`."""
    spare = height - 8 * sum(line.tall for line in lines)
    gaps = max(0, len(lines) - 1)
    if any(line.tall > 1 and _has_figure(line.text) for line in lines):
        # Large figures keep to the pages, since straddling one more makes each change dearer.
        gap = 8 if spare >= 8 * gaps + 8 else 0
        top = (spare - gap * gaps + 8) // 16 * 8
    else:
        gap = min(4, spare // max(1, len(lines)))
        top = (spare - gap * gaps + 1) // 2
    for line in lines:
        yield top
        top += 8 * line.tall + gap


def _ink(text: str) -> bytes:
    return b"\0".join(INK[character] for character in re.sub("   +", "  ", text))


def _set(line: Line, block: list[Line]) -> list[int]:
    """The line's columns. Where two spaces mark a table, its rows' last cells line up on the right."""
    ink = _ink(line.text)
    peers = [other.text for other in block if other.wide == line.wide]
    cells = re.fullmatch(r"(.*\S)  +(.+)", line.text) or re.fullmatch(r"(.+) (\d\S*)", line.text)
    if cells and any("  " in text for text in peers):
        first, last = _ink(cells[1]), _ink(cells[2])
        ink = first.ljust(max(len(_ink(text)) for text in peers) - len(last), b"\0") + last
    dot = (1 << line.tall) - 1
    tall = {byte: sum(dot << y * line.tall for y in range(8) if byte >> y & 1) for byte in set(ink)}
    return [tall[byte] for byte in ink for _ in range(line.wide)]


def _stamp(columns: list[int], ink: Sequence[int], top: int) -> None:
    for x, column in enumerate(ink, (len(columns) - len(ink)) // 2):
        columns[x] |= column << top
