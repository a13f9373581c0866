"""An I2C bus with models of chips on it."""

import errno
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, Protocol


class I2cModel(Protocol):
    def write(self, data: bytes) -> None:
        """Takes one write: every byte between the address and the stop."""

    def read(self, length: int) -> bytes:
        """Answers one read."""


class FakeBus:
    """Stands in for every /dev/i2c-N. Take a chip out of `chips` to unplug it."""

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.chips: dict[tuple[int, int], I2cModel] = {}  # by bus number and address
        self.present = True  # False is a Pi with I2C switched off
        self.tamper: Callable[[int, bytes], bytes] = lambda address, data: data  # may also raise or stall
        self.handles = 0
        self._changed = changed
        self._lock = threading.Lock()

    def open(self, number: int) -> "Handle":
        if not self.present:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), f"/dev/i2c-{number}")
        self.handles += 1
        return Handle(self, number)

    def transfer(self, number: int, address: int, data: bytes, length: int) -> bytes:
        with self._lock:
            chip = self.chips.get((number, address))
            if chip is None or not self.present:
                raise OSError(121, "Remote I/O error")  # Linux's EREMOTEIO
            if data:
                chip.write(self.tamper(address, data))
            if length:
                return self.tamper(address, chip.read(length))
        self._changed()
        return b""

    def transfer_all(self, number: int, writes: Sequence[tuple[int, bytes]]) -> None:
        """Writes, each with its address, that are one call to the kernel."""
        for address, data in writes:
            self.transfer(number, address, data, 0)


class Handle:
    """What smbus2's SMBus would be, with its limit on a block."""

    funcs = 0x0EFF0009  # plain I2C, and SMBus made of it, as on a Pi

    def __init__(self, bus: FakeBus, number: int) -> None:
        self._bus = bus
        self._number = number

    def i2c_rdwr(self, *i2c_msgs: Any) -> None:
        if len(i2c_msgs) > 42:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._bus.transfer_all(self._number, [(message.addr, bytes(message)) for message in i2c_msgs])

    def write_byte(self, i2c_addr: int, value: int) -> None:
        self._bus.transfer(self._number, i2c_addr, bytes([value]), 0)

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("Data length cannot exceed 32 bytes")
        self._bus.transfer(self._number, i2c_addr, bytes([register, *data]), 0)

    def read_i2c_block_data(self, i2c_addr: int, register: int, length: int) -> list[int]:
        return list(self._bus.transfer(self._number, i2c_addr, bytes([register]), length))

    def read_byte(self, i2c_addr: int) -> int:
        return self._bus.transfer(self._number, i2c_addr, b"", 1)[0]

    def close(self) -> None:
        self._bus.handles -= 1
