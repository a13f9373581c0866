"""Breaks a game out of an endless loop, with an exception whose traceback names the line."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from arcade.authoring import finder
from arcade.engine.play import Play
from arcade.services.plays import Plays

TICK_SECONDS = 0.5
LIMIT_SECONDS = 8  # the service's watchdog may bite after 10

# The calls through which a game's own code is run.
_WAYS_IN = {call.__code__ for call in (Play.handle, Play.view, Plays.new_game, finder.load_games)}


class EndlessLoop(BaseException):
    """It is no `Exception`, so that a game's `except Exception` does not swallow it."""


class LoopGuard:
    """For the main thread. Once `stopping` says so, a game has one tick and not the whole limit."""

    def __init__(self, stopping: Callable[[], bool], limit: float | None = None) -> None:
        self._stopping = stopping
        self._limit = limit or LIMIT_SECONDS
        self._call: FrameType | None = None  # the call into a game that was running at the last tick
        self._seconds = 0.0
        self._set_timer = _timer_for(self._tick)

    def __enter__(self) -> None:
        """The timer runs only inside a `with`, so it never wakes a cabinet that sleeps."""
        self._set_timer(TICK_SECONDS)

    def __exit__(self, *error: object) -> None:
        self._set_timer(0)
        self._call = None

    def _tick(self, number: int, frame: FrameType | None) -> None:
        inside = []
        while frame and frame.f_code not in _WAYS_IN:
            inside.append(frame)
            frame = frame.f_back
        self._seconds = self._seconds + TICK_SECONDS if frame is self._call else 0
        self._call = frame
        limit = TICK_SECONDS if self._stopping() else self._limit
        if frame and self._seconds >= limit:
            if self._seconds > limit:
                _interrupt_the_handler_too(inside)
            _interrupt()


def _timer_for(tick: Callable[[int, FrameType | None], None]) -> Callable[[float], object]:
    """A function that has `tick` called on the main thread every so many seconds, or with 0 no longer."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, tick)
        return lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds, seconds)

    # Windows has no such timer, so a thread makes Python believe that a signal has come.
    running = threading.Event()

    def keep_ticking() -> None:
        while running.wait():
            time.sleep(TICK_SECONDS)
            if running.is_set():
                _thread.interrupt_main(signal.SIGABRT)

    signal.signal(signal.SIGABRT, tick)
    threading.Thread(target=keep_ticking, name="loop guard", daemon=True).start()
    return lambda seconds: running.set() if seconds else running.clear()


def _interrupt(*_: Any) -> NoReturn:
    raise EndlessLoop("the game never came back from this line: use a Phase to wait, not a loop")


def _interrupt_the_handler_too(frames: list[FrameType]) -> None:
    """A bare `except` swallows the exception. A trace function raises it again inside that handler."""

    def on_a_line(frame: FrameType, event: str, arg: object) -> Any:
        return _interrupt() if event == "line" else on_a_line

    for frame in frames:
        frame.f_trace = on_a_line
    sys.settrace(lambda *_: None)
