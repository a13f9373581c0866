"""Hears which sensor a builder has tripped, on a named input or a spare pin. It drives no pin."""

from collections import Counter
from contextlib import suppress
from typing import Any

from arcade.api.frame import Frame
from arcade.api.roles import label_of
from arcade.api.scene import Event, Now, Phase, Scene, Start, Timeout
from arcade.config.file import switched
from arcade.config.keys import Config
from arcade.config.kinds import kinds
from arcade.config.parts import InputWiring
from arcade.config.pins import Pin
from arcade.config.tables import OFF
from arcade.kit.header import is_normally_closed
from arcade.names import MS, Problems, UserError
from arcade.runtime.computer import Computer, claims
from arcade.runtime.door import Controls
from arcade.web.settings.lacking import free_pins
from arcade.web.settings.live_test import Trying

SETTLE = 30 * MS  # six time constants of a 50k pull into a button's 100 nF


def spare_pins(config: Config, computer: Computer) -> list[int]:
    """The kernel's are not spare. Nor is that of a servo which is switched off: even a pull may move it."""
    barred = {*claims(computer)} if computer.is_pi() else set()
    for name, kind in kinds().items():
        if kind.entry and isinstance(table := config.tables.get(name), dict):
            with suppress(UserError):
                part = kind.read(switched(table | {OFF: False}, name, Problems()), name)
                barred |= {pin.gpio for pin in part.pins().values()}
    return [gpio for gpio in free_pins(config) if gpio not in barred]


class SensorSearch(Trying):
    """A sensor's rest is how it has mostly been, so a hand or a ball that was on it at first does no harm."""

    def __init__(self, controls: Controls, spare: list[int]) -> None:
        super().__init__(controls)
        self._noise = controls.config.timing.debounce().noise
        self._trips: Counter[str] = Counter()
        self._closed_for: Counter[str] = (
            Counter()
        )  # the looks that found each closed, less those that did not
        self._left_at: dict[str, int] = {}  # when each that is away from its rest left it
        self._spares = controls.listen(spare, self._on_edge)
        self._sources = dict(controls.config.inputs)
        self._sources |= {
            name: InputWiring(pin) for g in spare if (name := str(pin := Pin(g, False))) in self._spares
        }
        controls.watchers.append(self._let_go)
        controls.edge_watchers.append(self._on_edge)

    def report(self) -> dict[str, Any]:
        for name in {*self._left_at} - {"black"}:  # whoever holds that is leaving
            self._count(name, self._controls.clock())
        return super().report() | {"sensors": [self._about(*each) for each in self._sources.items()]}

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        if event == Start():
            return Phase("settling", lasts=SETTLE)
        for name in self._sources if event == Timeout() else ():
            self._closed_for[name] += 1 if self._is_closed(name) else -1
        return super().handle(event, now)

    def _about(self, name: str, part: InputWiring) -> dict[str, Any]:
        """`turned` is the wiring that it needs if it opens when it is tripped."""
        source, turned = part.source, None
        if isinstance(source, Pin) and self._closed_for[name] > 0:
            other = source._replace(active_high=not source.active_high, own_pull=source.pull)
            other = (
                other if is_normally_closed(other) or source.pull == "none" else other._replace(own_pull=None)
            )
            turned = Config.inputs.spell(part._replace(source=other))
        return {
            "id": name,
            "label": "" if name in self._spares else label_of(name),
            "place": str(source),
            "trips": self._trips[name],
            "wiring": Config.inputs.spell(part),
            "turned": turned,
        }

    def _is_closed(self, name: str) -> bool:
        return self._spares[name].is_closed() if name in self._spares else self._controls.is_closed(name)

    def _on_edge(self, at: int, name: str, closed: bool, ignored: bool = False) -> None:
        """Presses would not do: a quick ball through a normally closed switch makes none."""
        if ignored or name not in self._closed_for:  # at first the pull is still charging the wire
            return
        if closed != (self._closed_for[name] > 0):
            self._left_at[name], self._used_at = at, at
        else:
            self._count(name, at)
            self._left_at.pop(name, None)

    def _count(self, name: str, time: int) -> None:
        if time - self._left_at.get(name, time) >= self._noise:
            self._trips[name] += 1
            self._left_at.pop(name, None)

    def _let_go(self, frame: Frame) -> None:
        if self._controls.scene is not self:
            self._controls.watchers.remove(self._let_go)
            self._controls.edge_watchers.remove(self._on_edge)
            for switch in self._spares.values():
                switch.close()
