"""Asks the scheduler for what quickens a response. Whatever is refused, the stamps are as exact."""

import os
import signal
import sys
import time
from contextlib import suppress

NICE = -10
REAL_TIME = 10  # well under 50, where the kernel's own threads hand over the edges
SWITCH_SECONDS = 0.0003  # how long a busy thread may keep the GIL from another; Python's own is 0.005
LONGEST_RUN_US = 100_000
LARGEST_SHARE = 0.5
REVIEW_SECONDS = 0.2
PENALTY_SECONDS = 1
NAP_SECONDS = 0.001


def favour_process() -> None:
    """For this thread, and for the threads and the sound process that it goes on to start."""
    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, 0, min(NICE, os.getpriority(os.PRIO_PROCESS, 0)))


class RealTime:
    """Real-time priority for the main thread alone, for as long as it leaves the processor to others.

    A game that thinks for long, or a storm of edges, would otherwise starve a one-core Pi.
    """

    def __init__(self) -> None:
        self._held = False
        self._review_at = 0.0
        self._since = (time.monotonic() - REVIEW_SECONDS, time.thread_time())
        signal.signal(signal.SIGXCPU, self.give_up)

    def keep(self) -> None:
        """Call it before each sleep."""
        if (now := time.monotonic()) < self._review_at:
            return
        (then, used), self._since = self._since, (now, time.thread_time())
        self._review_at = now + REVIEW_SECONDS
        if self._since[1] - used > LARGEST_SHARE * (now - then):
            self.give_up()
        elif not self._held:
            import resource  # Windows has none, and never comes here

            self._held = True
            with suppress(OSError, ValueError):
                hard = resource.getrlimit(resource.RLIMIT_RTTIME)[1]
                resource.setrlimit(resource.RLIMIT_RTTIME, (LONGEST_RUN_US, hard))
                schedule(os.SCHED_FIFO, REAL_TIME)

    def give_up(self, *_: object) -> None:
        """Call it at the end too: Python drops its signal handlers as it exits, and SIGXCPU would kill."""
        if self._held:
            # Linux forgets a long run only when a real-time thread wakes, and would count it again later.
            time.sleep(NAP_SECONDS)
        self._held, self._review_at = False, time.monotonic() + PENALTY_SECONDS
        with suppress(OSError):
            schedule(os.SCHED_OTHER, 0)


def schedule(policy: int, priority: int) -> None:
    """For the calling thread alone: what it goes on to start does not inherit it."""
    os.sched_setscheduler(0, policy | os.SCHED_RESET_ON_FORK, os.sched_param(priority))
