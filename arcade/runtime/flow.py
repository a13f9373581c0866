"""Which screen leads to which. Each is built here, and handed only the services that it uses."""

from collections.abc import Callable
from functools import partial

from arcade.api.game import Game
from arcade.api.scene import Over, Scene
from arcade.config.keys import Config
from arcade.names import MS
from arcade.runtime.services import Services
from arcade.screens.failure import Failure
from arcade.screens.game_over import GameOver
from arcade.screens.high_scores import HighScores
from arcade.screens.menu import Cursor, Entry, Menu
from arcade.screens.options import Options
from arcade.screens.resume import Resume
from arcade.screens.screen import ScreenContext
from arcade.screens.signing import Signing
from arcade.services.news import News, Started
from arcade.services.saved_games import SavedGame
from arcade.storage.rows import Score
from arcade.text.language import phrase


class Flow:
    def __init__(self, config: Config, services: Services) -> None:
        self._config = config
        self._services = services
        self.reconfigure()
        self._cursor = Cursor()
        self.in_place_of_menu: Callable[[], Scene] | None = None
        services.news.listeners.append(self._follow_the_game)

    def reconfigure(self) -> None:
        """The screens that are made from now on have the config's present values."""
        config, services = self._config, self._services
        self._context = ScreenContext(
            config.menu,
            config.fitted(),
            services.sound,
            services.health,
            self.home,
            config.timing.hold_ms * MS,
            config.roles(),
        )

    def first(self) -> Scene:
        """The scene at start-up: an interrupted signing, the offer of an interrupted game, or the menu."""
        if self._services.signatures.next:
            return self._signing(self.first)
        saved = self._services.saved_games.newest()
        return self._offer(saved) if saved else self.home()

    def home(self) -> Scene:
        context, services = self._context, self._services
        if services.signatures.next:  # the game that a launch began meanwhile has had no ending
            return self._signing(self.home)
        if services.seating.calls():
            from arcade.screens.night import CallUp

            return CallUp(context, services.plays, services.scores, services.seating, self.menu)
        return (self.in_place_of_menu or self.menu)()

    def menu(self) -> Scene:
        context, services = self._context, self._services
        entries = [self._entry(game) for game in services.plays.games]
        if "screen" in context.fitted and services.seating.calls():
            entries.append(Entry(phrase("Who is next?"), self.home))
        if "screen" in context.fitted and services.scores.roster():
            entries.append(Entry(phrase("Who plays?"), self._seats))
        if "screen" in context.fitted and services.wifi.welcome:
            entries.append(Entry(phrase("Wi-Fi"), self._joining))
        if "screen" in context.fitted or not entries:
            entries.append(Entry(phrase("High scores"), self._high_scores))
            if context.menu.service:
                entries.append(Entry(phrase("Service"), self._service_menu))
        self._cursor.index %= len(entries)
        return Menu(context, services.plays, services.scores, entries, self._cursor)

    def game_over(self, game: Game, over: Over, time: int, rows: list[Score]) -> Scene:
        if self._services.seating.was_a_match:
            from arcade.screens.night import MatchOver

            return MatchOver(self._context, self._services.plays, game, time)
        signatures, roles = self._services.signatures, self._context.roles
        if "screen" in self._context.fitted and roles.choose and (roles.next or roles.previous):
            signatures.invite(game, rows, len(over.scores))
        return GameOver(self._context, self._services.plays, signatures, game, over, time)

    def winners(self) -> Scene:
        from arcade.screens.winners import Winners

        return Winners(self._context, self._services.plays, self._services.scores)

    def failure(self, game: type[Game]) -> Scene:
        return Failure(self._context, self._services.plays, game)

    def _signing(self, then: Callable[[], Scene]) -> Scene:
        services = self._services
        return Signing(self._context, services.plays, services.signatures, lambda idle, was_tapped: then())

    def _offer(self, saved: SavedGame) -> Scene:
        services = self._services
        return Resume(
            self._context, services.plays, services.scores, services.saved_games, services.seating, saved
        )

    def open(self, game: type[Game]) -> Scene:
        saved = self._services.saved_games.of(game)
        return self._offer(saved) if saved else self._services.plays.new_game(game)

    def _entry(self, game: type[Game]) -> Entry:
        context, options, roles = self._context, self._services.options, self._context.roles
        can_choose = "screen" in context.fitted and roles.back and roles.choose and options.offered(game)
        set_up = partial(Options, context, options, game) if can_choose else None
        return Entry(game.title, partial(self.open, game), game, set_up, self._services.saved_games.has(game))

    def _seats(self) -> Scene:
        from arcade.screens.players import PickSeat

        return PickSeat(self._context, self._services.seating, self._services.scores.roster())

    def _joining(self) -> Scene:
        from arcade.screens.joining import Joining

        return Joining(self._context, self._services.wifi)

    def _high_scores(self) -> Scene:
        return HighScores(self._context, self._services.plays.games, self._services.scores)

    def _service_menu(self) -> Scene:
        # Few runs of the daemon ever come here, so the start does not pay for it.
        from arcade.screens.service import (
            day,
            housekeeping,
            language,
            movers,
            parts,
            reports,
            scoreboard,
            volume,
        )
        from arcade.screens.service.menu import ServiceMenu

        context, services = self._context, self._services
        return ServiceMenu(
            context,
            partial(parts.items, context, self._config),
            partial(movers.items, context, self._config, services.firing, services.button_code),
            partial(
                reports.items, context, services.plays.games, services.usage, services.prize_giver.counts
            ),
            partial(volume.items, context),
            partial(language.items, services.languages),
            partial(scoreboard.items, context, services.scoreboard, services.button_code),
            partial(day.items, context, services.scores, self.winners, services.button_code),
            partial(housekeeping.items, context, services.scores, services.switch_off, services.button_code),
        )

    def _follow_the_game(self, news: News) -> None:
        """However a game was started, the menu comes back at its entry."""
        games = self._services.plays.games
        if isinstance(news, Started) and news.game in games:
            self._cursor.index = games.index(news.game)
