"""Asks the Uno for one pulse at a time, until its ticket has moved on: see firmware/README.md."""

import struct
from contextlib import suppress
from typing import NamedTuple

from arcade.config.keys import Config
from arcade.drivers.arduino.protocol import STATUS_SIZE, parse_status, seal
from arcade.drivers.coils import PINS, CoilKeys
from arcade.drivers.firing import Request, Requests
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.i2c import Bus, I2cLink, OpenBus
from arcade.names import MS, SECOND, Clock

TICKET, FIRE = 0x50, 0x51
TICKET_SIZE = 10
READS = 5
AGAIN = 10 * MS
POLL = 5 * SECOND  # only so that a fault is known before it matters
FLASH = "connect the Arduino by USB and run `make flash`"


class Ticket(NamedTuple):
    number: int
    board_ms: int


def read_ticket(bus: Bus, address: int) -> Ticket:
    """Changes nothing on the board. The OSError says what is wrong, and the cure."""
    answers = []
    for _ in range(READS):
        with suppress(OSError):
            answers.append(data := bytes(bus.read_i2c_block_data(address, TICKET, STATUS_SIZE)))
            if seal(data[: TICKET_SIZE - 2]) == data[:TICKET_SIZE]:
                return Ticket(*struct.unpack_from(">II", data))
    if not answers:
        raise OSError(f"no answer at {address:#04x}: check the Uno's power, ground and level shifter")
    if all(map(parse_status, answers)):
        raise OSError(f"the Arduino's firmware knows no coils: {FLASH}")
    raise OSError(f"the answers from {address:#04x} make no sense: check the wiring, or {FLASH}")


class Coils:
    def __init__(self, keys: CoilKeys, open_bus: OpenBus, clock: Clock) -> None:
        self.requests = Requests(clock)
        self._coils, self._clock = keys.entries, clock
        self._link = I2cLink(open_bus, *keys.i2c())
        self._request: Request | None = None
        self._sent: tuple[int, int] | None = (
            None  # the one ticket that it may ever have, and when it got that
        )
        self._rested: dict[str, int] = {}  # the board forgets its rests if it is reset

    def update(self, state: None) -> int:
        self._request = self._request or self.requests.take()
        try:
            ticket = read_ticket(self._link.bus(), self._link.address)
        except OSError:
            if self._request and self._clock() < self._request.deadline:
                return AGAIN
            raise
        while request := self._request:
            if self._is_wanted(request, ticket):
                self._send(request, ticket)
                return AGAIN
            self._request, self._sent = self.requests.take(), None
        return POLL

    def close(self) -> None:
        self._link.close()

    def _is_wanted(self, request: Request, ticket: Ticket) -> bool:
        if self._sent and self._sent[0] != ticket.number:  # it fired, or may have before a reset
            coil = self._coils[request.name]
            self._rested[request.name] = self._sent[1] + (coil.pulse_ms + coil.rest_ms) * MS
            return False
        return self._clock() >= self._rested.get(request.name, 0) and self.requests.is_in_time(request)

    def _send(self, request: Request, ticket: Ticket) -> None:
        coil, now = self._coils[request.name], self._clock()
        self._sent = self._sent or (ticket.number, now)
        until = (ticket.board_ms + (request.deadline - now) // MS) % 2**32
        pulse = PINS[coil.pin], coil.continuous, coil.pulse_ms, coil.rest_ms
        message = seal(struct.pack(">BIIB?HH", FIRE, ticket.number, until, *pulse))
        with suppress(OSError):  # the next ticket tells whether it arrived
            self._link.bus().write_i2c_block_data(self._link.address, FIRE, list(message[1:]))


def fit(keys: CoilKeys, hardware: Hardware, config: Config) -> Slow:
    coils = Coils(keys, hardware.open_bus, hardware.clock)
    return Slow(coils, lambda showing: None, fire=coils.requests.add)
