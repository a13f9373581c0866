"""Switches and lamps on any GPIO chip that the kernel drives, such as an MCP23017."""

from contextlib import ExitStack
from functools import partial

import gpiod
from gpiod.line import Direction, Edge, Value

from arcade.config.parts import Port
from arcade.config.pins import Chip
from arcade.drivers.buttons import OnEdge
from arcade.drivers.chips import find_chip, kernel_chips
from arcade.drivers.gpiod_pins import BIAS, EDGES_KEPT
from arcade.drivers.ports import PortQueue
from arcade.names import SECOND, Clock


class Expander:
    """Its state is the lamps that are lit."""

    def __init__(self, chip: Chip, port: Port, on_edge: OnEdge, queue: PortQueue, clock: Clock) -> None:
        self._queue = queue
        self._clock = clock
        self._chip = chip
        self._inputs = {pin.gpio: (name, pin) for name, pin in port.inputs.items()}
        self._lamps = port.lamps
        self._on_edge = on_edge
        self._held = ExitStack()  # all that has to be let go of
        self._device: gpiod.Chip | None = None
        self._outputs: gpiod.LineRequest | None = None
        self._shown: tuple[str, ...] = ()

    def update(self, state: tuple[str, ...]) -> int:
        device = self._device or self._open()
        device.get_line_info(0)  # it fails once the kernel has dropped the chip, and does not use the bus
        if self._outputs and state != self._shown:
            self._outputs.set_values({pin.gpio: Value(name in state) for name, pin in self._lamps.items()})
            self._shown = state
        return SECOND

    def close(self) -> None:
        self._device, self._outputs, self._shown = None, None, ()
        self._held.close()

    def _open(self) -> gpiod.Chip:
        chip = find_chip(self._chip, list(kernel_chips()))
        if (last := max([*self._inputs, *(pin.gpio for pin in self._lamps.values())])) >= chip.lines:
            raise OSError(f"{self._chip} has lines 0 to {chip.lines - 1}, and no line {last}")
        self._device = device = self._held.enter_context(gpiod.Chip(chip.path))
        if self._lamps:
            dark = partial(gpiod.LineSettings, direction=Direction.OUTPUT, output_value=Value.INACTIVE)
            lines = {pin.gpio: dark(active_low=not pin.active_high) for pin in self._lamps.values()}
            self._outputs = self._held.enter_context(device.request_lines(lines, "arcade"))  # type: ignore[arg-type]
        if self._inputs:
            self._listen(device)
        return device

    def _listen(self, device: gpiod.Chip) -> None:
        watched = partial(gpiod.LineSettings, direction=Direction.INPUT, edge_detection=Edge.BOTH)
        lines = {
            line: watched(bias=BIAS[pin.pull], active_low=not pin.active_high)
            for line, (_, pin) in self._inputs.items()
        }
        request = self._held.enter_context(device.request_lines(lines, "arcade", EDGES_KEPT))  # type: ignore[arg-type]
        at = self._clock()
        for line, value in zip(lines, request.get_values(list(lines)), strict=True):
            if value is Value.ACTIVE:
                self._queue.post(partial(self._on_edge, at, self._inputs[line][0], True, True))
        self._held.callback(self._queue.post, self._open_all)
        self._held.callback(self._queue.forget, request.fd)
        self._queue.watch(request.fd, partial(self._read, request))

    # The rest runs on the game's thread.

    def _read(self, request: gpiod.LineRequest) -> None:
        try:
            events = request.read_edge_events(EDGES_KEPT)
        except OSError:  # the chip has gone, which the worker will find out for itself
            self._queue.forget(request.fd)
            return self._open_all()
        for event in events:
            closed = event.event_type is event.Type.RISING_EDGE
            self._on_edge(event.timestamp_ns, self._inputs[event.line_offset][0], closed)
        return None

    def _open_all(self) -> None:
        for name, _ in self._inputs.values():
            self._on_edge(self._clock(), name, False, True)
