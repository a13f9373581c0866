"""One of the kernel's input devices, as <linux/input.h> describes them: a keyboard, gamepad or encoder."""

import ctypes
import fcntl
import os
import struct
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.config.key_codes import AXES, KEYS
from arcade.names import SECOND

EV_SYN, EV_KEY, EV_ABS, EV_MSC = 0, 1, 3, 4
_SYN_DROPPED = 3
_BTN_TOUCH = 0x14A
_EVENT = struct.Struct("LLHHi")  # seconds, microseconds, type, code and value
_AXIS = struct.Struct("6i")  # value, minimum, maximum, and three more
_KEY_BYTES = 96
_GET_KEYS = 0x80604518
_GET_AXIS = 0x80184540  # plus the axis
_SET_MASK = 0x40104593
_SET_CLOCK = 0x400445A0


class Node(NamedTuple):
    """What sysfs says of a device. Nothing has to be opened to learn it."""

    path: str
    name: str
    port: str  # such as usb-0000:01:00.0-1.2/input0
    buttons: frozenset[str]

    def matches(self, device: str) -> bool:
        return device.lower() in f"{self.name}\n{self.port}".lower()


def nodes(root: Path = Path("/")) -> list[Node]:
    found = []
    for event in sorted((root / "sys/class/input").glob("event*")):
        with suppress(OSError):  # it is being unplugged
            name, port, keys, axes = (
                (event / "device" / file).read_text(errors="replace").strip()
                for file in ("name", "phys", "capabilities/key", "capabilities/abs")
            )
            found.append(Node(f"/dev/input/{event.name}", name, port, _buttons(_bits(keys), _bits(axes))))
    return found


def _bits(words: str) -> int:
    width = 8 * struct.calcsize("L")
    return sum(int(word, 16) << width * n for n, word in enumerate(reversed(words.split())))


def _buttons(keys: int, axes: int) -> frozenset[str]:
    is_pointer = keys >> _BTN_TOUCH & 1 or keys >> KEYS["BTN_LEFT"] & 1  # whose axes are no stick
    ends = [axis + end for axis, code in AXES.items() if axes >> code & 1 and not is_pointer for end in "-+"]
    return frozenset([*(name for name, code in KEYS.items() if keys >> code & 1), *ends])


class InputDevice:
    """The kernel is told to send only the `wanted` buttons, so nothing else that is typed is ever read."""

    def __init__(self, node: Node, wanted: Collection[str]) -> None:
        self._keys = {KEYS[name]: name for name in wanted if name in KEYS}
        self._axes = {AXES[name[:-1]]: name[:-1] for name in wanted if name not in KEYS}
        self._file = open(node.path, "rb", buffering=0)  # noqa: SIM115
        try:
            os.set_blocking(self.fileno(), False)
            for kind, codes in ((EV_KEY, self._keys), (EV_ABS, self._axes), (EV_MSC, ())):
                self._mask(kind, codes)
            # A change of clock also empties the queue, of whatever came before the masks.
            fcntl.ioctl(self, _SET_CLOCK, struct.pack("i", time.CLOCK_MONOTONIC))
            self._ranges = {code: self._axis(code)[1:3] for code in self._axes}
        except OSError:
            self.close()
            raise

    def fileno(self) -> int:
        return self._file.fileno()

    def state(self) -> Iterator[tuple[str, bool]]:
        """Each button, and whether it is down now."""
        down = int.from_bytes(fcntl.ioctl(self, _GET_KEYS, bytes(_KEY_BYTES)), "little")
        for code, name in self._keys.items():
            yield name, bool(down >> code & 1)
        for code in self._axes:
            yield from self._ends(code, self._axis(code)[0])

    def changes(self) -> Iterator[tuple[int, str, bool]]:
        """The stamp, the button and its state, of all that waits. It raises once the device is unplugged."""
        while data := self._file.read(256 * _EVENT.size):
            for seconds, micro, kind, code, value in _EVENT.iter_unpack(data):
                at = seconds * SECOND + micro * 1000
                if kind == EV_KEY and code in self._keys:
                    yield at, self._keys[code], value != 0  # 2 is a key that repeats
                elif kind == EV_ABS and code in self._axes:
                    yield from ((at, *end) for end in self._ends(code, value))
                elif (kind, code) == (EV_SYN, _SYN_DROPPED):
                    yield from ((at, *button) for button in self.state())

    def close(self) -> None:
        self._file.close()

    def _ends(self, code: int, value: int) -> Iterator[tuple[str, bool]]:
        """An end of an axis is down in the last quarter of its travel."""
        low, high = self._ranges[code]
        yield self._axes[code] + "-", 4 * (value - low) < high - low
        yield self._axes[code] + "+", 4 * (high - value) < high - low

    def _axis(self, code: int) -> tuple[int, ...]:
        return _AXIS.unpack(fcntl.ioctl(self, _GET_AXIS + code, bytes(_AXIS.size)))

    def _mask(self, kind: int, codes: Collection[int]) -> None:
        bits = sum(1 << code for code in codes).to_bytes(_KEY_BYTES, "little")
        buffer = ctypes.create_string_buffer(bits)
        fcntl.ioctl(self, _SET_MASK, struct.pack("IIQ", kind, _KEY_BYTES, ctypes.addressof(buffer)))
