"""Whoever made the top ten signs their score, best first."""

from collections.abc import Callable

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Hold, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import MS, SECOND
from arcade.screens.screen import Screen, ScreenContext
from arcade.services.people import Person
from arcade.services.plays import Plays
from arcade.services.signatures import LETTERS, Signatures, Signer
from arcade.sounds import tunes
from arcade.text.language import phrase, say

BLINK = 300 * MS  # the current letter stands for two of these, and is a line for the third

Then = Callable[[int, bool], Scene]  # the next scene, given how long it was idle and whether anybody tapped


class Signing(Screen):
    """A player picks their "name" where the cabinet knows some, or else dials three "letters"."""

    def __init__(self, context: ScreenContext, plays: Plays, signatures: Signatures, then: Then) -> None:
        super().__init__(context)
        self.plays = plays
        self.signatures = signatures
        self.then = then
        self.black_skips = "black" in context.fitted and "black" not in self.roles
        self.last_tap: int | None = None
        self.signer: Signer  # whose turn it is
        self.roster: list[Person] = []
        self.person: Person | None = None  # the name on the screen, or None for "My initials"
        self.initials = ""
        self.cursor = 0  # the letter that is being changed

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        buttons = self.context.buttons
        if isinstance(event, Press):
            self.last_tap = now.time
        match now.phase, event:
            case _, Start():
                return self.call_next(now)
            case _, Hold():
                self.signatures.give_up()
            case _, Press(button) if button not in buttons and (game := self.plays.launched_by(button)):
                return self.plays.new_game(game)
            case _ if self.signer is not self.signatures.next:  # a phone has claimed the score meanwhile
                return self.call_next(now)
            case _, Timeout() | Press("black") if self.black_skips or event == Timeout():
                self.signatures.skip(self.signer)
                return self.call_next(now)
            case "name", Press(button) if step := self.context.step(button):
                choices = [None, *self.roster]
                self.person = choices[(choices.index(self.person) + step) % len(choices)]
                self.context.sound.play(tunes.MOVE)
                return self.wait("name")
            case "name", Press(self.roles.choose) if self.person:
                self.signatures.give(self.signer, self.person)
                return self.call_next(now)
            case "name", Press(self.roles.choose):
                now.drop_double_tap()
                self.context.sound.play(tunes.CHOOSE)
                return self.wait("letters")
            case "letters", Press(button) if step := self.context.step(button):
                self.change_letter(step)
                return self.wait("letters")
            case "letters", Press(self.roles.choose) if self.cursor == len(self.initials) - 1:
                self.signatures.accept(self.signer, self.initials)
                return self.call_next(now)
            case "letters", Press(self.roles.choose):
                self.context.sound.play(tunes.CHOOSE)
                self.cursor += 1
                return self.wait("letters")
            case "letters", Press(self.roles.back) if self.cursor:
                self.context.sound.play(tunes.BACK)
                self.cursor -= 1
                return self.wait("letters")
            case "letters", Press(self.roles.back):
                self.context.sound.play(tunes.BACK)
                return self.first_question()
        return None

    def call_next(self, now: Now) -> Phase | Scene:
        self.context.sound.play(tunes.CHOOSE)
        if not (signer := self.signatures.next):
            return self.then(now.time - (self.last_tap or 0), self.last_tap is not None)
        now.drop_double_tap()
        self.signer, self.initials, self.cursor = signer, self.signatures.initials_of(signer), 0
        # No name is offered first, so that a hasty tap never gives a score to somebody else.
        self.roster, self.person = self.signatures.roster(), None
        return self.first_question()

    def first_question(self) -> Phase:
        return self.wait("name" if self.roster else "letters")

    def wait(self, phase: str) -> Phase:
        return Phase(phase, lasts=self.context.menu.initials_idle_s * SECOND)

    def change_letter(self, step: int) -> None:
        letter = LETTERS[(LETTERS.index(self.initials[self.cursor]) + step) % len(LETTERS)]
        self.initials = self.with_letter(letter)
        self.signatures.write(self.signer, self.initials)
        self.context.sound.play(tunes.MOVE)

    def with_letter(self, letter: str) -> str:
        return self.initials[: self.cursor] + letter + self.initials[self.cursor + 1 :]

    def view(self, now: Now) -> Frame:
        row, name = self.signer.row, self.signer.name
        heading = f"{name}: {row.score}" if name else say("Top-ten score: {score}", score=row.score)
        if now.phase == "name":
            question, change = say("Who are you?"), self.moving(say("name"))
            answer = Row(self.person.name if self.person else say("My initials"), "yellow", role="title")
        else:
            question, change = say("Your initials:"), self.moving(say("letter"))
            letters = self.with_letter("_") if now.steps(BLINK) % 3 == 2 else self.initials
            answer = Row(letters, "yellow", role="number")
        text = [
            Row(heading, row.player if name else "white", role="text"),
            Row(question, role="text"),
            answer,
        ]
        short = [Row(f"{name or ''} {row.score}  {answer}", role="text")]
        hint = f"{change}\n{self.other_buttons()}"
        return Frame(text, hint=hint, short=short, lamps=[row.player] if name else [])

    def other_buttons(self) -> str:
        if self.cursor and self.roles.back:
            return self.choosing(phrase("ok"))
        hint = self.roles.hint
        return hint("{choose} ok, Black skip") if self.black_skips else hint("{choose}: ok")
