"""A sound that a file can play, with notes for wherever it cannot."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, repeat
from pathlib import Path
from typing import Self

from arcade.sounds.notes import MAX_NOTES, Note, Tune, tune

SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
_collections: list[list["Clip"]] = []


class Clip(tuple[Note, ...]):
    """A file such as "pop.wav", or a name such as "pop", which a pop.wav in the sound folder answers to.

    It is also the tuple of its `notes`, which play on a buzzer, and where the file is missing or bad.
    A file that is not in the sound folder is looked for `beside` the module that made the clip.
    """

    name: str
    beside: Path | None

    def __new__(cls, name: str, notes: str | Iterable[Note], beside: Path | None = None) -> Self:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise ValueError(f'a clip begins with a name or a file, such as "pop.wav", not {name!r:.60}')
        clip = super().__new__(cls, checked(tune(notes) if isinstance(notes, str) else notes))
        clip.name, clip.beside = name, None
        if is_file_name(name):
            clip.beside = Path(beside or Path(sys._getframe(1).f_globals.get("__file__", "")).parent)
        elif "." in name:
            raise ValueError(f"{name!r:.60} cannot be played: a sound file ends in {', '.join(SUFFIXES)}")
        for collection in _collections:
            collection.append(clip)
        return clip

    def __getnewargs__(self) -> tuple[str, Tune, Path | None]:  # for a game that copies its state
        return self.name, tuple(self), self.beside

    def __repr__(self) -> str:
        return f"Clip({self.name!r})"


def is_file_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def checked(notes: Iterable[Note]) -> Tune:
    """What a game asks for, as something that can be played."""
    if isinstance(notes, Clip):
        return notes
    if isinstance(notes, str) and notes:
        raise ValueError(f"{notes!r:.60} is text: write tune('C5:100'), or Clip('pop.wav', 'C5:100')")
    kept = tuple(islice(notes, MAX_NOTES))
    if not all(map(isinstance, kept, repeat(Note))):
        raise ValueError("play takes a list of notes, such as tune('C5:100 E5:100')")
    return kept


def is_silence(notes: Tune) -> bool:
    """A clip with no notes may still have a file."""
    return not notes and not isinstance(notes, Clip)


def identity(notes: Tune) -> object:
    """Equal for two that sound the same. As tuples, different files with the same notes are equal too."""
    return (notes.name, notes.beside, notes) if isinstance(notes, Clip) else notes


@contextmanager
def collecting() -> Iterator[list[Clip]]:
    """The clips that are made meanwhile. Around the loading of the games, those are all that they declare."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()
