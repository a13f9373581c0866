"""Service mode's two checks: a live view of the inputs, and a walk through the outputs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from arcade.api.frame import INKS, SEGMENTS, Frame, Row, spell
from arcade.api.game import COLOUR_NAMES
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.engine.edge_queue import Edge
from arcade.names import COLOURS, INPUTS, MS, SECOND
from arcade.screens.screen import ListScreen, Screen, ScreenContext
from arcade.screens.service.menu import Item
from arcade.sounds import tunes
from arcade.text.language import phrase, say

LABEL_TIME = 1500 * MS
SHORT = dict(zip(INPUTS, "Red Grn Blu Yel Blk Lau Drn T1 T2 T3 T4 Tlt".split(), strict=True))  # noqa: SIM905


def items(context: ScreenContext, config: Config) -> list[Item]:
    lamps = [name for name in config.lamps if name != RELAY]
    return [
        Item([say("Test inputs")], phrase("go"), lambda parent: InputView(context, parent, config)),
        Item([say("Test outputs")], phrase("go"), lambda parent: OutputWalk(context, parent, lamps)),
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
        self.last: str | None = None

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
        if self.last:
            news = say(
                "{name} bounce {ms} ms", name=self.last, ms=f"{self.bounce.get(self.last, 0) / MS:.1f}"
            )
        else:
            news = say("* is closed")
        rows = self._grid() if {*self.names} <= SHORT.keys() else self._summary()
        return Frame(rows, hint=news + "\n" + say("Hold Black: leave"))

    def _grid(self) -> list[str]:
        cells = [SHORT[name] + self._state(name) for name in self.names]
        return [" ".join(cells[first : first + 3]) for first in range(0, len(cells), 3)]

    def _summary(self) -> list[str]:
        """For more switches than a screen can hold. It leads the builder through those that are left."""
        untried = [name for name in self.names if not self.counts[name]]
        closed = [name for name in self.names if name in self.closed and name != self.last]
        rows = [say("{n} of {all} pressed", n=len(self.names) - len(untried), all=len(self.names))]
        rows += [self.last + self._state(self.last)] if self.last else []
        rows += [" ".join(name + "*" for name in closed[:2]) + _more(closed, 2)] if closed else []
        rows += [say("Next: {name}", name=untried[0])] if untried else []
        return [Row(row, role="text") for row in rows]

    def _state(self, name: str) -> str:
        return f"{'*' if name in self.closed else ':'}{self.counts[name]}"


def _more(names: Sequence[str], shown: int) -> str:
    return f" +{len(names) - shown}" if len(names) > shown else ""


class Step(NamedTuple):
    frame: Frame
    buzzer: bool | None = None  # None is silence, and False the speaker


class OutputWalk(ListScreen):
    def __init__(self, context: ScreenContext, parent: Scene, lamps: Sequence[str]) -> None:
        super().__init__(context, parent)
        self._steps = [_lamp(name) for name in lamps]
        self._steps += [
            step for part, steps in _other_parts().items() if part in context.fitted for step in steps
        ]

    def items(self) -> list[Step]:
        return self._steps

    def choose(self) -> None:
        if self._steps and (buzzer := self._steps[self.index].buzzer) is not None:
            # A tune for a part that is not working would go to the other one, and pass the test.
            self.context.sound.play(tunes.START if self._works(buzzer) else (), buzzer)

    def view(self, now: Now) -> Frame:
        if not self._steps:
            return self.page([say("No outputs")])
        frame, buzzer = self._steps[self.index]
        if frame.picture:  # it fills the screen, so it takes turns with its label
            if now.steps(LABEL_TIME) % 2 == 0:
                return frame
            frame = Frame([say("Every pixel")])
        if buzzer is not None:
            silent = self.context.sound.why_silent() if self._works(buzzer) else say("Not working")
            frame = frame.replace(
                text=[*frame.text, *([Row(silent, "yellow", role="text")] if silent else [])]
            )
        return frame.replace(hint=self.page([], "" if buzzer is None else phrase("play")).hint)

    def _works(self, buzzer: bool) -> bool:
        return ("arduino" if buzzer else "audio") not in self.context.health.faults


def _in_words(name: str) -> str:
    """A colour in the cabinet's language. Any other name is the builder's own."""
    colours = COLOUR_NAMES | {"white": phrase("White")}
    return say(colours[name]).lower() if name in colours else name


def _lamp(name: str) -> Step:
    return Step(
        Frame(
            [Row(say("Lamp {name}", name=_in_words(name)), name if name in COLOURS else "white")],
            lamps=[name],
        )
    )


def _other_parts() -> dict[str, list[Step]]:
    places = [Frame([say("Digit {n}", n=n + 1)], digits=spell(" " * n + "8.")) for n in range(4)]
    bars = [Frame([say("Segment {name}", name=s.replace(".", "dp"))], digits=[s] * 4) for s in SEGMENTS]
    return {
        "rgb": [Step(Frame([Row(f"RGB {_in_words(colour)}", colour)], rgb=colour)) for colour in COLOURS],
        "digits": [Step(frame) for frame in (*places, *bars)],
        "oled": [Step(Frame(picture=["#" * 128] * 64))],
        "arduino": [
            Step(Frame([Row(_in_words(ink), ink) for ink in INKS[:5]])),
            Step(Frame([say("Buzzer")]), buzzer=True),
        ],
        "audio": [Step(Frame([say("Speaker")]), buzzer=False)],
    }
