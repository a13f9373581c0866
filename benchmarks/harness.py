"""What the measurements inside the rig share: starting a subject, loading the CPU, and hearing a report."""

import json
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.subjects import BUSY_SCREENS, BUSY_THREAD, REPORT, TELL
from rig import header
from rig.kernel import CACHE
from rig.process import Process, arcade, wait_for

TOOLS = CACHE / "bench"
PEERS = TOOLS / "peers/bin"
HOG = TOOLS / "hog"

RED, GREEN, BLUE, LAUNCH = 5, 6, 7, 13
IDLE, HOGS, THREAD, SCREENS = "idle", "four CPU hogs", "a busy Python thread", "both screens busy"


@contextmanager
def ours(
    *taps: int, config: str = "", favoured: bool = True, subject: Sequence[str] = ()
) -> Iterator[Process]:
    """The daemon with every part fitted and working, after `taps` in its menu."""
    command = arcade("run", config, module=["benchmarks.subjects.ours", *subject])
    with Process(command, favoured=favoured) as process:
        process.wait_for("ready")
        settle(process)
        for gpio in taps:
            header.tap(gpio)
            time.sleep(0.1)
        yield process
        if "not working" in process.log or "Traceback" in process.log:
            raise RuntimeError(process.log)


@contextmanager
def peer(program: str) -> Iterator[Process]:
    with Process([PEERS / "python", "-m", "benchmarks.subjects.peer", program]) as process:
        process.wait_for("ready")
        time.sleep(0.5)
        yield process


def sound_streams() -> set[int]:
    """The threads that feed a sound card, which never rest for long."""
    reports = (path.read_text() for path in Path("/proc/asound").glob("card*/pcm*p/sub*/status"))
    return {int(owner) for report in reports for owner in re.findall(r"owner_pid *: *(\d+)", report)}


def settle(process: Process) -> None:
    """Waits until the late imports are done: until half a second passes with the CPU nearly idle."""
    used = -(10**9)
    while abs((now := process.cpu_time(without=sound_streams())) - used) > 5 * header.MS:
        used = now
        for _ in range(100):  # while a file is fetched from the host, the clock leaps to the next timer
            time.sleep(0.005)


@contextmanager
def load(kind: str, process: Process) -> Iterator[None]:
    hogs = [subprocess.Popen([HOG]) for _ in range(4 if kind == HOGS else 0)]
    switch = {THREAD: BUSY_THREAD, SCREENS: BUSY_SCREENS}.get(kind)
    if switch:
        process.popen.send_signal(switch)
    time.sleep(2 if kind == SCREENS else 0.1)  # a screen's worker hears at its next poll
    yield
    if switch:
        process.popen.send_signal(switch)
    for hog in hogs:
        hog.kill()
        hog.wait()


def report(process: Process) -> list[Any]:
    """What the subject has seen since it was last asked."""
    time.sleep(5)  # for a subject that has fallen behind
    REPORT.unlink(missing_ok=True)
    process.popen.send_signal(TELL)
    wait_for(REPORT.exists, seconds=60)
    return json.loads(REPORT.read_text())
