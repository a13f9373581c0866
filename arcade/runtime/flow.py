"""Which screen leads to which. Each is built here, and handed only the services that it uses."""

from functools import partial

from arcade.api.game import Game
from arcade.api.scene import Over, Scene
from arcade.config.keys import Config
from arcade.runtime.services import Services
from arcade.screens.game_over import GameOver
from arcade.screens.high_scores import HighScores
from arcade.screens.menu import Cursor, Entry, Menu
from arcade.screens.options import Options
from arcade.screens.resume import Resume
from arcade.screens.screen import Basics
from arcade.services.news import News, Started
from arcade.storage.rows import Score


class Flow:
    def __init__(self, config: Config, services: Services) -> None:
        self._config = config
        self._services = services
        self._basics = Basics(config.menu, config.fitted(), services.sound, services.health, self.home)
        self._cursor = Cursor()
        services.news.listeners.append(self._follow_the_game)

    def first(self) -> Scene:
        """The scene at start-up: the offer of an interrupted game, or the menu."""
        services = self._services
        if saved := services.saved_games.newest():
            return Resume(self._basics, services.plays, services.scores, services.saved_games, saved)
        return self.home()

    def home(self) -> Scene:
        basics, services = self._basics, self._services
        entries = [self._entry(game) for game in services.plays.games]
        if "screen" in basics.fitted or not entries:
            entries.append(Entry("High scores", self._high_scores))
            if basics.menu.service:
                entries.append(Entry("Service", self._service_menu))
        return Menu(basics, services.plays, services.scores, entries, self._cursor)

    def game_over(self, game: Game, over: Over, time: int, rows: list[Score]) -> Scene:
        return GameOver(self._basics, self._services.plays, self._services.scores, game, over, time, rows)

    def _entry(self, game: type[Game]) -> Entry:
        basics, options = self._basics, self._services.options
        can_choose = basics.fitted >= {"screen", "yellow"} and options.offered(game)
        set_up = partial(Options, basics, options, game) if can_choose else None
        return Entry(game.title, partial(self._services.plays.new_game, game), game, set_up)

    def _high_scores(self) -> Scene:
        return HighScores(self._basics, self._services.plays.games, self._services.scores)

    def _service_menu(self) -> Scene:
        # Few runs of the daemon ever come here, so the start does not pay for it.
        from arcade.screens.service import housekeeping, parts, reports, volume
        from arcade.screens.service.menu import ServiceMenu

        basics, services = self._basics, self._services
        return ServiceMenu(
            basics,
            partial(parts.items, basics, self._config),
            partial(reports.items, basics, services.plays.games, services.usage),
            partial(volume.items, services.sound),
            partial(housekeeping.items, basics, services.scores, services.power),
        )

    def _follow_the_game(self, news: News) -> None:
        """However a game was started, the menu comes back at its entry."""
        games = self._services.plays.games
        if isinstance(news, Started) and news.game in games:
            self._cursor.index = games.index(news.game)
