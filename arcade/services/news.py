"""What the services tell whoever listens, on the game's thread. A listener must not block."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from arcade.api.game import Game

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Started:
    game: type[Game]


@dataclass(frozen=True)
class Ended:
    game: type[Game]
    scores: tuple[int, ...]  # none if the game was abandoned
    best: int | None  # the best ranked score of this game
    record: bool  # whether that is now the top of its table
    winners: tuple[int, ...] = ()  # indexes into the scores


@dataclass(frozen=True)
class Failed:
    """A game or a screen raised."""

    error: BaseException


@dataclass(frozen=True)
class Changed:
    """The scores, the people, the seats, the night, the options, the faults or the mute changed."""


News = Started | Ended | Failed | Changed


class Announcer:
    def __init__(self) -> None:
        self.listeners: list[Callable[[News], None]] = []

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            try:
                listener(news)
            except Exception:
                log.exception("a listener failed on %s", news)
