"""The kernel's spidev, for chips that only listen."""

import os
import struct

_WR_MODE, _WR_MAX_SPEED_HZ = 0x40016B01, 0x40046B04  # from linux/spi/spidev.h


class Spidev:
    """Its mode and its clock are set as it is opened."""

    def __init__(self, path: str, hz: int) -> None:
        self.byte_ns = 8 * 10**9 // hz
        self._path, self._hz = path, hz
        self._file: int | None = None

    def open(self) -> None:
        if self._file is None:
            import fcntl  # Windows has none, and never comes here

            self._file = os.open(self._path, os.O_WRONLY | os.O_CLOEXEC)
            fcntl.ioctl(self._file, _WR_MODE, bytes(1))
            fcntl.ioctl(self._file, _WR_MAX_SPEED_HZ, struct.pack("I", self._hz))

    def write(self, data: bytes) -> None:
        """One transfer, with no pause in it, and with the chip selected throughout."""
        assert self._file is not None
        os.write(self._file, data)

    def close(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            os.close(file)
