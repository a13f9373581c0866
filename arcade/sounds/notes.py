"""Notes, and a short way to write them."""

import re
from dataclasses import dataclass
from typing import Final

from arcade.names import MS

MAX_NOTES = 512
STALE = 500 * MS
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}  # from the octave's A


@dataclass(frozen=True)
class Note:
    """A square wave of `hz` for `ms`. At 0 Hz it is a rest."""

    hz: int
    ms: int

    def __post_init__(self) -> None:
        if not (isinstance(self.hz, int) and (self.hz == 0 or 31 <= self.hz <= 8000)):
            raise ValueError(f"a note's pitch is 0 or 31 to 8000 whole Hz, not {self.hz!r}")
        if not (isinstance(self.ms, int) and 1 <= self.ms <= 10_000):
            raise ValueError(f"a note lasts 1 to 10000 whole ms, not {self.ms!r}")


Tune = tuple[Note, ...]


def tune(score: str) -> Tune:
    """Reads notes written as pitch and milliseconds, such as `C5:100 F#5:100 -:50`. `-` is a rest."""
    return tuple(_note(word) for word in score.split())


def span(notes: Tune) -> int:
    """How long they last, in nanoseconds."""
    return sum(note.ms for note in notes) * MS


def _note(word: str) -> Note:
    match = re.fullmatch(r"(?:-|([A-G])(#?)(\d)):(\d+)", word.upper())
    if not match:
        raise ValueError(f"{word!r} is no note: write C5:100, F#5:100, or -:50 for a rest")
    letter, sharp, octave, ms = match.groups()
    if not letter:
        return Note(0, int(ms))
    semitones = _SEMITONES[letter] + len(sharp) + 12 * (int(octave) - 4)
    return Note(round(440 * 2 ** (semitones / 12)), int(ms))


class Cue:
    """One playing of a tune. It replaces the last, and one with no notes silences all but the music.

    Cues compare by identity: a device plays each once, however often it is handed the same one.
    """

    def __init__(self, notes: Tune, at: int, over: bool = False) -> None:
        self.notes: Final = notes
        self.at: Final = at  # when it was asked for
        self.over: Final = over  # an effect, which neither replaces a tune nor is replaced by one

    def is_stale(self, now: int) -> bool:
        """Whether its moment has passed, so that a device that comes back late drops it."""
        return now - self.at > STALE
