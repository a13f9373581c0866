"""Asks the scheduler for what quickens a response. Whatever is refused, the stamps are as exact."""

import os
import resource
import signal
import sys
import time
from contextlib import suppress

NICE = -10
REAL_TIME = 10  # well under 50, where the kernel's own threads hand over the edges
SWITCH_SECONDS = 0.0003  # how long a busy thread may keep the GIL from another; Python's own is 0.005
LONGEST_RUN_US = 100_000
PENALTY_SECONDS = 1


def favour_process() -> None:
    """For this thread, and for the threads and the sound process that it goes on to start."""
    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, 0, min(NICE, os.getpriority(os.PRIO_PROCESS, 0)))


class RealTime:
    """Real-time priority for the main thread alone, for as long as it keeps going back to sleep.

    A game that thinks for long, or an input that oscillates, would otherwise starve a one-core Pi.
    """

    def __init__(self) -> None:
        self._again: float | None = 0
        signal.signal(signal.SIGXCPU, self.give_up)

    def keep(self) -> None:
        """Call it before each sleep."""
        if self._again is not None and time.monotonic() >= self._again:
            self._again = None
            with suppress(OSError, ValueError):
                hard = resource.getrlimit(resource.RLIMIT_RTTIME)[1]
                resource.setrlimit(resource.RLIMIT_RTTIME, (LONGEST_RUN_US, hard))
                _schedule(os.SCHED_FIFO, REAL_TIME)

    def give_up(self, *_: object) -> None:
        """Call it at the end too: Python drops its signal handlers as it exits, and SIGXCPU would kill."""
        with suppress(OSError):
            _schedule(os.SCHED_OTHER, 0)
        self._again = time.monotonic() + PENALTY_SECONDS


def _schedule(policy: int, priority: int) -> None:
    os.sched_setscheduler(0, policy | os.SCHED_RESET_ON_FORK, os.sched_param(priority))
