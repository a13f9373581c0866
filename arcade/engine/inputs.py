"""From raw edges, delivered in any order, to presses in the order of their stamps."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

from arcade.api.scene import Event, Hold, Press, Release
from arcade.engine.edge_queue import Edge, EdgeQueue
from arcade.names import Debounce


@dataclass
class _Switch:
    closed: bool = False  # the contact, bounce and all
    changed: int = 0  # when the contact last moved
    pressed: int | None = None  # when the press began, until it is released
    used: bool = False  # this press has done its work, and does nothing more
    stamp: int = 0  # the last edge to be delivered,
    placed: int = 0  # and where in the stream it was put
    floor: int = 0  # no edge may be put before this, or it would undo a decision


class Inputs:
    """One stream of edges, releases and holds.

    Before the step at t, feed every edge stamped up to t + noise: a closure is judged by what follows it.
    """

    def __init__(
        self,
        debounce: Debounce,
        held: Collection[str] = (),
        is_closed: Callable[[str], bool] = lambda name: True,
    ) -> None:
        self.debounce = debounce
        self.hold = debounce.hold
        self.on_edge: Callable[[Edge], None] = lambda edge: None  # each edge as it is taken from the stream
        self._is_closed = is_closed
        self._edges = EdgeQueue()
        self._switches: dict[str, _Switch] = defaultdict(_Switch)
        for name in held:
            self._switches[name] = _Switch(closed=True, pressed=0, used=True)

    def feed(self, edge: Edge, settled: int) -> None:
        """Queues an edge. Events up to `settled` have been acted on, so an older edge is moved up to it."""
        switch = self._switches[edge.name]
        at = max(edge.at, settled, switch.floor)
        if switch.placed > switch.stamp:
            # The edge before this one was moved up. Keep the gap to it, or a strike would be taken for noise.
            gap = min(edge.at - switch.stamp, self.debounce.release)
            at = max(at, switch.placed + gap)
        switch.stamp, switch.placed = edge.at, at
        self._edges.put(Edge(at, edge.name, edge.closed))

    def next_time(self) -> int | None:
        times = [at for at, _ in self._timers()]
        if edge := self._edges.first():
            times.append(edge.at)
        return min(times, default=None)

    def step(self, at: int) -> Event | None:
        """Takes whatever is due at `at`, which is `next_time()`. A timer goes before an edge."""
        for due, name in self._timers():
            if due == at:
                return self._confirm_hold(name, at) if self._switches[name].closed else self._release(name)
        edge = self._edges.first()
        return self._take(self._edges.pop(edge.name)) if edge else None

    def restart(self, at: int, opening: str | None) -> tuple[list[str], list[Edge]]:
        """Uses up every press but `opening`, for a new scene.

        Returns the inputs that are held and the edges which, fed to new Inputs, rebuild this state.
        """
        held, edges = [], []
        for name, switch in self._switches.items():
            if name == opening:
                edges.append(Edge(at, name, True))
            elif switch.pressed is not None:
                held.append(name)
                switch.used = True
                if not switch.closed:
                    switch.changed = max(switch.changed, at)
                    edges.append(Edge(switch.changed, name, False))
        return held, edges

    def _timers(self) -> list[tuple[int, str]]:
        timers = []
        for name, switch in self._switches.items():
            if switch.pressed is None:
                continue
            if not switch.closed:
                timers.append((switch.changed + self.debounce.release, name))
            elif name == "black" and not switch.used:
                timers.append((max(switch.pressed + self.hold, switch.changed + self.debounce.noise), name))
        return sorted(timers)

    def _take(self, edge: Edge) -> Event | None:
        self.on_edge(edge)
        switch = self._switches[edge.name]
        if edge.closed == switch.closed:
            return None
        if edge.closed and (opening := self._edges.next_opening(edge.name, edge.at + self.debounce.noise)):
            while self._edges.pop(edge.name).closed:  # it was noise: drop all of it, up to the opening
                pass
            self.on_edge(opening)
            switch.changed = switch.floor = opening.at
            return None
        switch.closed, switch.changed = edge.closed, edge.at
        if not edge.closed:
            return None
        switch.floor = edge.at + self.debounce.noise
        if switch.pressed is not None:
            return None
        switch.pressed, switch.used = edge.at, False
        return None if edge.name == "black" else Press(edge.name)

    def _release(self, name: str) -> Event | None:
        switch = self._switches[name]
        switch.pressed = None
        if switch.used:
            return None
        return Press(name) if name == "black" else Release(name)

    def _confirm_hold(self, name: str, at: int) -> Event | None:
        if self._is_closed(name) or self._edges.next_opening(name):
            self._switches[name].used = True
            return Hold()
        # The release was lost. It is put just ahead of the hold, so that a replay has no hold either.
        return self._take(Edge(at - 1, name, False))
