"""The cabinet at rest: an attract show, and then the dark."""

from arcade.api.frame import Frame, spell
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND
from arcade.screens.high_scores import score_pages
from arcade.screens.screen import Basics, Screen
from arcade.services.plays import Plays
from arcade.services.scores import Scores

PAGE = 4 * SECOND


class Resting(Screen):
    """A screen that can wait for days. Once it rests, a press only wakes it, unless it launches a game."""

    def __init__(self, basics: Basics, plays: Plays, scores: Scores) -> None:
        super().__init__(basics)
        self.plays = plays
        self.scores = scores

    def act(self, event: Press | Hold) -> Scene | None:
        return None

    def face(self) -> Frame:
        """What it shows while it is awake."""
        return Frame()

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        menu = self.basics.menu
        launches = {game.launcher: game for game in self.plays.games}
        awake = Phase("awake", lasts=min(menu.attract_s, menu.dark_s) * SECOND)
        match now.phase, event:
            case _, Start():
                return awake if self.face() != Frame() else Phase("awake")  # a dark board has no show
            case _, Press(button) if button in launches:
                return self.plays.new_game(launches[button])
            case "awake", Press() | Hold():
                return self.act(event) or self.handle(Start(), now)
            case _, Press() | Hold():
                return awake
            case "awake", Timeout() if menu.dark_s > menu.attract_s:
                return Phase("attract", lasts=(menu.dark_s - menu.attract_s) * SECOND)
            case _, Timeout():
                return Phase("dark")
        return None

    def view(self, now: Now) -> Frame:
        if now.phase == "awake":
            return self.face()
        return self.attract(now) if now.phase == "attract" else Frame()

    def attract(self, now: Now) -> Frame:
        pages = [
            page for game in self.plays.games for page in [[game.title], *score_pages(self.scores, game, 1)]
        ]
        step = now.steps(SECOND) % 4
        return Frame(
            pages[now.steps(PAGE) % len(pages)] if pages else [],
            hint="Press any button" if "green" in self.basics.fitted else self.face().hint,
            lamps=[COLOURS[step]],
            digits=spell(" " * step + "-"),
        )
