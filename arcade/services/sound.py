"""The volume, the mute and the quiet hours, which every tune passes on its way out."""

from collections.abc import Callable
from datetime import datetime

from arcade.config.keys import Config
from arcade.services.news import Announcer, Changed
from arcade.services.preferences import Preferences
from arcade.sounds.notes import Tune
from arcade.storage.store import Store

Output = Callable[[Tune, int, bool], None]  # the notes, the volume, and whether the buzzer is preferred


class Sound:
    def __init__(self, config: Config, output: Output, store: Store, news: Announcer) -> None:
        self._configured_volume = config.audio.volume if config.audio else 100
        self._quiet_hours = config.menu.quiet_hours
        self._output = output
        self._store = store
        self._preferences = Preferences(store)
        self._news = news

    @property
    def volume(self) -> int:
        return int(self._preferences.chosen("volume", self._configured_volume, range(101)))

    @volume.setter
    def volume(self, per_cent: int) -> None:
        self._preferences.choose("volume", self._configured_volume, per_cent)

    @property
    def muted(self) -> bool:
        return bool(self._store.recall("sound").get("muted"))

    def mute(self, muted: bool) -> None:
        self.play(())
        self._store.remember("sound", {"muted": muted})
        self._news.tell(Changed())

    def play(self, notes: Tune, buzzer: bool = False) -> None:
        """Plays a tune in place of whatever is playing, so no notes at all bring silence."""
        quiet = self._quiet_hours.covers(datetime.now().time())
        if not notes or (self.volume and not self.muted and not quiet):
            self._output(notes, self.volume, buzzer)
