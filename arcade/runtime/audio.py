"""Sends each sound to the speaker or to the buzzer, with the next frame."""

from collections import deque
from typing import Any

from arcade.names import Clock
from arcade.runtime.worker import Worker
from arcade.sounds import tunes
from arcade.sounds.clip import identity, is_silence
from arcade.sounds.notes import Cue, Tune
from arcade.sounds.one_voice import OneVoice
from arcade.sounds.programme import AUTO, RECENT_CUES, Programme


class Audio:
    def __init__(self, clock: Clock) -> None:
        self.volume = 100
        self.card = AUTO
        self.awake = False
        self.edition = 0
        self.outputs: dict[str, Worker[Any]] = {}  # the "speaker" and the "buzzer", where they are fitted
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
        if self._works("buzzer") and (buzzer or not self._works("speaker")):
            self._buzzer.play(cue)
        else:
            self._cues.append(cue)

    def loop(self, notes: Tune) -> None:
        if is_silence(notes):
            self._music = None
        elif not self._music or identity(notes) != identity(self._music.notes):
            self._music = Cue(notes, self._clock())

    def silence(self) -> None:
        """Stops every sound and the music, on the speaker and on the buzzer."""
        stop = Cue((), self._clock())
        self._music = None
        self._cues.append(stop)
        self._buzzer.play(stop)

    def for_speaker(self) -> Programme:
        return Programme(tuple(self._cues), self._music, self.volume, self.card, self.awake, self.edition)

    def for_buzzer(self) -> Cue | None:
        if "buzzer" not in self.outputs:
            return None
        music = self._music
        # The cabinet's own loop is a bass line, which on a piezo is only a nuisance.
        suits_a_buzzer = music and music.notes and music.notes is not tunes.MUSIC
        replaces_speaker = self.awake and not self._works("speaker")
        return self._buzzer.cue(music if suits_a_buzzer and replaces_speaker else None, self._clock())

    def _works(self, output: str) -> bool:
        return output in self.outputs and not self.outputs[output].fault
