"""A model of the Uno running version 1 of the firmware, whose source is kept in release-1/."""

import zlib

from PIL import Image

from arcade.drivers.arduino.model import HEIGHT, INKS, SHADE, WIDTH, Uno, _rgb
from arcade.text.font import GLYPHS

EMPTY = bytes(29)


def _line(top: int, height: int, style: int, text: bytes) -> bytes:
    return (bytes([top, height, style]) + text).ljust(len(EMPTY), b"\0")


WAITING = (_line(32, 48, 0x44, b"ARCADE"), _line(112, 16, 0x95, b"Waiting for the Pi"), *[EMPTY] * 6)


class FirstUno(Uno):
    """Its tunes and its status are those of version 2."""

    version = 1

    def reset(self) -> None:
        super().reset()
        self._staged = [EMPTY] * 8
        self._shown: tuple[bytes, ...] = WAITING

    def rows(self) -> list[tuple[str, str]]:
        """The text and ink of each line that has text, from the top. The hint is the last, in grey."""
        lines = [line for line in sorted(self._shown) if _text(line).strip()]
        return [(_text(line), list(INKS)[line[2] & 15]) for line in lines]

    def picture(self) -> Image.Image:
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
        self._shown, self._checksum, self._waiting = tuple(self._staged), checksum, False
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
