"""Stands where the sound card would."""

from collections.abc import Callable

from arcade.config.keys import Config
from arcade.sounds.clip import is_silence
from arcade.sounds.notes import Cue, Tune
from arcade.sounds.programme import Programme


class Loudspeaker:
    """Keeps the programme for the page, and passes each tune on once, with the volume."""

    def __init__(
        self, on_tune: Callable[[Tune, int], None], on_change: Callable[[], None], config: Config
    ) -> None:
        self.folder = config.audio.sound_folder(config.path) if config.audio else None
        self.programme = Programme()
        self._on_tune = on_tune
        self._on_change = on_change
        self._played: Cue | None = None

    def update(self, state: Programme) -> None:
        self.programme = state
        fresh = state.since(self._played)
        for cue in fresh:
            self._played = cue
            if cue is fresh[-1] or not is_silence(cue.notes):  # a silence that is broken at once is not heard
                self._on_tune(cue.notes, state.volume)
        self._on_change()

    def close(self) -> None:
        pass
