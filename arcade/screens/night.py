"""The cabinet's part in a party night or a lesson: it calls the players up, and shows their result."""

from collections.abc import Callable
from dataclasses import replace

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.roles import COLOUR_NAMES
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import SECOND
from arcade.screens.resting import Resting
from arcade.screens.screen import Screen, ScreenContext
from arcade.services.night import Call
from arcade.services.plays import Plays
from arcade.services.scores import Scores
from arcade.services.seating import Seating
from arcade.sounds import tunes
from arcade.text.language import say

LOCKED = 2 * SECOND  # whoever is still hammering a button should see their result
RESULT = 20 * SECOND


class CallUp(Resting):
    """It stands in for the menu while somebody has yet to play. No other screen starts a match."""

    is_idle = True

    def __init__(
        self,
        context: ScreenContext,
        plays: Plays,
        scores: Scores,
        seating: Seating,
        menu: Callable[[], Scene],
    ) -> None:
        super().__init__(context, plays, scores)
        self.seating = seating
        self.menu = menu
        self.shown: Call | None = None  # a phone may change who is next at any moment

    def launch(self, game: type[Game]) -> Scene:
        is_called = self.shown and self.shown.stage.name == game.name
        return self.plays.new_game(game, call=self.shown if is_called else None)

    def act(self, event: Press | Hold) -> Scene | None:
        call = self.next_call()
        match event:
            case Press() if call != self.shown:
                return None
            case Press(button) if call and self.context.chooses(button):
                return self.plays.new_game(self.seating.nights.games[call.stage.name], call=call)
            case Press(self.roles.back) if call and "screen" in self.context.fitted:
                from arcade.screens.players import Missing

                self.context.sound.play(tunes.CHOOSE)
                return Missing(self.context, self.seating, call.people)
            case Press() if call:
                return None
        return self.menu()

    def next_call(self) -> Call | None:
        return next(iter(self.seating.calls()), None)

    def face(self) -> Frame:
        self.shown = call = self.next_call()
        if not call:
            return Frame([Row(say("Everybody has played"), role="text")], hint=say("Press any button"))
        game = self.seating.nights.games[call.stage.name]
        names = self.seating.names_of(call.people) | dict.fromkeys(call.volunteers, say("Volunteer"))
        rows = [Row(say("Next: {game}", game=say(game.title)), "yellow", role="text")]
        rows += [Row(f"{names.get(c, '?')}  {say(COLOUR_NAMES[c])}", c, role="table") for c in call.colours]
        hint = self.roles.hint("{choose} go, {back} missing") or self.context.how_to_start(game)
        return self.warn(Frame(rows, hint=hint, lamps=call.colours))

    def attract(self, now: Now) -> Frame:
        return self.face().replace(hint=say("Press any button"))


class MatchOver(Screen):
    """There is nothing to sign, and no "again": the next game is somebody else's."""

    def __init__(self, context: ScreenContext, plays: Plays, game: Game, ended: int) -> None:
        super().__init__(context)
        self.plays = plays
        self.game = game
        self.ended = ended

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        match event:
            case Start():
                return Phase("standing", lasts=RESULT, until_read=True)
            case Press(button) if game := self.plays.launched_by(button):
                return self.plays.new_game(game)
            case Press(button) if self.context.chooses(button) and now.time >= LOCKED:
                return self.back()
            case Timeout():
                return self.back()
        return None

    def view(self, now: Now) -> Frame:
        last = self.game.view(replace(now, phase="over", elapsed=now.time, time=self.ended + now.time))
        hint = "" if now.within(LOCKED) else self.roles.hint("{choose}: who is next?")
        return self.warn(last.replace(hint=hint))
