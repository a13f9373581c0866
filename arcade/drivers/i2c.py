"""The I2C bus, as the drivers use it."""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from arcade.names import MS

PLAIN_I2C = 0x01  # of an adapter's functions
BLOCK = 32  # the most that an SMBus write carries after its first byte
MAX_WRITES = 42  # in one call to the kernel
TURN = 300  # bytes. At 100 kHz, another device waits about 30 ms at most for the bus

# How often a panel is asked whether it has lost power. Each asking wakes the daemon twice.
CHECK_AFTER_A_CHANGE = 2800 * MS  # leaves time to repaint within three seconds
CHECK_AT_REST = 6000 * MS


class Bus(Protocol):
    """The part of smbus2's SMBus that we use. It has no lock, so each device opens its own."""

    @property
    def funcs(self) -> int: ...
    def i2c_rdwr(self, *i2c_msgs: Any) -> None: ...
    def write_byte(self, i2c_addr: int, value: int) -> None: ...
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


class I2cLink:
    """The way to one chip. Its bus is opened when it is first needed."""

    def __init__(self, open_bus: OpenBus, number: int, address: int) -> None:
        self.address = address
        self._open_bus, self._number = open_bus, number
        self._bus: Bus | None = None

    def bus(self) -> Bus:
        self._bus = self._bus or self._open_bus(self._number)
        return self._bus

    @contextmanager
    def talking(self) -> Iterator[Bus]:
        """A fault in here says which chip did not answer."""
        bus = self.bus()
        try:
            yield bus
        except OSError as error:
            code = error.errno or errno.EIO
            raise OSError(code, f"no answer at {self.address:#04x} on I2C bus {self._number}") from error

    def close(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            bus.close()


def write_all(bus: Bus, address: int, writes: Sequence[bytes]) -> None:
    """Makes the writes in few calls to the kernel, since the thread sleeps and wakes for each call.

    An adapter that knows only SMBus gets them in blocks, each headed by its write's first byte.
    """
    from smbus2 import i2c_msg

    if not bus.funcs & PLAIN_I2C:
        for data in writes:
            for start in range(1, len(data), BLOCK):
                bus.write_i2c_block_data(address, data[0], list(data[start : start + BLOCK]))
        return
    turns: list[list[bytes]] = []
    for data in writes:
        if not turns or len(turns[-1]) == MAX_WRITES or sum(map(len, turns[-1])) + len(data) > TURN:
            turns.append([])
        turns[-1].append(data)
    for turn in turns:
        bus.i2c_rdwr(*(i2c_msg.write(address, data) for data in turn))
