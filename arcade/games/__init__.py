"""The built-in games, in the menu's order. They use only the names that `arcade` exports, and its tunes."""

from collections.abc import Iterable
from importlib import import_module
from typing import Literal

from arcade import Game
from arcade.games.lightgame import Lightgame
from arcade.games.moles import Moles
from arcade.games.pinball import Pinball
from arcade.games.quiz import Quiz
from arcade.games.simon import Simon
from arcade.games.snake import Snake
from arcade.games.yut import Yut

# Whether each is on when the config does not name it. An "extra" is, unless the cabinet was built for one
# game.
GAMES: dict[type[Game], Literal["on", "extra"]] = {
    Simon: "on",
    Lightgame: "on",
    Pinball: "on",
    Yut: "on",
    Moles: "extra",
    Snake: "extra",
    Quiz: "extra",
}
# These are off, and not even imported, until the config has their table.
FAIR = ("throws", "goals", "wire", "cyclone", "buzzers")


def fair_games(names: Iterable[str] = FAIR) -> list[type[Game]]:
    return [getattr(import_module(f"arcade.games.fair.{name}"), name.title()) for name in names]


def is_fair(game: type[Game]) -> bool:
    return game.__module__.startswith("arcade.games.fair.")
