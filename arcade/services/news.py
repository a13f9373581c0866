"""What the services tell whoever listens, on the game's thread. A listener must not block."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from arcade.api.game import Game
from arcade.config.prizes import Prize, words_for
from arcade.storage.rows import Score

log = logging.getLogger(__name__)


class Started(NamedTuple):
    game: type[Game]


class Ended(NamedTuple):
    game: type[Game]
    scores: tuple[int, ...]  # none if the game was abandoned
    best: int | None  # the best ranked score of this game
    record: bool  # whether that is now the top of its table
    winners: tuple[int, ...] = ()  # indexes into the scores
    unranked: Mapping[str, str] = {}  # why a colour's score is in no table, as a `phrase`
    rows: tuple[Score, ...] = ()  # the scores that were stored
    people: Mapping[str, str] = {}  # who played, by colour

    @property
    def score(self) -> int | None:
        """The one number that stands for the game: its best, or None if it has no ranking or was left."""
        if self.best is not None or not (self.scores and self.game.ranking):
            return self.best
        return min(self.scores) if self.game.ranking == "lowest" else max(self.scores)


class Awarded(NamedTuple):
    """It follows `Ended`, perhaps only once the next game has begun."""

    play: Game  # the game that won them
    scores: tuple[int, ...]
    won: Mapping[int, Prize]  # by index into its scores
    trouble: str = ""  # a `phrase`, if they were not all handed out

    def winners(self) -> dict[str, list[int]]:
        """Who won each kind, by its words."""
        winners: dict[str, list[int]] = {}
        for seat, prize in self.won.items():
            winners.setdefault(words_for(prize.says), []).append(seat)
        return winners


class Failed(NamedTuple):
    """A game or a screen raised."""

    error: BaseException


class Changed:
    """The scores, the people, the seats, the night, the options, the faults or the mute changed."""


class Reconfigured(Changed):
    """The running config has taken new values."""


News = Started | Ended | Awarded | Failed | Changed


class Announcer:
    def __init__(self) -> None:
        self.listeners: list[Callable[[News], None]] = []
        self._is_held_back = False

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Nobody hears what is told within it."""
        self._is_held_back = True
        try:
            yield
        finally:
            self._is_held_back = False

    def tell(self, news: News) -> None:
        for listener in () if self._is_held_back else tuple(self.listeners):
            try:
                listener(news)
            except Exception:
                log.exception("a listener failed on %s", news)
