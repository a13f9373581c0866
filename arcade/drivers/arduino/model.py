"""A model of the Uno running firmware/arcade_terminal, written from firmware/README.md."""

import binascii
import struct
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from arcade.drivers.arduino import ArduinoKeys
from arcade.drivers.harness import Harness
from arcade.sounds.notes import Note, Tune
from arcade.text.font import pixels
from arcade.text.ocr import read_lines

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 160, 128
INKS = {"white": 0xFFFF, "red": 0xF9E7, "green": 0x370B, "blue": 0x3C7F, "yellow": 0xFEA4, "grey": 0xB5F9}
SHADE = 0x1929


class PixelRow(NamedTuple):
    ink: str = "white"
    shaded: bool = False
    split: int = 0  # left of this column, it is white on black
    bits: bytes = bytes(WIDTH // 8)


@cache
def waiting_screen() -> tuple[PixelRow, ...]:
    """What the board shows until the Pi speaks. The firmware's copy is made from this."""

    def drawn(text: str, size: int, ink: str, shaded: bool) -> list[PixelRow]:
        rows = (row.center(WIDTH, ".").replace(".", "0").replace("#", "1") for row in pixels(text, size))
        return [PixelRow(ink, shaded, 0, int(row, 2).to_bytes(WIDTH // 8)) for row in rows]

    black, shade = [PixelRow()] * 40, [PixelRow("grey", shaded=True)] * 4
    title, hint = drawn("ARCADE", 4, "yellow", False), drawn("Waiting for the Pi", 1, "grey", True)
    return (*black, *title, *black, *shade, *hint, *shade)


class Uno:
    """It has no clock, so it takes notes as fast as they come, and reports a tune once it is whole.

    `on_tune` gets an empty tune when the buzzer is told to stop.
    """

    version = 2

    def __init__(self, on_tune: Callable[[Tune], None] = lambda notes: None) -> None:
        self._on_tune = on_tune
        self._drawn: tuple[tuple[PixelRow, ...], Image] | None = None
        self.reset()

    def reset(self) -> None:
        self._rows = list(waiting_screen())
        self._waiting = True
        self._checksum = 0
        self._tune = 0
        self._length = 0
        self._notes: list[Note] = []
        self._sounded = False
        self.rejected = 0

    def write(self, data: bytes) -> None:
        if data == b"\0":
            return
        if not (3 <= len(data) <= 32 and crc(data[:-2]) == data[-2:] and self._obey(data[0], data[1:-2])):
            self.rejected += 1

    def read(self, length: int) -> bytes:
        count = len(self._notes)
        screen = (self._waiting, self._checksum)
        body = struct.pack(
            ">BBIBHHH", self.version, *screen, self._tune, count, count, self.rejected & 0xFFFF
        )
        return (body + crc(body)).ljust(length, b"\xff")[:length]

    @property
    def screen(self) -> tuple[PixelRow, ...]:
        return tuple(self._rows)

    def rows(self) -> list[tuple[str, str]]:
        """The text and ink of each line, from the top, read off the pixels. The hint is the last, in grey."""
        return list(_read(self.screen))

    def picture(self) -> "Image":
        from PIL import Image

        image = Image.new("RGB", (WIDTH, HEIGHT))
        for y, row in enumerate(self.screen):
            lit = Image.frombytes("1", (WIDTH, 1), row.bits)
            image.paste(_rgb(SHADE if row.shaded else 0), (row.split, y, WIDTH, y + 1))
            image.paste(_rgb(INKS[row.ink]), (0, y), lit)
            image.paste(_rgb(INKS["white"]), (0, y), lit.crop((0, 0, row.split, 1)))
        return image

    def words(self) -> list[str]:
        return [text for text, _ in self.rows()]

    def shown(self) -> "Image":
        """The same picture for as long as the screen is unchanged, since drawing one takes milliseconds."""
        screen = self.screen
        if not self._drawn or self._drawn[0] != screen:
            self._drawn = screen, self.picture()
        return self._drawn[1]

    def _obey(self, command: int, body: bytes) -> bool:
        if command == 0x40 and len(body) == 4 + WIDTH // 8:
            style, split = body[2:4]
            height = style >> 4 & 7
            if height > 3 or style & 15 >= len(INKS) or split > WIDTH:
                return False
            return self._paint(body, height, PixelRow(list(INKS)[style & 15], style >= 0x80, split, body[4:]))
        if command == 0x41 and len(body) == 3:
            return self._paint(body, body[2], PixelRow())
        return command == 0x30 and self._take_notes(body)

    def _paint(self, body: bytes, height: int, row: PixelRow) -> bool:
        ticket, top = body[:2]
        if ticket != self._checksum & 0xFF or not 0 < height <= HEIGHT - top:
            return False
        self._rows[top : top + height] = [row] * height
        self._checksum, self._waiting = binascii.crc32(body, self._checksum), False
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


@lru_cache(maxsize=64)
def _read(screen: tuple[PixelRow, ...]) -> list[tuple[str, str]]:
    words = [f"{int.from_bytes(row.bits) % (1 << WIDTH - row.split):0{WIDTH}b}" for row in screen]
    return [(line.text, screen[line.top].ink) for line in read_lines(words) if line.text]


def _rgb(rgb565: int) -> tuple[int, int, int]:
    return (rgb565 >> 11) * 255 // 31, (rgb565 >> 5 & 63) * 255 // 63, (rgb565 & 31) * 255 // 31


def crc(data: bytes) -> bytes:
    return (binascii.crc_hqx(data, 0xFFFF) ^ 0xFFFF).to_bytes(2)


def fit(keys: ArduinoKeys, harness: Harness) -> Uno:
    return Uno(lambda notes: harness.sounded("buzzer", notes, 100))
