"""Service mode's two checks: a live view of the inputs, and a walk through the outputs."""

from collections import Counter

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import Config
from arcade.engine.edge_queue import Edge
from arcade.names import INPUTS, MS, SECOND
from arcade.screens.screen import Screen, ScreenContext
from arcade.screens.service.menu import Item
from arcade.screens.service.outputs import OutputWalk
from arcade.text.language import phrase, say

SHORT = dict(zip(INPUTS, "Red Grn Blu Yel Blk Lau Drn T1 T2 T3 T4 Tlt".split(), strict=True))  # noqa: SIM905


def items(context: ScreenContext, config: Config) -> list[Item]:
    return [
        Item([say("Test inputs")], phrase("go"), lambda parent: InputView(context, parent, config)),
        Item([say("Test outputs")], phrase("go"), lambda parent: OutputWalk(context, parent, config)),
    ]


class InputView(Screen):
    """Every button is under test here, so only holding black or idleness leaves."""

    def __init__(self, context: ScreenContext, parent: Scene, config: Config) -> None:
        super().__init__(context, parent)
        self.names = list(config.inputs)
        self.debounce = config.debounce()
        self.closed: set[str] = set()
        self.counts: Counter[str] = Counter()
        self.bounce: dict[str, int] = {}  # the longest
        self.bursts: dict[str, tuple[Edge, Edge]] = {}  # the first and last edges of each input's last burst
        self.last = ""  # the input that closed last

    def sense(self, edge: Edge) -> None:
        first, last = self.bursts.get(edge.name, (edge, edge))
        if edge.at - last.at >= self.debounce.of(edge.name).release:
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
        return Phase("watching", lasts=self.context.menu.list_idle_s * SECOND)

    def view(self, now: Now) -> Frame:
        now.steps(100 * MS)  # not every edge is an event
        bounce = f"{self.bounce.get(self.last, 0) / MS:.1f}"
        news = say("{name} bounce {ms} ms", name=self.last, ms=bounce) if self.last else say("* is closed")
        rows = self._grid() if {*self.names} <= SHORT.keys() else self._summary()
        return Frame(rows, hint=news + "\n" + self.leaving())

    def _grid(self) -> list[str]:
        cells = [SHORT[name] + self._state(name) for name in self.names]
        return [" ".join(cells[first : first + 3]) for first in range(0, len(cells), 3)]

    def _summary(self) -> list[str]:
        """For more switches than a screen can hold. It leads the builder through those that are left."""
        untried = [name for name in self.names if not self.counts[name]]
        closed = [name for name in self.names if name in self.closed and name != self.last]
        rows = [say("{n} of {all} pressed", n=len(self.names) - len(untried), all=len(self.names))]
        rows += [self.last + self._state(self.last)] if self.last else []
        more = f" +{len(closed) - 2}" if closed[2:] else ""
        rows += [" ".join(name + "*" for name in closed[:2]) + more] if closed else []
        rows += [say("Next: {name}", name=untried[0])] if untried else []
        return [Row(row, role="text") for row in rows]

    def _state(self, name: str) -> str:
        return f"{'*' if name in self.closed else ':'}{self.counts[name]}"
