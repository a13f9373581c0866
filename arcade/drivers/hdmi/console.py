"""Keeps the kernel's text console off the screen, and the players' keys from its login prompt.

The arcade takes a virtual console on which nobody logs in. Having it as its controlling terminal is all the
privilege that this takes. The unit runs this module after a daemon that could not give the console back.
"""

import atexit
import fcntl
import os
import re
import signal
import struct
import termios
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from arcade.drivers.usb import at_a_console

SPARE = 10  # 1 to 6 have logins, 7 a desktop, 8 the first boot's questions, and 9 systemd's debug shell
SWITCH = signal.SIGURG  # the kernel's word that somebody wants another console, or has come back
# From <linux/kd.h>, <linux/vt.h> and <linux/keyboard.h>.
_SET_DISPLAY, _TEXT, _GRAPHICS = 0x4B3A, 0, 1
_SET_SWITCHING, _GET_STATE, _RELEASE, _ACTIVATE = 0x5602, 0x5603, 0x5605, 0x5606
_SWITCHING = struct.Struct("bbhhh")
_BY_ITSELF, _BY_ASKING = 0, 1
_GET_MODIFIERS, _CTRL, _ALT = b"\6", 0b0100, 0b1000


class VirtualConsole:
    """`switched` is called on another thread when the arcade leaves the screen or gets it back."""

    def __init__(self, switched: Callable[[], None]) -> None:
        self.lock = threading.Lock()  # whoever draws holds it, so that no switch comes in the middle
        self._switched = switched
        self._number = _started_on() or SPARE
        self._tty = _open(self._number)
        self._before = _in_front(self._tty)
        self._settings = termios.tcgetattr(self._tty)
        self._is_open = True
        if note := _note():
            note.write_text(str(self._before))
        quiet = list(self._settings)
        quiet[3] &= termios.ISIG if self._number != SPARE else 0  # Ctrl-C is for whoever typed the command
        termios.tcsetattr(self._tty, termios.TCSANOW, quiet)
        taken = threading.Event()
        self._thread = threading.Thread(target=self._attend, args=[taken], name="console", daemon=True)
        self._thread.start()
        taken.wait()
        atexit.register(self.close)

    @property
    def is_in_front(self) -> bool:
        return _in_front(self._tty) == self._number

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.lock:
            self._is_open = False
            signal.pthread_kill(self._thread.ident or 0, SWITCH)
        self._thread.join()
        at_a_console.clear()
        try:
            termios.tcsetattr(self._tty, termios.TCSAFLUSH, self._settings)  # no shell gets what was typed
            _give_back(self._tty, self._number, self._before)
        finally:
            os.close(self._tty)

    def _attend(self, taken: threading.Event) -> None:
        """The kernel signals the thread that asked it to."""
        signal.pthread_sigmask(signal.SIG_BLOCK, [SWITCH])
        with suppress(OSError):
            fcntl.ioctl(self._tty, _SET_SWITCHING, _SWITCHING.pack(_BY_ASKING, 0, SWITCH, SWITCH, 0))
            fcntl.ioctl(self._tty, _SET_DISPLAY, _GRAPHICS)
            fcntl.ioctl(self._tty, _ACTIVATE, self._number)
        taken.set()
        while signal.sigwait([SWITCH]) and self._is_open:
            with suppress(OSError):  # the terminal was hung up
                self._answer()
            self._switched()

    def _answer(self) -> None:
        """Alt and an arrow would switch too, and a player can hit those by chance. So Alt needs Ctrl."""
        held = fcntl.ioctl(self._tty, termios.TIOCLINUX, _GET_MODIFIERS)[0]
        with self.lock, suppress(OSError):  # nobody asked to leave
            fcntl.ioctl(self._tty, _RELEASE, held & (_CTRL | _ALT) != _ALT)
        (at_a_console.clear if self.is_in_front else at_a_console.set)()


def _started_on() -> int | None:
    """The console at which somebody typed the command, if they did."""
    found = os.isatty(0) and re.fullmatch(r"/dev/tty(\d+)", os.ttyname(0))
    return int(found[1]) if found else None


def _open(number: int) -> int:
    tty = os.open(f"/dev/tty{number}", os.O_RDWR | os.O_NOCTTY)
    try:
        with suppress(PermissionError):  # root has no need of it
            fcntl.ioctl(tty, termios.TIOCSCTTY, 0)
        fcntl.ioctl(tty, _SET_DISPLAY, _TEXT)  # this fails if it is not ours to change
    except OSError:
        os.close(tty)
        raise
    return tty


def _in_front(tty: int) -> int:
    return int(struct.unpack("3H", fcntl.ioctl(tty, _GET_STATE, bytes(6)))[0])


def _give_back(tty: int, number: int, before: int) -> None:
    fcntl.ioctl(tty, _SET_DISPLAY, _TEXT)
    fcntl.ioctl(tty, _SET_SWITCHING, _SWITCHING.pack(_BY_ITSELF, 0, 0, 0, 0))
    if _in_front(tty) == number:  # whoever is at work on another console stays there
        fcntl.ioctl(tty, _ACTIVATE, 1 if before == SPARE else before)
    if note := _note():
        note.unlink(missing_ok=True)


def _note() -> Path | None:
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder, "console") if folder else None


if __name__ == "__main__" and (left := _note()):
    _give_back(_open(SPARE), SPARE, int(left.read_text() or 1))
