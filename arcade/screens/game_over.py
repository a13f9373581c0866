"""The one ending of every game: its result stands, whoever ranked signs, and the result comes back."""

from dataclasses import replace

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Event, Hold, Now, Over, Phase, Press, Scene, Start, Timeout
from arcade.names import BUTTONS, DOUBLE_TAP, MS, SECOND
from arcade.screens.screen import Screen, ScreenContext, with_first_hint
from arcade.screens.signing import Signing
from arcade.services.plays import Plays
from arcade.services.signatures import Signatures
from arcade.text.language import say

ALL_PAGES = 15 * SECOND  # after the signing the result stands at least this long, so that all can be read


class GameOver(Screen):
    """Its phase is "fresh" until the signing, and "standing" when nobody waits to sign."""

    def __init__(
        self, context: ScreenContext, plays: Plays, signatures: Signatures, game: Game, over: Over, ended: int
    ) -> None:
        super().__init__(context)
        self.plays = plays
        self.signatures = signatures
        self.game = game
        self.ended = ended  # the game's own time as it ended
        self.shown = 0  # how long the result stood before the signing, so that its pages go on from there
        self.unattended = 0  # for how long nobody had pressed anything when the signing ended
        self.last_button: str | None = None  # of the signing, whose double tap must start no game
        self.again, self.locked = context.fitted & {*over.again}, over.locked
        # Where none of the game's own buttons for another game is fitted, green stands in.
        self.lacks_its_button = bool(over.again) and not self.again
        if self.lacks_its_button:
            self.again, self.locked = frozenset({"green"}), max(over.locked, 2 * SECOND)

    @property
    def is_idle(self) -> bool:
        return not self.signatures.next

    @property
    def can_sign_late(self) -> bool:
        """Whether yellow calls up again those who let their turn go by."""
        return self.signatures.has_passed and "yellow" in self.context.fitted and self.again != {"yellow"}

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        stay = self.context.menu.game_over_s * SECOND
        match now.phase, event:
            case _, Start() if self.signatures.next:
                return self.fresh(now)
            case _, Start():  # the menu is back `stay` after the last press, even one in the signing
                return Phase(
                    "standing", lasts=max(stay - self.unattended, min(stay, ALL_PAGES)), until_read=True
                )
            case _, Press(button) if button not in BUTTONS and (game := self.plays.launched_by(button)):
                return self.plays.new_game(game)
            case "fresh", Hold() if now.time < self.context.hold:  # it began while the game was still on
                return self.fresh(now)
            case _, Hold():
                self.signatures.give_up()
            case "fresh", Timeout():
                return self.signing(now)
            case "standing", Press(self.last_button) if self.unattended + now.time < DOUBLE_TAP:
                return None
            case "standing", Press("yellow") if self.can_sign_late:
                self.signatures.ask_again()
                return self.signing(now)
            case "standing", Press(button) if button in self.again and not self.is_locked(now):
                return self.plays.new_game(type(self.game))
            case "standing", Press():
                return Phase("standing", lasts=stay, until_read=True)
            case "standing", Timeout():
                return self.context.home()
        return None

    def is_locked(self, now: Now) -> bool:
        return now.within(self.locked - self.shown, since=0)

    def fresh(self, now: Now) -> Phase:
        left = self.context.menu.initials_after_s * SECOND - now.time
        return Phase("fresh", lasts=max(MS, left), until_read=True)

    def signing(self, now: Now) -> Scene:
        self.shown += now.time
        return Signing(self.context, self.plays, self.signatures, self.after_signing)

    def after_signing(self, last_button: str | None, ago: int) -> Scene:
        self.last_button = last_button
        self.unattended = ago if last_button else self.shown + ago
        return self

    def view(self, now: Now) -> Frame:
        shown = self.shown + now.time
        result = self.game.view(replace(now, phase="over", elapsed=shown, time=self.ended + shown))
        if now.phase == "fresh":  # the game's own hint would invite the next game
            result = result.replace(hint=say("Next: sign the top ten"))
        elif self.lacks_its_button and "green" in self.context.fitted:
            result = result.replace(hint="" if self.is_locked(now) else say("Green: play again"))
        if now.phase != "fresh" and self.can_sign_late:
            result = with_first_hint(result, say("Yellow: sign"))
        return self.warn(result)
