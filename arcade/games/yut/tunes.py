"""The referee's own tunes."""

from arcade import Note, tune

HOP_MS = 180

CLATTER = tune("G4:15 -:70 D5:15 -:50 A4:15 -:110 E5:15 -:60 B4:15 -:90 G4:15 -:40 D5:15")
AGAIN = tune("G5:70 C6:70 E6:70 G6:180")
CAPTURE = tune("C6:50 G5:50 E5:50 C5:50 G4:50 C4:160")
STACK = tune("C5:70 -:30 C5:70 G5:140")


def hops(steps: int) -> list[Note]:
    """A tick for each step, rising."""
    pitches = ("C5", "D5", "E5", "G5", "A5")[:steps]
    return [note for pitch in pitches for note in tune(f"{pitch}:40 -:{HOP_MS - 40}")]
