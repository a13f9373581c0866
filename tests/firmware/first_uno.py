"""A model of the Uno running version 1 of the firmware, whose source is kept in release-1/."""

import struct
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade.sounds.notes import Note, Tune
from arcade.text.font import GLYPHS

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 160, 128
INKS = {"white": 0xFFFF, "red": 0xF9E7, "green": 0x370B, "blue": 0x3C7F, "yellow": 0xFEA4, "grey": 0xB5F9}
SHADE = 0x1929
EMPTY = bytes(29)


def _line(top: int, height: int, style: int, text: bytes) -> bytes:
    return (bytes([top, height, style]) + text).ljust(len(EMPTY), b"\0")


WAITING = (_line(32, 48, 0x44, b"ARCADE"), _line(112, 16, 0x95, b"Waiting for the Pi"), *[EMPTY] * 6)


class FirstUno:
    """It has no clock, so it takes notes as fast as they come, and reports a tune once it is whole.

    `on_tune` gets an empty tune when the buzzer is told to stop.
    """

    version = 1

    def __init__(self, on_tune: Callable[[Tune], None] = lambda notes: None) -> None:
        self._on_tune = on_tune
        self.reset()

    def reset(self) -> None:
        self._staged = [EMPTY] * 8
        self._shown: tuple[bytes, ...] = WAITING  # replaced whole, as other threads read it
        self._checksum = 0
        self._tune = 0
        self._length = 0
        self._notes: list[Note] = []
        self._sounded = False
        self.rejected = 0

    def write(self, data: bytes) -> None:
        if data == b"\0":
            return
        if not (3 <= len(data) <= 32 and _crc(data[:-2]) == data[-2:] and self._obey(data[0], data[1:-2])):
            self.rejected += 1

    def read(self, length: int) -> bytes:
        count = len(self._notes)
        screen = (self._shown is WAITING, self._checksum)
        body = struct.pack(
            ">BBIBHHH", self.version, *screen, self._tune, count, count, self.rejected & 0xFFFF
        )
        return (body + _crc(body)).ljust(length, b"\xff")[:length]

    def rows(self) -> list[tuple[str, str]]:
        """The text and ink of each line that has text, from the top. The hint is the last, in grey."""
        lines = [line for line in sorted(self._shown) if _text(line).strip()]
        return [(_text(line), list(INKS)[line[2] & 15]) for line in lines]

    def picture(self) -> "Image":
        from PIL import Image

        image = Image.new("RGB", (WIDTH, HEIGHT))
        for line in self._shown:
            if line == EMPTY:
                continue
            top, height, style = line[:3]
            text, scale, ink = _text(line), style >> 4 & 7, _rgb(list(INKS.values())[style & 15])
            image.paste(_rgb(SHADE if style & 0x80 else 0), (0, top, WIDTH, top + height))
            left = (WIDTH - (6 * len(text) - 1) * scale) // 2
            top += (height - 8 * scale + 1) // 2
            for column, bits in enumerate(b"\0".join(GLYPHS[character] for character in text)):
                for row in range(8):
                    if bits >> row & 1:
                        x, y = left + column * scale, top + row * scale
                        image.paste(ink, (x, y, x + scale, y + scale))
        return image

    def _obey(self, command: int, body: bytes) -> bool:
        if 0x10 <= command <= 0x17:
            return self._stage(command - 0x10, body)
        if command == 0x20:
            return self._show(body)
        return command == 0x30 and self._take_notes(body)

    def _stage(self, slot: int, body: bytes) -> bool:
        if body and not _drawable(body):
            return False
        self._staged[slot] = body.ljust(len(EMPTY), b"\0")
        return True

    def _show(self, body: bytes) -> bool:
        checksum = zlib.crc32(b"".join(self._staged))
        if body != checksum.to_bytes(4):
            return False
        self._shown, self._checksum = tuple(self._staged), checksum
        return True

    def _take_notes(self, body: bytes) -> bool:
        if len(body) % 4 != 1 or len(body) < 5:
            return False
        tune, length, first = struct.unpack(">BHH", body[:5])
        try:
            notes = [Note(hz, ms) for hz, ms in struct.iter_unpack(">HH", body[5:])]
        except ValueError:
            return False
        if tune == 0 or first + len(notes) > length:
            return False
        if tune != self._tune:
            if first:
                return False
            self._tune, self._length, self._notes = tune, length, []
        elif length != self._length or first > len(self._notes):
            return False
        elif first + len(notes) <= len(self._notes):
            return True
        self._notes += notes[len(self._notes) - first :]
        if len(self._notes) == length and (length or self._sounded):
            self._sounded = length > 0
            self._on_tune(tuple(self._notes))
        return True


def _drawable(line: bytes) -> bool:
    if len(line) < 3:
        return False
    top, height, style, *text = line
    scale = style >> 4 & 7
    fits = 0 < 8 * scale <= height <= HEIGHT - top and (6 * len(text) - 1) * scale <= WIDTH
    return fits and style & 15 < len(INKS) and all(32 <= code <= 126 for code in text)


def _text(line: bytes) -> str:
    return line[3:].rstrip(b"\0").decode("ascii")


def _rgb(rgb565: int) -> tuple[int, int, int]:
    return (rgb565 >> 11) * 255 // 31, (rgb565 >> 5 & 63) * 255 // 63, (rgb565 & 31) * 255 // 31


def _crc(data: bytes) -> bytes:
    crc = 0xFFFF
    for byte in data:
        crc ^= byte << 8
        for _ in range(8):
            crc = crc << 1 ^ (0x11021 if crc & 0x8000 else 0)
    return (crc ^ 0xFFFF).to_bytes(2)
