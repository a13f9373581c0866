"""Whoever made the top ten signs their score, best first."""

from collections.abc import Callable

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import BUTTONS, MS, SECOND
from arcade.screens.screen import STEP, Basics, Screen
from arcade.services.plays import Plays
from arcade.services.signatures import LETTERS, Signatures, Signer
from arcade.sounds import tunes
from arcade.text.language import say

BLINK = 300 * MS  # the current letter stands for two of these, and is a line for the third

Then = Callable[[str | None, int], Scene]  # the next scene, given the last tap and how long ago that was


class Signing(Screen):
    def __init__(self, basics: Basics, plays: Plays, signatures: Signatures, then: Then) -> None:
        super().__init__(basics)
        self.then = then
        self.last_tap: tuple[str, int] | None = None  # its button and time
        self.plays = plays
        self.signatures = signatures
        self.signer: Signer  # whose turn it is
        self.initials = ""
        self.cursor = 0  # the letter that blue and red change

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        if isinstance(event, Press):
            self.last_tap = event.button, now.time
        match event:
            case Start():
                return self.call_next(now)
            case Hold():
                self.signatures.give_up()
                return None
            case Timeout() | Press("black"):
                self.signatures.skip(self.signer)
                return self.call_next(now)
            case Press(button) if button not in BUTTONS and (game := self.plays.launched_by(button)):
                return self.plays.new_game(game)
            case Press("blue" | "red" as button):
                self.change_letter(STEP[button])
            case Press("green") if self.cursor == len(self.initials) - 1:
                self.signatures.write(self.signer, self.initials)
                self.signatures.finish(self.signer)
                return self.call_next(now)
            case Press("green"):
                self.cursor += 1
                self.basics.sound.play(tunes.CHOOSE)
            case Press("yellow"):
                self.cursor = max(0, self.cursor - 1)
                self.basics.sound.play(tunes.BACK)
            case _:
                return None
        return self.wait()

    def call_next(self, now: Now) -> Phase | Scene:
        self.basics.sound.play(tunes.CHOOSE)
        if not (signer := self.signatures.next):
            button, at = self.last_tap or (None, 0)
            return self.then(button, now.time - at)
        self.signer, self.initials, self.cursor = signer, self.signatures.initials_of(signer), 0
        return self.wait()

    def wait(self) -> Phase:
        return Phase("signing", lasts=self.basics.menu.initials_idle_s * SECOND)

    def change_letter(self, step: int) -> None:
        letter = LETTERS[(LETTERS.index(self.initials[self.cursor]) + step) % len(LETTERS)]
        self.initials = self.with_letter(letter)
        self.signatures.write(self.signer, self.initials)
        self.basics.sound.play(tunes.MOVE)

    def with_letter(self, letter: str) -> str:
        return self.initials[: self.cursor] + letter + self.initials[self.cursor + 1 :]

    def view(self, now: Now) -> Frame:
        row, name = self.signer.row, self.signer.name
        heading = f"{name}: {row.score}" if name else say("Top ten: {score}", score=row.score)
        letters = self.with_letter("_") if now.steps(BLINK) % 3 == 2 else self.initials
        if self.cursor and "yellow" in self.basics.fitted:
            keys = say("Green ok, Yellow back")
        else:
            keys = say("Green ok, Black skip") if "black" in self.basics.fitted else say("Green: ok")
        text = [
            Row(heading, row.player if name else "white", role="text"),
            Row(say("Your initials:"), role="text"),
            Row(letters, "yellow", role="number"),
        ]
        return Frame(text, hint=f"{say('Blue/Red: letter')}\n{keys}", lamps=[row.player] if name else [])
