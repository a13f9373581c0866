"""The rows about what the daemon costs: wake-ups, start-up and memory. They run inside the rig."""

import re
import shutil
import time
from pathlib import Path

from benchmarks.harness import PEERS, ours, peer, settle, sound_streams
from benchmarks.line import Line
from benchmarks.subjects import UNREADABLE_OLED
from rig.header import MS
from rig.process import Process, arcade, status, take_the_cpu

WATCH = 30  # seconds
MPF = [PEERS / "mpf", "game", "/tmp/mpf", "-b", "-t", "-x"]
MPF_READY = "[Mode.attract] Started"


def footprint() -> list[Line]:
    take_the_cpu()
    shutil.copytree(Path(__file__).with_name("mpf"), "/tmp/mpf")
    for _ in ("cold", "warm"):
        with Process(MPF, cwd="/tmp/mpf") as process:
            process.wait_for(MPF_READY)
            mpf_start = process.cpu_time()
            settle(process)
            mpf_wakes, mpf_memory = wake_ups(process), mebibytes(process)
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
    # The plain command, on i2c-stub. That is no Arduino, whose driver goes on trying.
    with Process(arcade("run", "oled.bus = 0\narduino.bus = 0")) as process:
        process.wait_for("ready")
        start = process.cpu_time()
        settle(process)
        memory = mebibytes(process)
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
        Line("Start to the menu, processor ms, beside MPF", start / MS, mpf_start / MS, times=1.44),
        Line("Memory of all processes, summed PSS, MiB, beside MPF", memory, mpf_memory, times=1),
    ]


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
