"""SIGTERM and Ctrl-C, as a request that the daemon acts on when it safely can."""

import signal
import sys
from collections.abc import Callable


class Stop:
    def __init__(self) -> None:
        self.asked = False
        self._act: Callable[[], None] = lambda: None
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._ask)
        if sys.platform == "win32":
            self._listen_on_a_thread()

    def then(self, act: Callable[[], None]) -> None:
        """Calls `act` from the signal's handler, or now if the signal has already come."""
        self._act = act
        if self.asked:
            act()

    def _ask(self, *_: object) -> None:
        self.asked = True
        self._act()

    def _listen_on_a_thread(self) -> None:
        """On Windows a signal does not wake the main thread, so its handler would wait for the next press."""
        import socket
        import threading

        receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        signal.set_wakeup_fd(self._sender.fileno())

        def listen() -> None:
            while numbers := receiver.recv(64):
                if signal.SIGINT in numbers:
                    self._ask()

        threading.Thread(target=listen, name="stop", daemon=True).start()
