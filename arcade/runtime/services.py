"""Builds the services, and joins each to the others that it needs."""

import logging
from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from arcade.api.game import Game
from arcade.api.title import use_title
from arcade.config.keys import Config
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.needs import debounce_of, missing
from arcade.runtime.starting import unstartable
from arcade.services.after_lamps import AfterLamps
from arcade.services.button_code import ButtonLock
from arcade.services.firing import Firing
from arcade.services.health import Health
from arcade.services.news import Announcer, Reconfigured
from arcade.services.nights import Nights
from arcade.services.options import GameOptions
from arcade.services.plays import Plays
from arcade.services.preferences import Languages, Preferences, Scoreboard
from arcade.services.recordings import PlayRecorder
from arcade.services.saved_games import SavedGames
from arcade.services.scores import Scores
from arcade.services.seating import Seating
from arcade.services.signatures import Signatures
from arcade.services.sound import Output, Sound
from arcade.services.usage import Usage
from arcade.services.wifi import Wifi
from arcade.storage.recorder import Recorder
from arcade.storage.store import Store

if TYPE_CHECKING:
    from arcade.services.prizes import PrizeGiver

log = logging.getLogger(__name__)


class Services:
    """A screen is handed the few that it uses, and never this."""

    def __init__(
        self,
        config: Config,
        catalogue: Catalogue,
        store: Store,
        recorder: Recorder | None,
        output: Output,
        after_lamps: AfterLamps,
        seeds: Random,
        movers: Mapping[str, Callable[[], None]],
    ) -> None:
        self.news = news = Announcer()
        self.together = store.together
        self.health = Health(catalogue.broken, news)
        self.switch_off: Callable[[], None] | None = None  # only the installed service is given a way
        self.preferences = Preferences(store, news)
        self.languages = Languages(config, catalogue.settings, self.preferences)
        fitted = config.fitted()
        games = catalogue.playable()  # the services share this list, and the table of settings
        self._config, self._settings, self.found = config, catalogue.settings, catalogue.found

        def has_parts_for(game: type[Game], values: Mapping[str, Any]) -> bool:
            return not missing(game, values, fitted)

        self.options = GameOptions(catalogue.settings, has_parts_for, self.preferences)
        self.sound = Sound(config, output, store, news, after_lamps)
        self.scores = Scores(store, news)
        self.signatures = Signatures(store, self.scores, config.menu)
        self.saved_games = SavedGames(store, games)
        self.firing = Firing(movers, _busy_ms(config), store.clock)
        self.prizes, self._store = dict(catalogue.prizes), store
        self.usage = Usage(store)
        self.recordings = PlayRecorder(
            recorder, debounce_of(config, catalogue.settings), after_lamps, store.calendar.stamp
        )
        nights = Nights(store, games, self.options, has_parts_for, self.scores.people, news)
        self.seating = Seating(store, self.scores.people, nights, news)
        self.scoreboard = Scoreboard(config.web, self.preferences)
        self.wifi = Wifi()
        self.button_code = ButtonLock(config.owner.button_code.text, store.clock)
        self.plays = Plays(
            games,
            self.options,
            self.scores,
            self.saved_games,
            self.sound,
            news,
            seeds,
            self.seating,
            config.roles(),
            len(config.strip()),
            self.firing.fire,
        )
        self._use_titles()
        for note in (*catalogue.notes, *unstartable(config, catalogue)):
            log.warning("%s", note)
        for why in catalogue.broken:
            log.error("an added game did not load: %s", why)

    @cached_property
    def prize_giver(self) -> "PrizeGiver":
        from arcade.services.prizes import PrizeGiver

        return PrizeGiver(
            self._config, self.prizes, self._store, self.firing, self.sound, self.health, self.news
        )

    def take_games(self, catalogue: Catalogue) -> None:
        """A game in play keeps its rules. A replaced class keeps its settings, for whoever holds it."""
        self.found, self.health.broken_games = catalogue.found, catalogue.broken
        self._settings.update(catalogue.settings)
        self.prizes.clear()
        self.prizes.update(catalogue.prizes)
        self.plays.games[:] = catalogue.playable(self._config)
        self._use_titles()

    def _use_titles(self) -> None:
        for game, values in self._settings.items():
            use_title(game, values or {})

    def reconfigure(self) -> None:
        """Follows the config, which has taken new values."""
        self.languages.follow_the_config()
        self.button_code.buttons = self._config.owner.button_code.text.split()
        self.plays.roles = self._config.roles()
        for game in self.plays.games:
            self.scores.learn_titles(game, self.options.values(game))
        self.news.tell(Reconfigured())


def _busy_ms(config: Config) -> dict[str, int]:
    return {name: mover.busy_ms for part in config.parts.values() for name, mover in part.entries.items()}
