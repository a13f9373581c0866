"""What the lobby tells its listeners, on the game's thread. A listener must not block."""

from dataclasses import dataclass

from arcade.api.game import Game


@dataclass(frozen=True)
class Started:
    game: type[Game]


@dataclass(frozen=True)
class Ended:
    game: type[Game]
    scores: tuple[int, ...]  # none if the game was abandoned
    best: int | None  # the best ranked score of this game
    record: bool  # whether that is now the top of its table


@dataclass(frozen=True)
class Changed:
    """The scores, the options, the faults or the mute changed."""


News = Started | Ended | Changed
