"""The volume, the mute, the quiet hours and the choice of card, which every sound passes on its way out."""

from typing import Protocol

from arcade.config.keys import Config
from arcade.services.after_lamps import AfterLamps
from arcade.services.news import Announcer, Changed, Ended, Failed, News, Reconfigured
from arcade.services.preferences import Preferences
from arcade.sounds.clip import is_silence
from arcade.sounds.notes import Tune
from arcade.sounds.programme import AUTO
from arcade.storage.store import Store
from arcade.text.language import say


class Output(Protocol):
    volume: int
    card: str

    def play(self, notes: Tune, buzzer: bool, over: bool) -> None: ...
    def loop(self, notes: Tune) -> None: ...
    def silence(self) -> None: ...


class _AnyText:
    """A card that was chosen stays chosen while it is unplugged."""

    def __contains__(self, value: object) -> bool:
        return isinstance(value, str)


class Sound:
    def __init__(
        self, config: Config, output: Output, store: Store, news: Announcer, after_lamps: AfterLamps
    ) -> None:
        self._after_lamps = after_lamps
        self._config = config
        self._output = output
        self._store = store
        self._preferences = Preferences(store, news)
        self._preferences.drop_if_overruled("audio.volume", self._volume)
        self._preferences.drop_if_overruled("audio.card", self._card)
        self._news = news
        self._music: Tune = ()
        news.listeners.append(self._hear)
        self._pass_on()

    @property
    def _volume(self) -> int:
        return int(self._config.audio.volume) if self._config.audio else 100

    @property
    def _card(self) -> str:
        return str(self._config.audio.card) if self._config.audio else AUTO

    @property
    def volume(self) -> int:
        return int(self._preferences.chosen("audio.volume", self._volume, range(101)))

    @volume.setter
    def volume(self, per_cent: int) -> None:
        self._preferences.choose("audio.volume", self._volume, per_cent)
        if not self._pass_on():
            self._output.silence()

    @property
    def card(self) -> str:
        return str(self._preferences.chosen("audio.card", self._card, _AnyText()))

    @card.setter
    def card(self, card: str) -> None:
        self._preferences.choose("audio.card", self._card, card)
        self._pass_on()

    @property
    def muted(self) -> bool:
        return bool(self._store.recall("sound").get("muted"))

    def mute(self, muted: bool) -> None:
        self._store.remember("sound", {"muted": muted})
        if not self._pass_on():
            self._output.silence()
        self._news.tell(Changed())

    def why_silent(self) -> str:
        """A few words for a screen, or none if sounds are let through."""
        if self.muted:
            return say("Sound is muted")
        if not self.volume:
            return say("The volume is 0")
        now = self._store.calendar.local_time()  # a wrong clock must not silence a party
        return say("It is quiet hours") if now and self._config.menu.quiet_hours.covers(now.time()) else ""

    def play(self, notes: Tune, buzzer: bool = False) -> None:
        """Plays a tune in place of the last. No notes at all silence the effects too."""
        self._after_lamps.do(self._play, notes, buzzer, False)

    def effect(self, notes: Tune, buzzer: bool = False) -> None:
        if not is_silence(notes):
            self._after_lamps.do(self._play, notes, buzzer, True)

    def music(self, notes: Tune) -> None:
        self._music = notes
        self._pass_on()

    def _play(self, notes: Tune, buzzer: bool, over: bool) -> None:
        if self._pass_on() or is_silence(notes):
            self._output.play(notes, buzzer, over)

    def _pass_on(self) -> bool:
        """Brings the output up to date, and returns whether anything may be heard."""
        audible = not self.why_silent()
        self._output.volume, self._output.card = self.volume, self.card
        self._output.loop(self._music if audible else ())
        return audible

    def _hear(self, news: News) -> None:
        if isinstance(news, Ended | Failed):
            self.music(())
        elif isinstance(news, Reconfigured) and not self._pass_on():
            self._output.silence()
