"""The screens that name a game that has failed."""

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import SECOND
from arcade.screens.screen import Screen, ScreenContext
from arcade.services.plays import Plays
from arcade.text.language import say

LOCKED = SECOND  # the players are still pressing buttons as their game fails


class Failure(Screen):
    is_idle = True

    def __init__(self, context: ScreenContext, plays: Plays, game: type[Game]) -> None:
        super().__init__(context)
        self.plays = plays
        self.game = game

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        match event:
            case Start():
                return Phase("failed", lasts=self.context.menu.list_idle_s * SECOND)
            case Press(button) if game := self.plays.launched_by(button):
                return self.plays.new_game(game)
            case Press(button) if button in self.context.buttons and not now.within(LOCKED):
                return self.context.home()
            case Timeout():
                return self.context.home()
        return None

    def view(self, now: Now) -> Frame:
        text = [
            Row(say(self.game.title), "red", role="title"),
            Row(say("This game failed."), role="text"),
            Row(say("The log says why."), role="text"),
        ]
        can_leave = self.context.buttons and not now.within(LOCKED)
        return Frame(text, hint=say("Any button: menu") if can_leave else "", digits=spell("-  -"))


class Unloaded(Scene):
    """Stands where the game of `arcade run --game FILE` would, while its file cannot be played."""

    def __init__(self, file: str, reloads: bool) -> None:
        self.file = file
        self.reloads = reloads

    def view(self, now: Now) -> Frame:
        text = [Row(self.file, "red", role="title"), Row(say("It has a mistake."), role="text")]
        hint = say("Mend it and save it") if self.reloads else say("The log says why.")
        return Frame(text, hint=hint, digits=spell("-  -"))
