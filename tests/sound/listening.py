"""Makes sound files, and measures what was played."""

import cmath
import math
import threading
import wave
from array import array
from itertools import groupby, pairwise

RATE = 48_000


def level(samples, hz, rate=RATE):
    """The amplitude of one frequency, by a Fourier sum under a Hann window."""
    count = len(samples)
    total = sum(
        value * math.sin(math.pi * n / count) ** 2 * cmath.exp(-1j * math.tau * hz * n / rate)
        for n, value in enumerate(samples)
    )
    return 4 * abs(total) / count


def pitch(samples, rate=RATE):
    rises = [n for n, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]
    return (len(rises) - 1) * rate / (rises[-1] - rises[0])


def bursts(samples, rate=RATE):
    """How many milliseconds each stretch of sound lasts."""
    step = rate // 1000
    heard = [any(samples[start : start + step]) for start in range(0, len(samples), step)]
    return [len(list(run)) for is_sound, run in groupby(heard) if is_sound]


def steepest(samples):
    return max(abs(b - a) for a, b in pairwise(samples))


def write_sine(path, hz, seconds, peak=20_000, phase=0.0):
    samples = [round(peak * math.sin(phase + math.tau * hz * n / RATE)) for n in range(round(seconds * RATE))]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", samples).tobytes())


def await_decoders():
    """Decoding takes real time, which virtual time would outrun."""
    for thread in threading.enumerate():
        if thread.name == "decoder":
            thread.join()
