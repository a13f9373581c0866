"""The TFT of a board with version 1 of the firmware, which takes eight lines of ASCII and no pictures."""

import binascii
import re
import struct
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from arcade.api.frame import Frame, Row
from arcade.drivers.arduino.protocol import HEIGHT, INKS, WIDTH, Status, seal
from arcade.drivers.layout.pictures import without_picture
from arcade.names import MS
from arcade.text.font import GLYPHS, spelt_with

LINE, SHOW = 0x10, 0x20
SLOTS = 8
MAX_TEXT = 26
CELL_WIDTH, CELL_HEIGHT = 6, 8
MARGIN = 2
MAX_SCALE = 5
MAX_GAP = 8
HINT_HEIGHTS = {1: 16, 2: 12}  # of each line, by how many there are
TABLE = 4  # so many rows are a table, which looks ragged if a short entry is larger than a long one


@dataclass(frozen=True)
class Line:
    """A band across the screen, with text in its middle."""

    text: str
    ink: str
    scale: int
    top: int
    height: int
    shaded: bool = False

    def __bytes__(self) -> bytes:
        style = self.shaded << 7 | self.scale << 4 | INKS.index(self.ink)
        return bytes([self.top, self.height, style]) + self.text.encode("ascii")


class LineScreen:
    poll = 1500 * MS  # leaves half a second of the two in which a reset is healed
    is_behind = False  # it takes a screen at once, and draws it afterwards

    def __init__(self) -> None:
        self._sent: list[bytes] | None = None

    def confirm(self, status: Status) -> bool:
        if self._sent is not None and (status.waiting or status.screen != _checksum(self._sent)):
            self._sent = None
            return False
        return True

    def messages(self, frame: Frame, now: int) -> list[bytes]:
        lines = _lay_out(without_picture(frame))
        slots = [bytes(line) for line in lines] + [b""] * (SLOTS - len(lines))
        sent, self._sent = self._sent, slots
        changed = [
            seal(bytes([LINE + n]) + slot) for n, slot in enumerate(slots) if not sent or slot != sent[n]
        ]
        return [*changed, seal(struct.pack(">BI", SHOW, _checksum(slots)))] if changed else []

    def sooner(self, span: int, now: int) -> int:
        return span


def _checksum(slots: Sequence[bytes]) -> int:
    return binascii.crc32(b"".join(slot.ljust(3 + MAX_TEXT, b"\0") for slot in slots))


def _lay_out(frame: Frame) -> list[Line]:
    hint = _fit([Row(line) for line in frame.hint.split("\n") if line.strip()], len(HINT_HEIGHTS))
    height = HINT_HEIGHTS.get(len(hint), 0)
    room = HEIGHT - len(hint) * height
    footer = [Line(str(row), "grey", 1, room + n * height, height, shaded=True) for n, row in enumerate(hint)]
    return _stack(_fit(list(frame.text), SLOTS - len(hint)), room) + footer


def _stack(rows: list[Row], room: int) -> list[Line]:
    if not rows:
        return []
    scales = _scales(rows, room - len(rows))
    spare = room - CELL_HEIGHT * sum(scales)
    gap = min(MAX_GAP, spare // len(rows))
    top = (spare - gap * len(rows) + 1) // 2
    lines = []
    for row, scale in zip(rows, scales, strict=True):
        lines.append(Line(str(row), row.colour, scale, top, CELL_HEIGHT * scale + gap))
        top += lines[-1].height
    return lines


def _scales(rows: list[Row], room: int) -> list[int]:
    widest = [(WIDTH - 2 * MARGIN) // (CELL_WIDTH * len(row) - 1) if row else 1 for row in rows]
    if len(rows) >= TABLE:
        widest = [min(scale, 2) for scale in widest]
    limit = MAX_SCALE
    while CELL_HEIGHT * sum(min(scale, limit) for scale in widest) > room:
        limit -= 1
    return [min(scale, limit) for scale in widest]


def _fit(rows: list[Row], most: int) -> list[Row]:
    """Wraps the rows that are too long while there are lines to spare, and shortens the rest."""
    spare = most - len(rows)
    fitted = []
    for row in rows:
        text = spelt_with(row, GLYPHS.__contains__)
        parts = [text] if len(text) <= MAX_TEXT else textwrap.wrap(text, MAX_TEXT) or [""]
        if len(parts) - 1 > spare:
            parts = [*parts[:spare], _shorten(_after(text, parts[:spare]))]
        spare -= len(parts) - 1
        fitted += [Row(part, row.colour) for part in parts]
    return fitted


def _after(text: str, parts: list[str]) -> str:
    for part in parts:
        text = text.partition(part)[2]
    return text


def _shorten(text: str) -> str:
    """Gives up letters first, then whole words, so that a number never reads as a smaller one."""
    text = " ".join(text.split())
    while len(text) > MAX_TEXT and (words := list(re.finditer("[A-Za-z]{4,}", text))):
        end = max(words, key=lambda word: len(word[0])).end()
        text = text[: end - 1] + text[end:]
    return textwrap.shorten(text, MAX_TEXT, placeholder="...", break_long_words=False)
