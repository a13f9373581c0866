"""The player that the config asks for. It is loaded on its worker's thread, and only if it is used."""

import threading

from arcade.config.keys import Config
from arcade.drivers.audio import AudioKeys
from arcade.drivers.audio.sound_priority import SoundPriority
from arcade.drivers.fitting import Device, Hardware, Slow
from arcade.names import Clock
from arcade.sounds.programme import Programme


class Speaker:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._keys = config.audio or AudioKeys()
        self._config_file = config.path
        self._edition = 0
        self._clock = clock
        self._player: Device[Programme] | None = None
        self._priority: SoundPriority | None = None

    def update(self, state: Programme) -> int | None:
        if state.edition != self._edition:
            self.close()
            self._player, self._edition = None, state.edition
        self._player = self._player or self._load()
        if self._priority:
            self._priority.review()
        return self._player.update(state)

    def close(self) -> None:
        if self._player:
            self._player.close()

    def _load(self) -> Device[Programme]:
        folder = self._keys.sound_folder(self._config_file)
        if self._keys.player == "simpleaudio":
            from arcade.drivers.audio.simpleaudio_speaker import SimpleaudioSpeaker

            return SimpleaudioSpeaker(self._clock, folder)
        from arcade.drivers.audio.mixing_speaker import MixingSpeaker

        if threading.current_thread() is not threading.main_thread():  # the doctor has no worker
            self._priority = self._priority or SoundPriority()
        return MixingSpeaker(self._clock, folder)


def fit(keys: AudioKeys, hardware: Hardware, config: Config) -> Slow:
    speaker = hardware.models.get(keys.name) or Speaker(config, hardware.clock)
    return Slow(speaker, lambda showing: showing.programme, plays="speaker")
