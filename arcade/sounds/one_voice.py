"""Fits tunes, effects and music into one row of notes, for a part that plays one thing at a time."""

from itertools import chain, cycle, islice

from arcade.names import MS
from arcade.sounds.notes import MAX_NOTES, Cue, Tune, span


class OneVoice:
    def __init__(self) -> None:
        self.due: int | None = None  # when the music runs out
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
