"""The built-in games, in the menu's order. They use only the names that `arcade` exports, and its tunes."""

from arcade import Game
from arcade.games.lightgame import Lightgame
from arcade.games.pinball import Pinball
from arcade.games.simon import Simon
from arcade.games.yut import Yut

GAMES: tuple[type[Game], ...] = (Simon, Lightgame, Pinball, Yut)
