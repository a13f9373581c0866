"""Starts games, and keeps their results."""

import logging
from random import Random

from arcade.api.game import Game, Host
from arcade.api.scene import Over
from arcade.services.news import Announcer, Ended, Started
from arcade.services.options import GameOptions
from arcade.services.saved_games import SavedGame, SavedGames
from arcade.services.scores import Scores, table_key
from arcade.services.sound import Sound
from arcade.storage.database import Score

log = logging.getLogger(__name__)


class Plays:
    def __init__(
        self,
        games: list[type[Game]],
        options: GameOptions,
        scores: Scores,
        saved_games: SavedGames,
        sound: Sound,
        news: Announcer,
        seeds: Random,
    ) -> None:
        self.games = games  # those that this cabinet can play, in the menu's order
        self._options = options
        self._scores = scores
        self._saved_games = saved_games
        self._sound = sound
        self._news = news
        self._seeds = seeds

    def new_game(self, game: type[Game], saved: SavedGame | None = None) -> Game:
        options = self._options.values(game) | (saved.options if saved else {})
        host = Host(
            options,
            self._seeds.getrandbits(32),
            best=self._scores.best(table_key(game, options)),
            saved=saved and saved.facts,
            on_play=lambda notes: self._sound.play(notes, game.buzzer),
            on_save=lambda facts: self._saved_games.save(game, options, facts),
        )
        play = game(host)
        if getattr(play, "host", None) is not host:
            raise TypeError(f"{game.__name__}.__init__ must call super().__init__(host)")
        return play

    def began(self, play: Game) -> None:
        self._news.tell(Started(type(play)))

    def ended(self, play: Game, how: str, over: Over | None) -> list[Score]:
        """Returns the scores that were stored."""
        game, rows = type(play), []
        if over:
            log.info("%s ended with %s", game.name, list(over.scores))
            rows = self._scores.keep(game, table_key(game, play.host.options), over)
        else:
            self._sound.play((), game.buzzer)
        if how in ("over", "left"):
            self._saved_games.forget(game)
        best = min(rows, key=lambda row: row.rank_key, default=None)
        record = bool(best and best.score and self._scores.place(best) == 1)
        self._news.tell(Ended(game, tuple(over.scores if over else ()), best.score if best else None, record))
        return rows
