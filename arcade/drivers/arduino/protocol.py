"""The bytes that pass between the Pi and the Arduino. docs/arduino.md describes them."""

import binascii
import struct
from collections.abc import Sequence
from dataclasses import dataclass

from arcade.sounds.notes import Tune

VERSION = 1

WIDTH, HEIGHT = 160, 128
SLOTS = 8
MAX_TEXT = 26
INKS = ("white", "red", "green", "blue", "yellow", "grey")
NOTES_PER_MESSAGE = 6
NOTE_BUFFER = 64

STATUS, LINE, SHOW, NOTES = 0x00, 0x10, 0x20, 0x30
STATUS_SIZE = 15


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


@dataclass(frozen=True)
class Status:
    version: int
    waiting: bool  # no screen has been shown since the board was reset
    screen: int  # the checksum of the lines on show
    tune: int  # 0 after a reset
    received: int  # notes of that tune
    begun: int
    rejected: int  # messages since the reset


def slots(lines: Sequence[Line]) -> list[bytes]:
    return [bytes(line) for line in lines] + [b""] * (SLOTS - len(lines))


def checksum(screen: Sequence[bytes]) -> int:
    # Not the messages' polynomial, which would miss the very damage that their CRC had let through.
    return binascii.crc32(b"".join(slot.ljust(3 + MAX_TEXT, b"\0") for slot in screen))


def line_message(number: int, slot: bytes) -> bytes:
    return _seal(bytes([LINE + number]) + slot)


def show_message(screen: Sequence[bytes]) -> bytes:
    return _seal(struct.pack(">BI", SHOW, checksum(screen)))


def notes_messages(number: int, tune: Tune, start: int, stop: int) -> list[bytes]:
    """Carries `tune[start:stop]`. Silence takes one message too."""
    messages = []
    for first in range(start, stop, NOTES_PER_MESSAGE) if tune else [0]:
        notes = tune[first : min(first + NOTES_PER_MESSAGE, stop)]
        head = struct.pack(">BBHH", NOTES, number, len(tune), first)
        messages.append(_seal(head + b"".join(struct.pack(">HH", note.hz, note.ms) for note in notes)))
    return messages


def parse_status(data: bytes) -> Status | None:
    """None if it was damaged on the way."""
    if len(data) != STATUS_SIZE or _seal(data[:-2]) != data:
        return None
    return Status(*struct.unpack(">B?IBHHH", data[:-2]))


def _seal(body: bytes) -> bytes:
    # CRC-16/GENIBUS. Without its final inversion, a message with a zero byte added would still pass.
    return body + (binascii.crc_hqx(body, 0xFFFF) ^ 0xFFFF).to_bytes(2)
