"""The rows about what the daemon costs at rest. They run inside the rig."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import PEERS, ours, peer, settle, sound_streams
from benchmarks.line import Line
from benchmarks.subjects import UNREADABLE_OLED
from rig.process import Process, status, take_the_cpu

WATCH = 30  # seconds
MPF = ["env", "-u", "PYTHONPATH", PEERS / "mpf", "game", "/tmp/mpf", "-b", "-t", "-x"]
MPF_READY = "[Mode.attract] Started"


def footprint() -> list[Line]:
    take_the_cpu()
    with mpf() as process:
        settle(process)
        mpf_wakes = wake_ups(process)
    with peer("simon") as process:
        lgpio_wakes = wake_ups(process, 2)
    with ours(config=f"menu = {{ attract_s = {2 * WATCH}, dark_s = {4 * WATCH} }}") as process:
        time.sleep(5)  # the first screen is still on its way down the bus
        wakes = []
        for _ in ("menu", "attract", "dark"):
            wakes.append(wake_ups(process))
            time.sleep(WATCH)
    with ours(subject=[UNREADABLE_OLED]) as process:
        time.sleep(5)
        unreadable = wake_ups(process)
    menu, attract, dark = wakes
    return [
        Line(
            "Wake-ups a second in the menu, sound stream apart, beside MPF",
            menu,
            mpf_wakes,
            2,
            usual=lgpio_wakes,
        ),
        Line("The same, with an OLED that cannot be read", unreadable, most=5),
        Line("Wake-ups a second in the attract show", attract),
        Line("Wake-ups a second in the dark", dark, mpf_wakes, 1),
    ]


@contextmanager
def mpf() -> Iterator[Process]:
    """From the moment that it is ready. Its cache of the parsed config is kept for its next start."""
    if not Path("/tmp/mpf").exists():
        shutil.copytree(Path(__file__).with_name("mpf"), "/tmp/mpf")
    with Process(MPF, cwd="/tmp/mpf") as process:
        process.wait_for(MPF_READY)
        yield process


def wake_ups(process: Process, seconds: int = WATCH) -> float:
    """Of every thread and child but the sound stream's. Each wake-up ends in going back to sleep."""
    threads = {*process.threads(), *process.children()} - sound_streams()

    def sleeps() -> int:
        return sum(status(thread, "voluntary_ctxt_switches") for thread in threads)

    before = sleeps()
    time.sleep(seconds)
    return (sleeps() - before) / seconds


def mebibytes(process: Process) -> float:
    """A page that several processes share counts for each in proportion."""
    rollups = (
        Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (process.popen.pid, *process.children())
    )
    return sum(int(re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)[0]) for rollup in rollups) / 1024
