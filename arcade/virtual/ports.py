"""The virtual cabinet's other GPIO chips and USB devices. They stand in for the kernel, not for a chip."""

from collections.abc import Callable, Collection

from arcade.names import SECOND, Clock

OnEdge = Callable[[int, str, bool, bool], None]


class Ports:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.on_change: Callable[[], None] = lambda: None
        self.closed: set[str] = set()
        self.unplugged: set[str] = set()  # the names of the ports that are missing
        self._ports: list[SimulatedPort] = []

    @property
    def lit(self) -> list[str]:
        return [name for port in self._ports for name in port.lit]

    def open(self, name: str, inputs: Collection[str], on_edge: OnEdge) -> "SimulatedPort":
        self._ports.append(port := SimulatedPort(self, name, inputs, on_edge))
        return port

    def set_input(self, name: str, closed: bool) -> None:
        if closed != (name in self.closed):
            self.closed ^= {name}
            for port in self._ports:
                if port.is_open and name in port.inputs:
                    port.on_edge(self.clock(), name, closed, False)


class SimulatedPort:
    def __init__(self, ports: Ports, name: str, inputs: Collection[str], on_edge: OnEdge) -> None:
        self.inputs, self.on_edge = inputs, on_edge
        self.is_open = False
        self.lit: tuple[str, ...] = ()
        self._ports, self._name = ports, name

    def update(self, state: tuple[str, ...]) -> int:
        if self._name in self._ports.unplugged:
            raise OSError(f"{self._name} is unplugged")
        self._become(True, state)
        return SECOND

    def close(self) -> None:
        self._become(False, ())

    def _become(self, is_open: bool, lit: tuple[str, ...]) -> None:
        if is_open != self.is_open:
            for name in self._ports.closed.intersection(self.inputs):
                self.on_edge(self._ports.clock(), name, is_open, True)
        was_lit, self.is_open, self.lit = self.lit, is_open, lit
        if lit != was_lit:
            self._ports.on_change()
