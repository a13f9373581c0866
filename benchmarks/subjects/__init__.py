"""The programs that are measured. Each reports what it saw, and gets busy when it is told to."""

import json
import signal
import threading
from pathlib import Path
from typing import Any

REPORT = Path("/tmp/report.json")
BUSY_THREAD, BUSY_SCREENS, TELL = signal.SIGUSR1, signal.SIGHUP, signal.SIGUSR2
UNREADABLE_OLED = "--unreadable-oled"  # some panels refuse every read
ENDLESS_SHOW = "--endless-show"  # an LED strip plays its attract show all through each game
TELL_PIXELS = "--tell-pixels"  # the report also says when pixels had reached the OLED

seen: list[Any] = []


def switch(number: int) -> threading.Event:
    """An event that each signal turns on or off."""
    on = threading.Event()
    signal.signal(number, lambda *_: on.clear() if on.is_set() else on.set())
    return on


def obey_signals() -> None:
    def spin() -> None:
        while busy.wait():
            for _ in range(10_000):
                pass

    def tell(*_: object) -> None:
        REPORT.with_suffix(".new").write_text(json.dumps(seen))
        REPORT.with_suffix(".new").rename(REPORT)
        seen.clear()

    busy = switch(BUSY_THREAD)
    threading.Thread(target=spin, daemon=True).start()
    signal.signal(TELL, tell)
