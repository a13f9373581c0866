"""The built-in games, in the menu's order. They use only the names that `arcade` exports, and its tunes."""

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
# game. A new game is "off", so that no cabinet changes by itself.
GAMES: dict[type[Game], Literal["on", "extra", "off"]] = {
    Simon: "on",
    Lightgame: "on",
    Pinball: "on",
    Yut: "on",
    Moles: "extra",
    Snake: "extra",
    Quiz: "extra",
}
