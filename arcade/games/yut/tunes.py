"""The referee's own tunes."""

from arcade import Note, tune

HOP_MS = 180


def hops(steps: int) -> list[Note]:
    """A tick for each step, rising."""
    pitches = ("C5", "D5", "E5", "G5", "A5")[:steps]
    return [note for pitch in pitches for note in tune(f"{pitch}:40 -:{HOP_MS - 40}")]
