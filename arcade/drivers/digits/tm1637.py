"""Up to six digits on a TM1637 module. Its two wires are slow, so a worker drives them."""

from collections.abc import Callable, Mapping
from typing import Any

from arcade.api.frame import SEGMENTS
from arcade.config.pins import Pin

WRITE_IN_TURN, FIRST_DIGIT, DISPLAY_ON = 0x40, 0xC0, 0x88
SETTLE_SECONDS = 0.00015  # some modules have 10 nF on each wire, which their 10k takes this long to pull up


class Tm1637:
    """The data wire is only ever pulled low or let go, since the chip pulls it too, to answer."""

    def __init__(
        self, pins: Mapping[str, Pin], brightness: int, factory: Any, sleep: Callable[[float], None]
    ) -> None:
        self._clock, self._data = factory.pin(pins["clock"].gpio), factory.pin(pins["data"].gpio)
        self._brightness = brightness
        self._sleep = sleep
        self._data.input_with_pull("up")
        self._clock.output_with_state(True)

    def update(self, state: tuple[str, ...]) -> None:
        self._send(WRITE_IN_TURN)
        self._send(FIRST_DIGIT, *(sum(1 << SEGMENTS.index(segment) for segment in lit) for lit in state))
        self._send(DISPLAY_ON | self._brightness - 1)

    def close(self) -> None:
        """Every update says it all again, and the pins stay ours until the factory closes."""

    def _send(self, *message: int) -> None:
        self._set_data(False)  # while the clock is high, a fall starts a message and a rise ends it
        answers = []
        for byte in message:
            for bit in range(8):
                self._tick(bool(byte >> bit & 1))
            self._tick(True)
            answers.append(not self._data.state)
        self._tick(False)
        self._set_data(True)
        if not all(answers):
            raise OSError("the TM1637 does not answer")

    def _tick(self, level: bool) -> None:
        self._clock.state = False
        self._set_data(level)
        self._clock.state = True
        self._sleep(SETTLE_SECONDS)

    def _set_data(self, level: bool) -> None:
        if level:
            self._data.input_with_pull("up")
        else:
            self._data.output_with_state(False)
        self._sleep(SETTLE_SECONDS)
