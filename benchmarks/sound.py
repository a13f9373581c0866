"""The rows about sound, heard at the far end of the kernel's loopback card. They run inside the rig."""

import random
import sys
import time
from array import array
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.harness import BLUE, LAUNCH, ours
from benchmarks.line import Line
from rig import header
from rig.header import MS
from rig.process import Process, take_the_cpu, wait_for

RATE = 48_000
PRESSES = 40
TARGETS = (23, 24, 25, 26)
STRIKES_A_SECOND = 200
STORM_SECONDS = 60
TV_MISSES = 500 * MS
STATUS = Path("/proc/asound/Loopback/pcm0p/sub0/status")
ON_LOOPBACK = 'audio.card = "Loopback"\n'
# What simpleaudio plays on: the card itself, which takes one client as HDMI does, or ALSA's own mixer.
ONE_CLIENT = '"hw:Loopback,0,0"'
DMIX = '{ type dmix ipc_key 1 slave { pcm "hw:Loopback,0,0" channels 1 period_size 1024 periods 16 } }'


def sound() -> list[Line]:
    take_the_cpu()
    with _microphone():  # now, since loading ALSA at this priority would starve the subject
        pass
    with ours(config=ON_LOOPBACK):
        mixer, _ = _press_to_sound()
        idle = _share_of_cpu(lambda: time.sleep(5))
    with ours(LAUNCH, config=ON_LOOPBACK):
        starts = {_started_at()}
        storm = _share_of_cpu(lambda: starts.update(_storm(STORM_SECONDS)))
    through_dmix, _, refused_by_dmix = _simpleaudio_alone(DMIX)
    alone, alone_missed, refused = _simpleaudio_alone(ONE_CLIENT)
    with ours():  # on ALSA's default device, which the mixer takes for a TV
        time.sleep(1)
        on_tv, mixer_missed = _press_to_sound()
        idle_on_tv = _share_of_cpu(lambda: time.sleep(5))
    with ours(config='audio.player = "simpleaudio"'):
        other_player, other_missed = _press_to_sound()
    return [
        Line("Press to first sample, median, ms, beside simpleaudio alone", mixer, alone, most=5),
        Line("The same, beside simpleaudio alone through dmix", mixer, through_dmix),
        Line('The same, beside `player = "simpleaudio"`', mixer, other_player),
        Line("Press to first sample on a TV, median, ms", on_tv, most=5),
        Line(
            f"Sounds that a TV misses, of {PRESSES}, beside simpleaudio alone", mixer_missed, alone_missed, 0
        ),
        Line('The same, beside `player = "simpleaudio"`', mixer_missed, other_missed),
        Line("Restarts of the stream in a minute of 200 strikes a second", len(starts) - 1, most=0),
        Line("Strikes that simpleaudio alone cannot start, of 200 in a second", refused),
        Line("The same through dmix", refused_by_dmix),
        Line("Processor time of the sound in that minute, %", storm),
        Line("Processor time of the sound in a silent menu, %", idle, most=0.5),
        Line("The same on a TV", idle_on_tv),
    ]


def _simpleaudio_alone(device: str) -> tuple[float, int, int]:
    """Its delay, the sounds that a TV would miss, and those of a second's storm that it could not start."""
    Path("/etc/asound.conf").write_text(f"pcm.!default {{ type plug slave.pcm {device} }}")
    beeper = ["/usr/bin/env", "PYTHONMALLOC=malloc", sys.executable, "-m", "benchmarks.subjects.beeper"]
    with Process(beeper) as process:
        process.wait_for("ready")
        delay, missed = _press_to_sound()
        list(_storm(seconds=1))
        wait_for(lambda: process.log.count("sound") == PRESSES + STRIKES_A_SECOND, seconds=60)
        return delay, missed, process.log.count("refused")


def _press_to_sound() -> tuple[float, int]:
    """Also counts the sounds that came within half a second of the start of their stream."""
    delays, missed = [], 0
    for _ in range(PRESSES):
        with _microphone() as microphone:
            time.sleep(random.uniform(0.02, 0.04))
            while microphone.avail() > 0:
                microphone.read()
            pressed = header.close(BLUE)
            heard, started = _first_sample(microphone), _started_at()
            missed += heard - started < TV_MISSES
            header.release(BLUE)
        # The loopback card moves at the kernel's ticks, and dates a new stream back to the last of them.
        delays.append(max(heard, started) - pressed)
        time.sleep(0.6)
    return median(delays) / MS, missed


@contextmanager
def _microphone() -> Iterator:
    import alsaaudio

    with closing(
        alsaaudio.PCM(
            alsaaudio.PCM_CAPTURE, device="hw:Loopback,1,0", rate=RATE, channels=1, periodsize=48, periods=200
        )
    ) as pcm:
        pcm.read()
        yield pcm


def _first_sample(microphone) -> int:
    """When it was captured, which is as long ago as the samples that have come after it last."""
    for _ in range(2000):
        samples = array("h", microphone.read()[1])
        if any(samples):
            now, first = time.monotonic_ns(), next(n for n, sample in enumerate(samples) if sample)
            return now - (len(samples) - first + microphone.avail()) * 1000 * MS // RATE
    raise RuntimeError("a press made no sound")


def _started_at() -> int:
    """When the stream last began to run, by the kernel's word. Running dry changes it."""
    fields = dict(line.replace(" ", "").split(":") for line in STATUS.read_text().splitlines() if ":" in line)
    return round(float(fields.get("trigger_time", time.monotonic())) * 1e9)


def _storm(seconds: int) -> Iterator[int]:
    """Strikes the targets in turn, and gives the start of the stream ten times a second."""
    start = time.monotonic_ns()
    for n in range(STRIKES_A_SECOND * seconds):
        header.sleep_until(start + n * 1000 * MS // STRIKES_A_SECOND)
        header.tap(TARGETS[n % 4], 2 * MS)
        if n % 20 == 0:
            yield _started_at()


def _share_of_cpu(wait) -> float:
    """Of the thread that writes to the card."""
    owner = Path("/proc", STATUS.read_text().split("owner_pid")[1].split()[1], "schedstat")
    start, before = time.monotonic_ns(), int(owner.read_text().split()[0])
    wait()
    return 100 * (int(owner.read_text().split()[0]) - before) / (time.monotonic_ns() - start)
