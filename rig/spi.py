"""What went out on the simulated SPI bus of spi-sim.c."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

RECORD = struct.Struct("<QIIII")
SENT = Path("/proc/spi-sim")


class Transfer(NamedTuple):
    began: int
    hz: int
    mode: int
    length: int
    data: bytes  # no more of it than the module's `keep`

    @property
    def ended(self) -> int:
        return self.began + 8 * 10**9 * self.length // self.hz


def transfers(records: bytes) -> Iterator[Transfer]:
    """Those in one reading of `SENT`."""
    at = 0
    while at < len(records):
        began, hz, mode, length, kept = RECORD.unpack_from(records, at)
        at += RECORD.size + kept
        yield Transfer(began, hz, mode, length, records[at - kept : at])
