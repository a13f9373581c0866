"""Real-time priority for the thread that feeds the sound card, so that no other thread can run it dry."""

import os
import time
from contextlib import suppress

from arcade.drivers.priority import LARGEST_SHARE, REAL_TIME, REVIEW_SECONDS, schedule


class SoundPriority:
    """It is given up while the sound takes too much of the processor.

    It ranks above the game's thread, which a burst of strikes keeps busy for longer than the card can wait.
    A press that is judged late keeps its stamp.
    """

    def __init__(self) -> None:
        self._since = (time.monotonic() - REVIEW_SECONDS, time.thread_time())

    def review(self) -> None:
        then, used = self._since
        if (now := time.monotonic()) - then < REVIEW_SECONDS:
            return
        self._since = now, time.thread_time()
        is_light = self._since[1] - used <= LARGEST_SHARE * (now - then)
        policy, priority = (os.SCHED_FIFO, REAL_TIME + 1) if is_light else (os.SCHED_OTHER, 0)
        with suppress(OSError):  # it is refused, and the sound is as good on a machine with time to spare
            schedule(policy, priority)


def is_real_time() -> bool:
    """Whether the calling thread has that priority now."""
    return os.sched_getscheduler(0) & ~os.SCHED_RESET_ON_FORK == os.SCHED_FIFO
