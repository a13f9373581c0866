"""What the screens between games have in common."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import MenuKeys
from arcade.engine.edge_queue import Edge
from arcade.names import SECOND
from arcade.services.health import Health
from arcade.services.sound import Sound
from arcade.sounds import tunes
from arcade.text.language import phrase, say

STEP = {"blue": 1, "red": -1}
NOT_KEPT = phrase("Scores are not kept!")
LOST_AT_POWER_OFF = phrase("Scores go at power-off!")


class ScreenContext(NamedTuple):
    """What every screen uses."""

    menu: MenuKeys
    fitted: frozenset[str]
    sound: Sound
    health: Health
    home: Callable[[], Scene]
    hold: int  # how long black is held to leave

    def cue(self, colour: str) -> list[str]:
        """The lamp that stands in for words and figures, on a cabinet with neither a screen nor digits."""
        return [colour] if colour in self.fitted and self.fitted.isdisjoint({"screen", "digits"}) else []


class Screen(Scene):
    held: Collection[str] = ()  # the inputs that were closed as it began

    def __init__(self, context: ScreenContext, parent: Scene | None = None) -> None:
        self.context = context
        self.parent = parent

    @property
    def is_idle(self) -> bool:
        """Whether nobody would lose anything if something remote took the cabinet."""
        return False

    def back(self) -> Scene:
        return self.parent or self.context.home()

    def sense(self, edge: Edge) -> None:
        """Hears of each raw edge, bounce and all."""

    def warn(self, frame: Frame) -> Frame:
        """The frame, with a warning if scores are not safe."""
        health = self.context.health
        if not health.store_works:
            return with_first_hint(frame, say(NOT_KEPT))
        return with_first_hint(frame, say(LOST_AT_POWER_OFF)) if health.disk_forgets else frame


def with_first_hint(frame: Frame, line: str) -> Frame:
    """The line goes above a hint of one line, or in place of the first of two."""
    return frame.replace(hint="\n".join([line, *frame.hint.splitlines()[-1:]]))


class ListScreen(Screen):
    """Blue and red move, green chooses, and yellow or idleness goes back."""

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
            case Press("blue" | "red" as button):
                self.index = (self.index + STEP[button]) % max(1, len(self.items()))
                self.context.sound.play(tunes.MOVE)
                return listing
            case Press("green"):
                self.context.sound.play(tunes.CHOOSE)
                return self.choose() or listing
            case Press("yellow"):
                self.context.sound.play(tunes.BACK)
                return self.back()
            case Timeout():
                return self.back()
        return None

    def page(self, text: Sequence[str], choose: str = "") -> Frame:
        """The list's usual frame. `choose` is what green does, as a `phrase`."""
        count = len(self.items())
        move = say("Blue/Red: {n} of {count}", n=self.index % count + 1, count=count) if count > 1 else ""
        keys = say("Green {verb}, Yellow back", verb=say(choose)) if choose else say("Yellow: back")
        return Frame(text, hint=f"{move}\n{keys}".strip())
