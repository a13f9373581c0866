"""The prize-giving, once the owner has closed the day."""

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND
from arcade.screens.high_scores import winners_pages
from arcade.screens.screen import Screen, ScreenContext
from arcade.services.plays import Plays
from arcade.services.scores import Scores
from arcade.sounds import tunes
from arcade.text.language import say

PAGE = 6 * SECOND


class Winners(Screen):
    """Each table's best, round and round until somebody presses or it is time to go dark."""

    is_idle = True

    def __init__(self, context: ScreenContext, plays: Plays, scores: Scores) -> None:
        super().__init__(context)
        self.plays = plays
        self.scores = scores
        self.index = 0

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        match event:
            case Start():
                self.context.sound.play(tunes.VICTORY)
            case Press(button) if game := self.plays.launched_by(button):
                return self.plays.new_game(game)
            case Timeout() if self.pages() and now.time < self.context.menu.dark_s * SECOND:
                self.index += 1
            case Timeout() | Press() | Hold():
                return self.back()
            case _:
                return None
        return Phase("winners", lasts=PAGE, until_read=True)

    def pages(self) -> list[list[Row]]:
        """Afresh, since the owner may hide a name or carry the day on."""
        return [page for game in self.plays.games for page in winners_pages(self.scores, game)]

    def view(self, now: Now) -> Frame:
        pages = self.pages()
        text = pages[self.index % len(pages)] if pages else []
        return Frame(text, hint=say("Press any button"), lamps=[COLOURS[now.steps(SECOND) % len(COLOURS)]])
