"""A press is judged early only on the pins' own word. tests/rig tries the same on the kernel's pins."""

import pytest

from arcade.drivers.ports import PortQueue
from arcade.engine.edge_queue import Edge
from arcade.engine.inputs import Inputs
from arcade.names import MS, Debounce
from arcade.runtime.horizon import Horizon

NOISE, WINDOW, PRESS = MS // 5, 3 * MS // 10, 100 * MS


class Header:
    def __init__(self, can_be_read=True):
        self.now, self.agrees, self.meanwhile = PRESS, True, lambda: None
        self.queue = PortQueue()
        self.inputs = Inputs(Debounce(NOISE, release=10 * MS, hold=2000 * MS))
        self.inputs.feed(Edge(PRESS, "red", True), 0)
        read = self.read if can_be_read else None
        self.horizon = Horizon(self.inputs, lambda: self.now, WINDOW, [self.queue], read)

    def read(self, since, at):
        self.now = max(self.now, at)
        self.meanwhile()
        return self.agrees


def test_a_press_stands_once_it_has_outlasted_a_spike_and_no_pin_has_news():
    header = Header()

    assert header.horizon.reaches(PRESS) == PRESS + NOISE
    assert (header.horizon.advance(), header.now) == (PRESS, PRESS + NOISE)


@pytest.mark.parametrize("doubt", ["a pin has moved", "an edge has been queued", "the pins cannot be read"])
def test_in_doubt_a_press_waits_for_the_spike_and_then_for_the_window(doubt):
    header = Header(can_be_read=doubt != "the pins cannot be read")
    header.agrees = doubt != "a pin has moved"
    if doubt == "an edge has been queued":
        header.meanwhile = lambda: header.queue.post(lambda: None)

    assert header.horizon.advance() < PRESS
    assert header.horizon.reaches(PRESS) == PRESS + NOISE + WINDOW
    header.now = PRESS + NOISE + WINDOW - 1
    assert header.horizon.advance() < PRESS
    header.now += 1
    assert header.horizon.advance() == PRESS


def test_a_long_wait_for_noise_is_slept_through():
    header = Header()
    header.inputs.retime(header.inputs.debounce._replace(noise=5 * MS))
    header.horizon.retime()

    assert header.horizon.advance() < PRESS and header.now == PRESS
    assert header.horizon.reaches(PRESS) == PRESS + 5 * MS
