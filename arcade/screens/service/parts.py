"""Service mode's two checks: a live view of the inputs, and a walk through the outputs."""

from collections import Counter
from typing import NamedTuple

from arcade.api.frame import INKS, SEGMENTS, Frame, Row, spell
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import Config
from arcade.engine.edge_queue import Edge
from arcade.names import COLOURS, INPUTS, MS, SECOND, Debounce
from arcade.screens.screen import Basics, ListScreen, Screen
from arcade.screens.service.menu import Item
from arcade.sounds import tunes

SHORT = dict(zip(INPUTS, "Red Grn Blu Yel Blk Lau Drn T1 T2 T3 T4 Tlt".split(), strict=True))  # noqa: SIM905


def items(basics: Basics, config: Config) -> list[Item]:
    return [
        Item(["Test inputs"], "go", lambda parent: InputView(basics, parent, config.debounce())),
        Item(["Test outputs"], "go", lambda parent: OutputWalk(basics, parent)),
    ]


class InputView(Screen):
    """Every button is under test here, so only holding black or idleness leaves."""

    def __init__(self, basics: Basics, parent: Scene, debounce: Debounce) -> None:
        super().__init__(basics, parent)
        self.debounce = debounce
        self.closed: set[str] = set()
        self.counts: Counter[str] = Counter()
        self.bounce: dict[str, int] = {}  # the longest
        self.bursts: dict[str, tuple[Edge, Edge]] = {}  # the first and last edges of each input's last burst
        self.last: str | None = None

    def sense(self, edge: Edge) -> None:
        first, last = self.bursts.get(edge.name, (edge, edge))
        if edge.at - last.at >= self.debounce.release:
            first = edge
        self.bursts[edge.name] = first, edge
        if edge.closed == first.closed:  # so a short strike with clean edges has no bounce
            self.bounce[edge.name] = max(self.bounce.get(edge.name, 0), edge.at - first.at)
        (self.closed.add if edge.closed else self.closed.discard)(edge.name)
        self.last = edge.name if edge.closed else self.last

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        match event:
            case Start():
                self.closed = set(self.held)
            case Press(button):
                self.counts[button] += 1
            case Timeout():
                return self.back()
            case _:
                return None
        return Phase("watching", lasts=self.basics.menu.list_idle_s * SECOND)

    def view(self, now: Now) -> Frame:
        now.steps(100 * MS)  # not every edge is an event
        names = [name for name in INPUTS if name in self.basics.fitted]
        cells = [f"{SHORT[name]}{'*' if name in self.closed else ':'}{self.counts[name]}" for name in names]
        last = (
            f"{self.last} bounce {self.bounce.get(self.last, 0) / MS:.1f} ms" if self.last else "* is closed"
        )
        rows = [" ".join(cells[first : first + 3]) for first in range(0, len(cells), 3)]
        return Frame(rows, hint=f"{last}\nHold Black: leave")


class Step(NamedTuple):
    frame: Frame
    buzzer: bool | None = None  # None is silence, and False the speaker


class OutputWalk(ListScreen):
    def items(self) -> list[Step]:
        steps = {
            "lamps": [Step(Frame([Row(f"Lamp {c}", c)], lamps=[c])) for c in COLOURS],
            "rgb": [Step(Frame([Row(f"RGB {c}", c)], rgb=c)) for c in COLOURS],
            "digits": [
                *(Step(Frame([f"Digit {n + 1}"], digits=spell(" " * n + "8."))) for n in range(4)),
                *(Step(Frame(["Segment " + s.replace(".", "dp")], digits=[s] * 4)) for s in SEGMENTS),
            ],
            "oled": [Step(Frame(picture=["#" * 128] * 64))],
            "arduino": [
                Step(Frame([Row(ink, ink) for ink in INKS[:5]])),
                Step(Frame(["Buzzer"]), buzzer=True),
            ],
            "audio": [Step(Frame(["Speaker"]), buzzer=False)],
        }
        return [step for part in steps if part in self.basics.fitted for step in steps[part]]

    def choose(self) -> None:
        if (buzzer := self.items()[self.index].buzzer) is not None:
            # A tune for a part that is not working would go to the other one, and pass the test.
            working = ("arduino" if buzzer else "audio") not in self.basics.health.faults
            self.basics.sound.play(tunes.START if working else (), buzzer)

    def view(self, now: Now) -> Frame:
        frame, buzzer = self.items()[self.index]
        if frame.picture:
            return frame
        return frame.replace(hint=self.page([], "" if buzzer is None else "play").hint)
