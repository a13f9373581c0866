"""The bytes that pass between the Pi and the Arduino. firmware/README.md describes them."""

import binascii
import struct
from typing import NamedTuple

from arcade.sounds.notes import Tune

VERSION = 2

WIDTH, HEIGHT = 160, 128
SHADED = 0x80
INKS = ("white", "red", "green", "blue", "yellow", "grey")
NOTES_PER_MESSAGE = 6
NOTE_BUFFER = 64

STATUS, NOTES, BAND, BLANK = 0x00, 0x30, 0x40, 0x41
STATUS_SIZE = 15


class Status(NamedTuple):
    version: int
    waiting: bool  # no screen has been shown since the board was reset
    screen: int  # the checksum of what it has been told to show
    tune: int  # 0 after a reset
    received: int  # notes of that tune
    begun: int
    rejected: int  # messages since the reset


def band_message(checksum: int, top: int, height: int, row: bytes) -> tuple[bytes, int]:
    """Paints rows that are all the same. Takes the board's checksum before it, and returns the one after."""
    if row:
        command, fields = BAND, bytes([checksum & 0xFF, top, height << 4 | row[0]]) + row[1:]
    else:
        command, fields = BLANK, bytes([checksum & 0xFF, top, height])
    # Not the messages' polynomial, which would miss the very damage that their CRC had let through.
    return seal(bytes([command]) + fields), binascii.crc32(fields, checksum)


def notes_messages(number: int, tune: Tune, start: int, stop: int) -> list[bytes]:
    """Carries `tune[start:stop]`. Silence takes one message too."""
    messages = []
    for first in range(start, stop, NOTES_PER_MESSAGE) if tune else [0]:
        notes = tune[first : min(first + NOTES_PER_MESSAGE, stop)]
        head = struct.pack(">BBHH", NOTES, number, len(tune), first)
        messages.append(seal(head + b"".join(struct.pack(">HH", note.hz, note.ms) for note in notes)))
    return messages


def parse_status(data: bytes) -> Status | None:
    """None if it was damaged on the way."""
    if len(data) != STATUS_SIZE or seal(data[:-2]) != data:
        return None
    return Status(*struct.unpack(">B?IBHHH", data[:-2]))


def seal(body: bytes) -> bytes:
    # CRC-16/GENIBUS. Without its final inversion, a message with a zero byte added would still pass.
    return body + (binascii.crc_hqx(body, 0xFFFF) ^ 0xFFFF).to_bytes(2)
