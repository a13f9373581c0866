"""Stands where the sound card would."""

from arcade.drivers.audio import AudioKeys
from arcade.drivers.harness import Harness
from arcade.sounds.clip import is_silence
from arcade.sounds.notes import Cue
from arcade.sounds.programme import Programme


class Loudspeaker:
    """Keeps the programme for the page, and passes each tune on once, with the volume."""

    programme = Programme()

    def __init__(self, keys: AudioKeys, harness: Harness) -> None:
        self.folder = keys.sound_folder(harness.config.path)
        self._harness = harness
        self._played: Cue | None = None

    def update(self, state: Programme) -> None:
        self.programme = state
        fresh = state.since(self._played)
        for cue in fresh:
            self._played = cue
            if cue is fresh[-1] or not is_silence(cue.notes):  # a silence that is broken at once is not heard
                self._harness.sounded("speaker", cue.notes, state.volume)
        self._harness.changed()

    def close(self) -> None:
        pass


fit = Loudspeaker
