"""The one ending of every game: its result stands, whoever ranked signs, and the result comes back."""

from dataclasses import replace

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.roles import label_of
from arcade.api.scene import Event, Hold, Now, Over, Phase, Press, Scene, Start, Timeout
from arcade.names import MS, SECOND
from arcade.screens.screen import Screen, ScreenContext, with_first_hint
from arcade.screens.signing import Signing
from arcade.services.plays import Plays
from arcade.services.signatures import Signatures
from arcade.text.language import say

ALL_PAGES = 15 * SECOND  # after the signing the result stands at least this long, so that all can be read
LOCKED = 2 * SECOND  # for a button that the game did not ask for, which a player may still be hammering
QUEUE = 1500 * MS  # the longest that any button is locked where nobody signs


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
        own, choose = context.fitted & {*over.again}, self.roles.choose
        self.again = dict.fromkeys(own, over.locked)  # each button for another game, and its wait
        # Only where green is a player's button and there is a menu can a game keep `choose` out.
        if over.again and choose and not (choose == "green" and own and plays.games[1:]):
            self.again.setdefault(choose, max(over.locked, 0 if "green" in over.again else LOCKED))
        if context.menu.signing == "off":
            self.again = {button: min(wait, QUEUE) for button, wait in self.again.items()}
        # The game's own hint is likely to name green, if it can, or else one of the others.
        named = {"green"} & {*over.again} or {*over.again}
        self.lacks_its_button = bool(named) and named.isdisjoint(own)

    @property
    def is_idle(self) -> bool:
        return not self.signatures.next

    @property
    def can_sign_late(self) -> bool:
        """Whether `back` calls up again those who let their turn go by."""
        return self.signatures.has_passed and bool(self.roles.back) and {*self.again} != {self.roles.back}

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        stay, buttons = self.context.menu.game_over_s * SECOND, self.context.buttons
        match now.phase, event:
            case _, Start() if self.signatures.next:
                return self.fresh(now)
            case _, Start():  # the menu is back `stay` after the last press, even one in the signing
                return Phase(
                    "standing", lasts=max(stay - self.unattended, min(stay, ALL_PAGES)), until_read=True
                )
            case _, Press(button) if button not in buttons and (game := self.plays.launched_by(button)):
                return self.plays.new_game(game)
            case "fresh", Hold() if now.time < self.context.hold:  # it began while the game was still on
                return self.fresh(now)
            case _, Hold():
                self.signatures.give_up()
            case "fresh", Timeout():
                return self.signing(now)
            case "standing", Press(self.roles.back) if self.can_sign_late:
                self.signatures.ask_again()
                return self.signing(now)
            case "standing", Press(button) if button in self.again and not self.is_locked(button, now):
                return self.plays.new_game(type(self.game))
            case "standing", Press():
                return Phase("standing", lasts=stay, until_read=True)
            case "standing", Timeout():
                return self.context.home()
        return None

    def is_locked(self, button: str, now: Now) -> bool:
        return now.within(self.again[button] - self.shown, since=0)

    def fresh(self, now: Now) -> Phase:
        left = self.context.menu.initials_after_s * SECOND - now.time
        return Phase("fresh", lasts=max(MS, left), until_read=True)

    def signing(self, now: Now) -> Scene:
        self.shown += now.time
        return Signing(self.context, self.plays, self.signatures, self.after_signing)

    def after_signing(self, idle: int, was_tapped: bool) -> Scene:
        self.unattended = idle if was_tapped else self.shown + idle
        return self

    def invitation(self, own_hint: str, now: Now) -> str:
        if not (choose := self.roles.choose):
            return self.context.how_to_start(type(self.game))
        if self.is_locked(choose, now):
            return ""
        return own_hint if label_of(choose) in own_hint else self.roles.hint("{choose}: play again")

    def view(self, now: Now) -> Frame:
        shown = self.shown + now.time
        result = self.game.view(replace(now, phase="over", elapsed=shown, time=self.ended + shown))
        if now.phase == "fresh":  # the game's own hint would invite the next game
            result = result.replace(hint=say("Next: sign the top ten"))
        elif self.lacks_its_button:
            result = result.replace(hint=self.invitation(result.hint, now))
        if now.phase != "fresh" and self.can_sign_late:
            result = with_first_hint(result, self.roles.hint("{back}: sign"))
        return self.warn(result)
