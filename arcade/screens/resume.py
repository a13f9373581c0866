"""The offer of an interrupted game, which comes before the menu."""

from arcade.api.frame import Frame, Row, spell
from arcade.api.scene import Hold, Press, Scene
from arcade.screens.resting import Resting
from arcade.screens.screen import Basics
from arcade.services.plays import Plays
from arcade.services.saved_games import SavedGame, SavedGames
from arcade.services.scores import Scores


class Resume(Resting):
    """A launch or a hold leaves the offer standing for the next start-up."""

    def __init__(
        self, basics: Basics, plays: Plays, scores: Scores, saved_games: SavedGames, saved: SavedGame
    ) -> None:
        super().__init__(basics, plays, scores)
        self.saved_games = saved_games
        self.saved = saved

    def act(self, event: Press | Hold) -> Scene | None:
        match event:
            case Hold() if len(self.plays.games) > 1:  # on a board alone, a hold is how its game starts
                return self.basics.home()
            case Press("green" | "black" | "blue") | Hold():
                return self.plays.new_game(self.saved.game, self.saved)
            case Press("yellow" | "red"):
                self.saved_games.forget(self.saved.game)
                return self.basics.home()
        return None

    def face(self) -> Frame:
        text = [Row("Carry on?", "yellow"), self.saved.game.title]
        return Frame(text, hint="Green or Black: yes\nRed: no, forget it", digits=spell("----"))
