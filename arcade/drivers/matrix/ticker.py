"""Shows a frame a line at a time. One that fits stands still, and a longer one scrolls."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from arcade.api.frame import SHAPES, Frame
from arcade.drivers.layout.pager import is_a_blink
from arcade.drivers.layout.pictures import without_picture
from arcade.names import MS, SECOND
from arcade.text.font import glyph, ink, spelt_with
from arcade.text.sheets import Glyph

STEP = 30 * MS  # for each column: about five letters a second
PAUSE = 600 * MS  # at each end of a line. One that fits has both
NUMBER_TIME = 2 * SECOND
SCORE_TIME = 15 * SECOND  # between the turns of words that have been shown before
MOST_LETTERS = 200
NUMBER = re.compile(r"[-+]?\d{1,18}")
# For a figure's three narrow columns, the rows that each segment lights.
NARROW = (
    {"a": 0x01, "f": 0x0F, "g": 0x08, "e": 0x78, "d": 0x40},
    {"a": 0x01, "g": 0x08, "d": 0x40},
    {"a": 0x01, "b": 0x0F, "g": 0x08, "c": 0x78, "d": 0x40},
)


def can_show(character: str) -> bool:
    """Whether the font has it, in eight rows."""
    return bool(glyph(character)) and ink(character)[1] == 8


class TickerLine(NamedTuple):
    text: str
    columns: Glyph  # at least as many as the matrix has
    span: int


class Ticker:
    """New words are shown at once, and once through. After that, a number that rises takes the matrix."""

    def __init__(self, width: int) -> None:
        self.read_by = 0  # when the frame will have been read. Any thread may look
        self._width = width
        self._frame = Frame()
        self._rows: Sequence[str] = ()  # as they are when nothing has blinked off
        self._body: list[TickerLine] = []
        self._lines: list[TickerLine] = []  # those, and the hint's
        self._score: int | None = None  # which of them is a score, if it is the only number
        self._index = self._since = 0  # of the line on show
        self._new_until = 0

    def view(self, frame: Frame, now: int) -> tuple[Glyph, int | None]:
        """The columns, and how soon they will change, if ever."""
        self._move_on(now)
        if frame is not self._frame:
            self._take(frame, now)
            self._move_on(now)
        if not self._lines:
            return (0,) * self._width, None
        columns = self._lines[self._index].columns
        hidden = len(columns) - self._width
        left = min(hidden, max(0, (now - self._since - PAUSE) // STEP))
        change = self._since + PAUSE + (left + 1) * STEP if left < hidden else self._end()
        return columns[left : left + self._width], change - now if hidden or self._lines[1:] else None

    def _end(self) -> int:
        is_held = self._index == self._score and self._since >= self._new_until
        return self._since + max(self._lines[self._index].span, SCORE_TIME * is_held)

    def _move_on(self, now: int) -> None:
        while self._lines and now >= (end := self._end()):
            self._index, self._since = (self._index + 1) % len(self._lines), end if self._lines[1:] else now

    def _take(self, frame: Frame, now: int) -> None:
        self._frame, old, was_dark = frame, self._body, not self._lines
        changed = self._lay_out(without_picture(frame))
        body, lines = self._body, self._lines
        whole = _span(lines) if lines[1:] or any(len(line.columns) > self._width for line in lines) else 0
        if was_dark or len(body) != len(old) or any(_words(body[n]) != _words(old[n]) for n in changed):
            first = changed[0] if changed else 0
            skips_unread = first > 0 and now < self._new_until
            self._index, self._since = first, now
            self._new_until = now + (whole if skips_unread else _span(body[first:]))
            self.read_by = whole and (self._new_until if frame.short else now + whole)
            return
        risen = [n for n in changed if _numbers(body[n]) > _numbers(old[n])]  # a countdown has not
        has_had_its_words = now >= self._new_until or self._index == len(body) - 1
        if (risen and has_had_its_words) or self._index >= len(lines):
            self._index, self._since = risen[0] if risen else 0, now
        if changed and now >= self.read_by:
            self.read_by = whole and now + whole

    def _lay_out(self, frame: Frame) -> list[int]:
        """Returns which lines of the body have changed, other than by blinking."""
        rows, old = frame.short or frame.text, self._body
        body, has_blinked = [*self._set(rows)], is_a_blink(self._rows, rows)
        if not has_blinked:
            self._rows = rows
        elif len(body) != len(old):
            body = old
        self._body, self._lines = body, [*body, *self._set(frame.hint.split("\n"))]
        numbers = [n for n, line in enumerate(body) if NUMBER.fullmatch(line.text)]
        self._score = numbers[0] if len(numbers) == 1 and int(body[numbers[0]].text) in frame.scores else None
        return [] if has_blinked else [n for n, line in enumerate(body) if line not in old[n : n + 1]]

    def _set(self, rows: Sequence[str]) -> Iterator[TickerLine]:
        """A number that ends a row which is too wide gets a line to itself, so that it can stand still."""
        for row in rows:
            text = spelt_with(row[:MOST_LETTERS], can_show).strip()
            parts = re.fullmatch(rf"(\D*\S)\s+({NUMBER.pattern})", text)
            is_split = parts and len(ink(text)[0]) > self._width
            yield from map(self._line, filter(None, parts.groups() if parts and is_split else [text]))

    def _line(self, text: str) -> TickerLine:
        columns, is_number = ink(text)[0], NUMBER.fullmatch(text)
        if len(columns) > self._width >= 4 * len(text) - 1 and not text.strip("0123456789"):
            columns = _narrow(text)
        if (spare := self._width - len(columns)) < 0:
            return TickerLine(text, columns, 2 * PAUSE - spare * STEP)
        left = spare if is_number else spare // 2  # a number's last figure keeps its place as it grows
        padded = (0,) * left + columns + (0,) * (spare - left)
        return TickerLine(text, padded, NUMBER_TIME if is_number else 2 * PAUSE)


def _narrow(figures: str) -> Glyph:
    columns: list[int] = []
    for figure in figures:
        for rows in (*NARROW, {}):
            columns.append(reduce(or_, (rows.get(segment, 0) for segment in SHAPES[figure])))
    return tuple(columns[:-1])


def _span(lines: Sequence[TickerLine]) -> int:
    return sum(line.span for line in lines)


def _words(line: TickerLine) -> str:
    return NUMBER.sub("", line.text)


def _numbers(line: TickerLine) -> list[int]:
    return [*map(int, NUMBER.findall(line.text))]
