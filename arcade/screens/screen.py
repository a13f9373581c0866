"""What the screens between games have in common."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.roles import Roles, label_of
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import MenuKeys
from arcade.engine.edge_queue import Edge
from arcade.names import BUTTONS, SECOND
from arcade.services.health import Health
from arcade.services.sound import Sound
from arcade.sounds import tunes
from arcade.text.language import phrase, say

NOT_KEPT = phrase("Scores are not kept!")
REBOOT = phrase("Switch me off and on")
LOST_AT_POWER_OFF = phrase("Scores go at power-off!")


class ScreenContext(NamedTuple):
    """What every screen uses."""

    menu: MenuKeys
    fitted: frozenset[str]
    sound: Sound
    health: Health
    home: Callable[[], Scene]
    hold: int  # how long black is held to leave
    roles: Roles

    @property
    def buttons(self) -> frozenset[str]:
        """The inputs that a hand presses, and not a ball."""
        return self.fitted.intersection((*BUTTONS, *self.roles))

    def chooses(self, button: str) -> bool:
        """Where a game is started, black chooses too, unless it has another role."""
        return button == self.roles.choose or (button == "black" and button not in self.roles)

    def step(self, button: str) -> int:
        """How far a button moves along a list."""
        return {self.roles.next: 1, self.roles.previous: -1}.get(button, 0)

    def how_to_start(self, game: type[Game] | None) -> str:
        launcher = game.launcher if game and game.launcher in self.fitted else None
        roles = Roles(self.roles.choose or launcher or "")
        if roles.choose == "start":
            return roles.hint("Press {choose}")
        return roles.hint("{choose}: start") or say("No button starts this")

    def cue(self, colour: str) -> list[str]:
        """The lamp that stands in for words and figures, on a cabinet with neither a screen nor digits."""
        return [colour] if colour in self.fitted and self.fitted.isdisjoint({"screen", "digits"}) else []


class Screen(Scene):
    held: Collection[str] = ()  # the inputs that were closed as it began

    def __init__(self, context: ScreenContext, parent: Scene | None = None) -> None:
        self.context = context
        self.roles = context.roles
        self.parent = parent

    @property
    def is_idle(self) -> bool:
        """Whether nobody would lose anything if something remote took the cabinet."""
        return False

    def back(self) -> Scene:
        return self.parent or self.context.home()

    def sense(self, edge: Edge) -> None:
        """Hears of each raw edge, bounce and all."""

    def moving(self, what: str) -> str:
        """A hint that names whichever of `next` and `previous` there are."""
        buttons = "/".join(label_of(name) for name in (self.roles.next, self.roles.previous) if name)
        return buttons and f"{buttons}: {what}"

    def choosing(self, verb: str) -> str:
        """A hint that says how to go back, and that `choose` does `verb`, if that `phrase` is given."""
        hint = self.roles.hint
        if verb and self.roles.choose:
            both = hint("{choose} {verb}, {back} back", verb=say(verb))
            return both or f"{label_of(self.roles.choose)}: {say(verb)}"
        return hint("{back}: back") or self.leaving()

    def leaving(self) -> str:
        return say("Hold Black: leave") if "black" in self.context.fitted else say("Wait to go back")

    def warn(self, frame: Frame) -> Frame:
        """The frame, with a warning if scores are not safe, or if new parts await a reboot."""
        health = self.context.health
        if not health.store_works:
            return with_first_hint(frame, say(NOT_KEPT))
        if health.needs_reboot:
            return with_first_hint(frame, say(REBOOT))
        return with_first_hint(frame, say(LOST_AT_POWER_OFF)) if health.disk_forgets else frame


def with_first_hint(frame: Frame, line: str) -> Frame:
    """The line goes above a hint of one line, or in place of the first of two."""
    return frame.replace(hint="\n".join([line, *frame.hint.splitlines()[-1:]]))


class ListScreen(Screen):
    """Each of the four roles does what it says, and idleness goes back too."""

    index = 0

    def items(self) -> Sequence[object]:
        return ()

    def choose(self) -> Scene | None:
        return None

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        listing = Phase("list", lasts=self.context.menu.list_idle_s * SECOND)
        match event:
            case Start():
                return listing
            case Press(button) if step := self.context.step(button):
                self.index = (self.index + step) % max(1, len(self.items()))
                self.context.sound.play(tunes.MOVE)
                return listing
            case Press(self.roles.choose):
                self.context.sound.play(tunes.CHOOSE)
                return self.choose() or listing
            case Press(self.roles.back):
                self.context.sound.play(tunes.BACK)
                return self.back()
            case Timeout():
                return self.back()
        return None

    def page(self, text: Sequence[str], choose: str = "") -> Frame:
        """The list's usual frame. `choose` is what that button does, as a `phrase`."""
        count = len(self.items())
        move = self.moving(say("{n} of {count}", n=self.index % count + 1, count=count)) if count > 1 else ""
        return Frame(text, hint=f"{move}\n{self.choosing(choose)}".strip())
