"""The I2C bus, as the drivers use it."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Bus(Protocol):
    """The part of smbus2's SMBus that we use. It has no lock, so each device opens its own."""

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int]) -> None: ...
    def read_i2c_block_data(self, i2c_addr: int, register: int, length: int) -> list[int]: ...
    def read_byte(self, i2c_addr: int) -> int: ...
    def close(self) -> None: ...


OpenBus = Callable[[int], Bus]


def open_bus(number: int) -> Bus:
    from smbus2 import SMBus

    bus = SMBus()
    try:
        bus.open(number)
    except OSError:
        bus.close()  # smbus2 keeps the descriptor if its first ioctl fails
        raise
    return bus
