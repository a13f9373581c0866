"""From raw edges, delivered in any order, to presses in the order of their stamps."""

from collections.abc import Callable, Collection

from arcade.api.scene import Event, Hold, Press, Release
from arcade.engine.edge_queue import Edge, EdgeQueue
from arcade.names import Debounce, InputTiming


class _Contact:
    def __init__(self, timing: InputTiming, is_held: bool = False) -> None:
        self.timing = timing
        self.closed = is_held  # the contact, bounce and all
        self.changed = 0  # when the contact last moved
        self.used = is_held  # this press has done its work, and does nothing more
        self.stamp = 0  # the last edge to be delivered,
        self.placed = 0  # and where in the stream it was put
        self.floor = 0  # no edge may be put before this, or it would undo a decision
        self.deaf_until = 0  # a press before this is dropped


class Inputs:
    """One stream of edges, releases and holds.

    Before the step at t, feed every edge stamped up to t + noise: a closure is judged by what follows it.
    An input that is pressed as it opens is turned round in here. Outside, its edges are the contact's own.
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
        self._switches: dict[str, _Contact] = {}
        self.pressed = dict.fromkeys(self._turn_names(held), 0)  # when each press began, until its release
        for name in self.pressed:
            self._switches[name] = _Contact(debounce.of(name), is_held=True)

    def retime(self, debounce: Debounce) -> None:
        self.debounce = debounce
        for name, switch in self._switches.items():
            switch.timing = debounce.of(name)

    def feed(self, edge: Edge, settled: int) -> None:
        """Queues an edge. Events up to `settled` have been acted on, so an older edge is moved up to it."""
        if not (switch := self._switches.get(edge.name)):
            switch = self._switches[edge.name] = _Contact(self.debounce.of(edge.name))
        at = max(edge.at, settled, switch.floor)
        if switch.placed > switch.stamp:
            # The edge before this one was moved up. Keep the gap to it, or a strike would be taken for noise.
            gap = min(edge.at - switch.stamp, max(switch.timing.release, switch.timing.noise))
            at = max(at, switch.placed + gap)
        switch.stamp, switch.placed = edge.at, at
        self._edges.put(self._turn(edge if at == edge.at else edge._replace(at=at)))

    def next_time(self) -> int | None:
        timer, edge = self.pressed and self._first_timer(), self._edges.first()
        if timer and not (edge and edge.at < timer[0]):
            return timer[0]
        return edge.at if edge else None

    def next_press(self) -> int | None:
        """The stamp of the next edge, if that begins a press."""
        edge = self._edges.first()
        return edge.at if edge and edge.closed and edge.name not in self.pressed else None

    def step(self, at: int) -> Event | None:
        """Takes whatever is due at `at`, which is `next_time()`. A timer goes before an edge."""
        if self.pressed and (timer := self._first_timer()) and timer[0] == at:
            name = timer[1]
            return self._confirm_hold(name, at) if self._switches[name].closed else self._release(name)
        edge = self._edges.first()
        return self._take(self._edges.pop(edge.name)) if edge else None

    def restart(self, at: int, opening: str | None) -> tuple[list[str], list[Edge]]:
        """Uses up every press but `opening`, for a new scene.

        Returns the inputs that are held and the edges which, fed to new Inputs, rebuild this state.
        """
        held = [name for name in self.pressed if name != opening]
        edges = [Edge(at, opening, True)] if opening else []
        for name in held:
            switch = self._switches[name]
            switch.used = True
            if not switch.closed:
                switch.changed = max(switch.changed, at)
                edges.append(Edge(switch.changed, name, False))
        return self._turn_names(held), [self._turn(edge) for edge in edges]

    def use_up(self, name: str) -> None:
        """The press that is under way sends nothing more."""
        self._switches[name].used = True

    def hold_under_way(self) -> range | None:
        """While black is down for a hold, the time from when it is no tap until the hold comes."""
        pressed = self.pressed.get("black")
        if pressed is None or self._switches["black"].used or not self._switches["black"].closed:
            return None
        return range(pressed + self.debounce.tap, pressed + self.hold)

    def _turn(self, edge: Edge) -> Edge:
        return edge._replace(closed=not edge.closed) if edge.name in self.debounce.on_opening else edge

    def _turn_names(self, closed: Collection[str]) -> list[str]:
        return sorted(self.debounce.on_opening.symmetric_difference(closed))

    def _first_timer(self) -> tuple[int, str] | None:
        timers: list[tuple[int, str]] = []
        for name, pressed in self.pressed.items():
            switch = self._switches[name]
            if not switch.closed:
                timers.append((switch.changed + switch.timing.release, name))
            elif name == "black" and not switch.used:
                timers.append((max(pressed + self.hold, switch.changed + switch.timing.noise), name))
        return min(timers) if timers else None

    def _take(self, edge: Edge) -> Event | None:
        name, switch = edge.name, self._switches[edge.name]
        is_new = edge.closed and name not in self.pressed
        if is_new and edge.at < switch.deaf_until:
            edge = edge._replace(ignored=True)  # so in a recording too, which may begin within the window
        self.on_edge(self._turn(edge))
        if edge.closed == switch.closed:
            return None
        if edge.closed and (opening := self._edges.next_opening(name, edge.at + switch.timing.noise)):
            while self._edges.pop(name).closed:  # it was noise: drop all of it, up to the opening
                pass
            self.on_edge(self._turn(opening))
            switch.changed = switch.floor = opening.at
            return None
        switch.closed, switch.changed = edge.closed, edge.at
        if edge.closed:
            switch.floor = edge.at + switch.timing.noise
        elif edge.ignored and name == "black":  # unplugging it is no tap
            switch.used = True
        return self._press(edge) if is_new else None

    def _press(self, edge: Edge) -> Event | None:
        switch = self._switches[edge.name]
        self.pressed[edge.name], switch.used = edge.at, edge.ignored
        if edge.ignored:
            return None
        switch.deaf_until = edge.at + switch.timing.ignore
        return None if edge.name == "black" else Press(edge.name)

    def _release(self, name: str) -> Event | None:
        pressed, switch = self.pressed.pop(name), self._switches[name]
        if switch.used:
            return None
        if name != "black":
            return Release(name)
        is_a_broken_hold = 0 < self.debounce.tap <= switch.changed - pressed
        return None if is_a_broken_hold else Press(name)

    def _confirm_hold(self, name: str, at: int) -> Event | None:
        if self._is_closed(name) or self._edges.next_opening(name):
            self._switches[name].used = True
            return Hold()
        # The release was lost. It is put just ahead of the hold, so that a replay has no hold either.
        return self._take(Edge(at - 1, name, False))
