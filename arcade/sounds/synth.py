"""Turns notes into square waves: mono, signed 16-bit samples in the machine's byte order."""

from array import array
from collections.abc import Sequence

from arcade.sounds.notes import Note

RATE = 48_000  # native to HDMI and USB cards, and a whole number of samples a millisecond
PEAK = 16_000  # half of full scale, since a square wave is loud and overshoots when it is filtered
_FADE = 2 * RATE // 1000


def pcm(notes: Sequence[Note], volume: int = 100) -> bytes:
    """The samples of a tune. `volume` is the amplitude in per cent, and is held to 0 to 100."""
    level = round(PEAK * max(0, min(volume, 100)) / 100)
    waves = {note: _wave(note, level) for note in set(notes)}
    return b"".join(waves[note] for note in notes)


def _wave(note: Note, level: int) -> bytes:
    length = note.ms * RATE // 1000
    if not note.hz:
        return bytes(2 * length)
    samples = _square(note.hz, min(length, RATE), level)
    samples *= -(-length // RATE)  # a whole number of Hz repeats exactly each second
    del samples[length:]
    fade = min(_FADE, length // 2)
    for i in range(fade):  # a note that starts or ends at full level clicks
        for at in (i, -1 - i):
            samples[at] = round(samples[at] * i / fade)
    return samples.tobytes()


def _square(hz: int, length: int, level: int) -> "array[int]":
    """At least `length` samples, built half a cycle at a time because a Pi is slow at one by one."""
    halves = array("h", [level]), array("h", [-level])
    samples = array("h")
    half = 0
    while len(samples) < length:
        # Each edge is placed from the start: a rounded period would put the pitch out.
        edge = (half + 1) * RATE // (2 * hz)
        samples += halves[half % 2] * (edge - len(samples))
        half += 1
    return samples
