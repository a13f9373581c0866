"""Sends each sound to the speaker or to the buzzer, with the next frame."""

from collections import deque
from itertools import chain, cycle, islice
from typing import Any

from arcade.names import MS, Clock
from arcade.runtime.worker import Worker
from arcade.sounds import tunes
from arcade.sounds.clip import identity, is_silence
from arcade.sounds.notes import MAX_NOTES, Cue, Tune, span
from arcade.sounds.programme import RECENT_CUES, Programme


class Audio:
    def __init__(self, speaker: Worker[Programme] | None, arduino: Worker[Any] | None, clock: Clock) -> None:
        self.volume = 100
        self.card = "auto"
        self.awake = False
        self._speaker = speaker
        self._arduino = arduino
        self._clock = clock
        self._cues: deque[Cue] = deque(maxlen=RECENT_CUES)
        self._music: Cue | None = None
        self._buzzer = OneVoice()

    @property
    def due(self) -> int | None:
        """When the buzzer will have run out of music, and needs another frame to bring it more."""
        return self._buzzer.due

    def play(self, notes: Tune, buzzer: bool, over: bool) -> None:
        """To the part that is asked for, or else to the one that works."""
        cue = Cue(notes, self._clock(), over)
        if _works(self._arduino) and (buzzer or not _works(self._speaker)):
            self._buzzer.play(cue)
        else:
            self._cues.append(cue)

    def loop(self, notes: Tune) -> None:
        if is_silence(notes):
            self._music = None
        elif not self._music or identity(notes) != identity(self._music.notes):
            self._music = Cue(notes, self._clock())

    def hush(self) -> None:
        """Silences both parts."""
        silence = Cue((), self._clock())
        self._music = None
        self._cues.append(silence)
        self._buzzer.play(silence)

    def for_speaker(self) -> Programme:
        return Programme(tuple(self._cues), self._music, self.volume, self.card, self.awake)

    def for_buzzer(self) -> Cue | None:
        music = self._music
        # The cabinet's own loop is a bass line, which on a piezo is only a nuisance.
        suits = music and music.notes and music.notes is not tunes.MUSIC
        stands_in = self.awake and not _works(self._speaker)
        return self._buzzer.cue(music if suits and stands_in else None, self._clock())


class OneVoice:
    """Fits tunes, effects and music into the one row of notes that a buzzer plays."""

    def __init__(self) -> None:
        self.due: int | None = None
        self._sound: Cue | None = None  # the last tune or effect
        self._ends = 0
        self._music: Cue | None = None
        self._cue: Cue | None = None
        self._has_news = False

    def play(self, cue: Cue) -> None:
        """An effect that would be over before what is playing is left out, so a strike spares a fanfare."""
        ends = cue.at + span(cue.notes)
        if not cue.over or ends >= self._ends:
            self._sound, self._ends, self._has_news = cue, ends, True

    def cue(self, music: Cue | None, now: int) -> Cue | None:
        if self._has_news and not music:
            self._cue, self.due = self._sound, None
        elif self._has_news or music is not self._music or (self.due is not None and self.due <= now):
            rest = _from(self._sound.notes, now - self._sound.at) if self._sound else ()
            self._cue = Cue(rest + _loop_from(music, now + span(rest)) if music else rest, now)
            self.due = now + span(self._cue.notes[:MAX_NOTES]) if music else None
        self._music, self._has_news = music, False
        return self._cue


def _from(notes: Tune, elapsed: int) -> Tune:
    """The notes that are not yet half over after so long."""
    for index, note in enumerate(notes):
        if elapsed <= note.ms * MS // 2:
            return notes[index:]
        elapsed -= note.ms * MS
    return ()


def _loop_from(music: Cue, time: int) -> Tune:
    rest = _from(music.notes, (time - music.at) % span(music.notes))
    return tuple(islice(chain(rest, cycle(music.notes)), MAX_NOTES))


def _works(worker: Worker[Any] | None) -> bool:
    return worker is not None and not worker.fault
