"""Turns notes into samples. Plain notes are bare square waves, as Simon's were, and a clip's are plucked."""

import math
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from arcade.sounds.clip import Clip
from arcade.sounds.notes import Note, Tune
from arcade.sounds.samples import PER_MS, RATE, WIDTH, Chunks, audioop, scaled

PEAK = 16_000  # half of full scale, since a square wave is loud and overshoots when it is filtered
FADE_MS = 2
RELEASE_MS = 6
DECAY_MS = 120
DECAY_STEP_MS = 4
SUSTAIN = 0.45
HIGHEST_HARMONIC_HZ = 9000
_CYCLE = 64  # samples in one cycle of the plucked wave


def chunks(notes: Tune) -> Chunks:
    """Each piece is made as it is needed, so a long tune costs no more to begin than a short one."""
    for note in notes:
        if not note.hz:
            yield bytes(note.ms * PER_MS * WIDTH)
        elif isinstance(notes, Clip):
            yield from _plucked(note)
        else:
            yield _flat(note)


def _flat(note: Note) -> bytes:
    length = note.ms * PER_MS
    second = _square(note.hz, min(length, RATE))  # a whole number of Hz repeats exactly each second
    wave = (second * math.ceil(length / RATE))[: length * WIDTH]
    fade = min(FADE_MS * PER_MS, length // 2) * WIDTH  # a note that starts or ends at full level clicks
    return scaled(wave[:fade], 0, 1) + wave[fade:-fade] + scaled(wave[-fade:], 1, 0)


def _square(hz: int, length: int) -> bytes:
    """At least `length` samples, built half a cycle at a time because a Pi is slow at one by one."""
    halves = array("h", [PEAK]), array("h", [-PEAK])
    samples = array("h")
    half = 0
    while len(samples) < length:
        # Each edge is placed from the start: a rounded period would put the pitch out.
        edge = (half + 1) * RATE // (2 * hz)
        samples += halves[half % 2] * (edge - len(samples))
        half += 1
    return samples.tobytes()


def _plucked(note: Note) -> Chunks:
    cycles = _rounded_square(min(9, HIGHEST_HARMONIC_HZ // note.hz)) * math.ceil(note.hz / 100)
    wave, state, level = b"", None, 0.0
    for start, end in pairwise(_corners(note.ms)):
        size = (end - start) * PER_MS * WIDTH
        if len(wave) < size:  # the cycles are played at whatever rate gives the pitch
            more, state = audioop.ratecv(cycles, WIDTH, 1, _CYCLE * note.hz, RATE, state)
            wave += more
        was, level = level, _envelope(end, note.ms)
        yield scaled(wave[:size], was, level)
        wave = wave[size:]


def _corners(length_ms: int) -> Iterator[int]:
    """The times between which the envelope is a straight line: the attack, the decay and the release."""
    yield 0
    release = max(FADE_MS, length_ms - RELEASE_MS)
    yield from range(FADE_MS, release, DECAY_STEP_MS)
    if release < length_ms:
        yield release
    yield length_ms


def _envelope(at_ms: int, length_ms: int) -> float:
    decay = SUSTAIN + (1 - SUSTAIN) * math.exp(-at_ms / DECAY_MS)
    return decay * min(1, (length_ms - at_ms) / RELEASE_MS)


@cache
def _rounded_square(highest_harmonic: int) -> bytes:
    """One cycle of a square wave, without the high harmonics that make it harsh."""
    harmonics = range(1, highest_harmonic + 1, 2)
    cycle = [sum(math.sin(math.tau * k * n / _CYCLE) / k for k in harmonics) for n in range(_CYCLE)]
    top = max(cycle)
    return array("h", [round(PEAK * value / top) for value in cycle]).tobytes()
