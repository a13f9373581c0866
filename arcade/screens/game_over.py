"""The game-over screen: the game's own last view, and the entry of initials."""

from dataclasses import replace
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Event, Now, Over, Phase, Press, Scene, Start, Timeout
from arcade.names import SECOND
from arcade.screens.news import Changed
from arcade.screens.screen import STEP, Screen
from arcade.sounds import tunes
from arcade.storage.database import Score

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby

LETTERS = ascii_uppercase + digits + "-"


class GameOver(Screen):
    def __init__(self, lobby: "Lobby", game: Game, over: Over, ended: int, rows: list[Score]) -> None:
        super().__init__(lobby)
        self.game = game
        self.ended = ended
        self.again, self.locked = lobby.fitted & {*over.again}, over.locked
        if over.again and not self.again:  # the game's button is not fitted
            self.again, self.locked = frozenset({"green"}), max(over.locked, 2 * SECOND)
        self.solo = len(over.scores) == 1
        can_sign = lobby.fitted >= {"screen", "blue", "red", "green"}
        self.unsigned = [r for r in rows if can_sign and r.score and r in lobby.store.top(r.game, r.rules)]
        self.initials = "A"
        self.touched = 0  # when a button was last pressed

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        if isinstance(event, Press):
            self.touched = now.time
        menu = self.lobby.config.menu
        standing = Phase("standing", lasts=menu.game_over_s * SECOND)
        signing = Phase("signing", lasts=menu.initials_idle_s * SECOND)
        match now.phase, event:
            case _, Start():
                return Phase("fresh", lasts=menu.initials_after_s * SECOND) if self.unsigned else standing
            case "fresh", Timeout():
                self.lobby.play(tunes.CHOOSE)
                return signing
            case "signing", Press("blue" | "red" | "green" as button):
                self.spell(button)
                return signing if self.unsigned else standing
            case "signing", Press("yellow"):
                self.initials = self.initials[:-1] or self.initials
                return signing
            case "signing", Timeout():
                self.unsigned = []
                return Phase(
                    "standing", lasts=max(SECOND, self.touched + menu.game_over_s * SECOND - now.time)
                )
            case _, Press(button) if button in self.again and now.time >= self.locked:
                return self.lobby.new_game(type(self.game))
            case "standing", Press():
                return standing
            case "standing", Timeout():
                return self.lobby.home()
        return None

    def spell(self, button: str) -> None:
        self.lobby.play(tunes.MOVE if button in STEP else tunes.CHOOSE)
        if button in STEP:
            letter = LETTERS[(LETTERS.index(self.initials[-1]) + STEP[button]) % len(LETTERS)]
            self.initials = self.initials[:-1] + letter
        elif len(self.initials) < 3:
            self.initials += "A"
        else:
            self.lobby.store.sign(self.unsigned[0], self.initials)
            self.lobby.tell(Changed())
            self.unsigned, self.initials = self.unsigned[1:], "A"

    def view(self, now: Now) -> Frame:
        if now.phase == "signing":
            row = self.unsigned[0]
            heading = Row(f"{'Top ten' if self.solo else row.player.title()}: {row.score}", row.player)
            text = [heading, Row(self.initials.ljust(3, "_"), "yellow")]
            return Frame(
                text, hint="Blue/Red: letter\nGreen ok, Yellow back", lamps=[] if self.solo else [row.player]
            )
        return self.warn(
            self.game.view(replace(now, phase="over", elapsed=now.time, time=self.ended + now.time))
        )
