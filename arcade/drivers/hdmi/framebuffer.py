"""The kernel's framebuffer, as <linux/fb.h> describes it, and the kernel's word that a screen has changed."""

import fcntl
import os
import re
import socket
import struct
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from arcade.drivers.hdmi import VideoMode

_GET_VARIABLE, _PUT_VARIABLE, _GET_FIXED, _BLANK = 0x4600, 0x4601, 0x4602, 0x4611
_VARIABLE = struct.Struct("40I")
_FIXED = struct.Struct("16sL4I3HI")  # as far as the length of a line
_ACTIVATE, _EVEN_IF_THE_SAME = 21, 128
_UEVENTS = 15
_FROM_THE_KERNEL_AND_UDEV = 0b11  # udev speaks once it has given a device to its group
_OF_A_SCREEN = re.compile(rb"\0DEVPATH=[^\0]*/(graphics/|drm/|tty/tty10\0)")


class Framebuffer:
    """It is written and not mapped: a driver may hold back what is mapped for 50 ms."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "r+b", buffering=0)  # noqa: SIM115
        try:
            self._variable = _VARIABLE.unpack(fcntl.ioctl(self._file, _GET_VARIABLE, bytes(_VARIABLE.size)))
            stride = _FIXED.unpack_from(fcntl.ioctl(self._file, _GET_FIXED, bytes(128)))[-1]
        except OSError as error:
            self.close()
            raise OSError(f"{path} is not a framebuffer ({error.strerror})") from None
        width, height, _, _, left, top, bits, _, red_at = self._variable[:9]
        self.mode = VideoMode(width, height, bits, red_at, stride, top * stride + left * bits // 8)

    def switch_on(self) -> None:
        """The console would start a screen that has just come, but not while it is kept out."""
        variable = list(self._variable)
        variable[_ACTIVATE] = _EVEN_IF_THE_SAME
        for request, argument in ((_PUT_VARIABLE, _VARIABLE.pack(*variable)), (_BLANK, 0)):
            with suppress(OSError):  # a simple framebuffer is always on, and knows neither
                fcntl.ioctl(self._file, request, argument)

    def write(self, at: int, pixels: memoryview) -> None:
        os.pwrite(self._file.fileno(), pixels, at)

    def finished(self, words: Sequence[str]) -> None:
        """The picture is whole, and says this. Only the virtual screen has a use for that."""

    def close(self) -> None:
        self._file.close()


@cache
def watchers() -> set[Callable[[], None]]:
    """Each is called when a screen is plugged in or taken away, from a thread that otherwise sleeps."""
    everybody: set[Callable[[], None]] = set()

    def listen() -> None:
        while True:
            try:
                is_news = bool(_OF_A_SCREEN.search(events.recv(8192)))
            except OSError:  # too many came at once, and some are lost
                is_news = True
            for changed in tuple(everybody) if is_news else ():
                changed()

    events = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _UEVENTS)
    events.bind((0, _FROM_THE_KERNEL_AND_UDEV))
    threading.Thread(target=listen, name="hdmi plug", daemon=True).start()
    return everybody
