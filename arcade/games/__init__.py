"""The built-in games, in the menu's order. They use only the names that `arcade` exports, and its tunes."""

from arcade import Game
from arcade.games.lightgame import Lightgame
from arcade.games.moles import Moles
from arcade.games.pinball import Pinball
from arcade.games.quiz import Quiz
from arcade.games.simon import Simon
from arcade.games.snake import Snake
from arcade.games.yut import Yut

GAMES: tuple[type[Game], ...] = (Simon, Lightgame, Pinball, Yut)
# These follow the added games and give way to one of the same name, since a cabinet may have had it first.
LATER_GAMES: tuple[type[Game], ...] = (Moles, Snake, Quiz)
