"""The cabinet at rest: an attract show, and then the dark."""

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND
from arcade.screens.high_scores import score_pages
from arcade.screens.screen import Screen, ScreenContext
from arcade.services.plays import Plays
from arcade.services.scores import Scores
from arcade.text.language import say

PAGE = 4 * SECOND


class Resting(Screen):
    """A screen that can wait for days. Once it rests, a press only wakes it, unless it launches a game."""

    def __init__(self, context: ScreenContext, plays: Plays, scores: Scores) -> None:
        super().__init__(context)
        self.plays = plays
        self.scores = scores

    def act(self, event: Press | Hold) -> Scene | None:
        return None

    def launch(self, game: type[Game]) -> Scene:
        return self.plays.new_game(game)

    def rest(self) -> None:
        """Hears that nobody has pressed anything for a while."""

    def face(self) -> Frame:
        """What it shows while it is awake."""
        return Frame()

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        menu = self.context.menu
        awake = Phase("awake", lasts=min(menu.attract_s, menu.dark_s) * SECOND)
        match now.phase, event:
            case _, Start():
                has_show = self.face() != Frame() or "pixels" in self.context.fitted  # a dark board has none
                return awake if has_show else Phase("awake")
            case _, Press(button) if game := self.plays.launched_by(button):
                return self.launch(game)
            case "awake", Press() | Hold():
                return self.act(event) or self.handle(Start(), now)
            case _, Press() | Hold():
                now.drop_double_tap()
                return awake
            case _, Timeout():
                self.rest()
                if now.phase == "awake" and menu.dark_s > menu.attract_s:
                    return Phase("attract", lasts=(menu.dark_s - menu.attract_s) * SECOND)
                return Phase("dark")
        return None

    def view(self, now: Now) -> Frame:
        if now.phase == "awake":
            return self.face()
        return self.attract(now) if now.phase == "attract" else Frame()

    def attract(self, now: Now) -> Frame:
        pages: list[list[Row]] = []
        for game in self.plays.games:
            pages += [[Row(say(game.title), role="title")], *score_pages(self.scores, game, 1)]
        step, options = now.steps(SECOND) % 4, self.plays.options.values
        shows = [lamp for game in self.plays.games for lamp in game.attract_lamps_for(options(game), now)]
        return Frame(
            pages[now.steps(PAGE) % len(pages)] if pages else [],
            hint=say("Press any button") if self.roles.choose else self.face().hint,
            lamps=[COLOURS[step], *shows],
            digits=spell(" " * step + "-"),
        )
