"""The game-over screen: the game's own last view, and the entry of initials."""

from dataclasses import replace
from string import ascii_uppercase, digits

from arcade.api.frame import Frame, Row
from arcade.api.game import Game
from arcade.api.scene import Event, Now, Over, Phase, Press, Scene, Start, Timeout
from arcade.names import SECOND
from arcade.screens.screen import STEP, Basics, Screen
from arcade.services.plays import Plays, is_an_achievement
from arcade.services.scores import Scores
from arcade.sounds import tunes
from arcade.storage.rows import Score

LETTERS = ascii_uppercase + digits + "-"


class GameOver(Screen):
    def __init__(
        self,
        basics: Basics,
        plays: Plays,
        scores: Scores,
        game: Game,
        over: Over,
        ended: int,
        rows: list[Score],
    ) -> None:
        super().__init__(basics)
        self.plays = plays
        self.scores = scores
        self.game = game
        self.ended = ended
        self.again, self.locked = basics.fitted & {*over.again}, over.locked
        if over.again and not self.again:  # the game's button is not fitted
            self.again, self.locked = frozenset({"green"}), max(over.locked, 2 * SECOND)
        self.solo = len(over.scores) == 1
        can_sign = basics.fitted >= {"screen", "blue", "red", "green"}
        self.unsigned = [
            r for r in rows if can_sign and is_an_achievement(type(game), r.score) and scores.place(r)
        ]
        self.initials = "A"
        self.touched = 0  # when a button was last pressed

    @property
    def is_idle(self) -> bool:
        return not self.unsigned

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        if isinstance(event, Press):
            self.touched = now.time
        menu = self.basics.menu
        standing = Phase("standing", lasts=menu.game_over_s * SECOND)
        signing = Phase("signing", lasts=menu.initials_idle_s * SECOND)
        match now.phase, event:
            case _, Start():
                return Phase("fresh", lasts=menu.initials_after_s * SECOND) if self.unsigned else standing
            case "fresh", Timeout():
                self.basics.sound.play(tunes.CHOOSE)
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
                return self.plays.new_game(type(self.game))
            case "standing", Press():
                return standing
            case "standing", Timeout():
                return self.basics.home()
        return None

    def spell(self, button: str) -> None:
        self.basics.sound.play(tunes.MOVE if button in STEP else tunes.CHOOSE)
        if button in STEP:
            letter = LETTERS[(LETTERS.index(self.initials[-1]) + STEP[button]) % len(LETTERS)]
            self.initials = self.initials[:-1] + letter
        elif len(self.initials) < 3:
            self.initials += "A"
        else:
            self.scores.sign(self.unsigned[0], self.initials)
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
