"""The Arduino, as a terminal with a TFT and a buzzer.

No write is trusted: each is followed by a status read, and whatever the board lacks is sent again.
"""

from contextlib import suppress
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.arduino import ArduinoKeys, protocol
from arcade.drivers.arduino.bands import BandScreen
from arcade.drivers.arduino.protocol import NOTE_BUFFER, Status
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.i2c import Bus, I2cLink, OpenBus
from arcade.names import MS, SECOND, Clock
from arcade.sounds.notes import MAX_NOTES, Cue, Tune

DIGEST = 4 * MS  # a status read sooner after a message may not show it yet
SETTLE = 20 * MS  # long enough for one read to cover a flurry of changes
CATCH_UP = 8 * MS  # the board draws any band in half of this
POLL = 1600 * MS  # leaves time to paint in the two seconds in which a reset is healed
POLL_DARK = 5 * SECOND
GRACE = 1500 * MS  # after a reset, the bootloader keeps the board off the bus for 1.4 s
RECHECK = 100 * MS
READS = 5
MAX_MISSES = 25


class LinkError(Exception):
    """Something answers, but cannot be used. The message has the cure."""


class ArduinoState(NamedTuple):
    frame: Frame
    cue: Cue | None = None


def firmware_version(bus: Bus, address: int) -> int:
    """The protocol that the board speaks. Changes nothing on it. Raises OSError or LinkError."""
    return _read_status(bus, address).version


class Arduino:
    def __init__(self, keys: ArduinoKeys, open_bus: OpenBus, clock: Clock) -> None:
        self._link = I2cLink(open_bus, *keys.i2c())
        self._clock = clock
        self.screen = BandScreen()
        self._buzzer = _Buzzer()  # outlives a fault, or its cue would be played twice
        self._read_at = 0
        self._digested_at = 0
        self._verify_at: int | None = clock()
        self._misses = 0
        self._grace = 0

    def update(self, state: ArduinoState) -> int:
        now = self._clock()
        is_dark = state.frame == Frame()
        bus = self._link.bus()
        if now >= self._due(is_dark):
            if now < self._digested_at:
                return self._digested_at - now
            self._verify(bus, now)
        messages = self._buzzer.messages(state.cue, now) + self.screen.messages(state.frame, now)
        for message in messages:
            with suppress(OSError):  # to the status read, it is one more lost message
                bus.write_i2c_block_data(self._link.address, message[0], list(message[1:]))
        now = self._clock()
        if messages:
            self._digested_at = now + DIGEST
            self._verify_by(now + SETTLE)
        return self.screen.sooner(max(0, self._due(is_dark) - now), now)

    def close(self) -> None:
        self.screen = BandScreen()
        self._misses = self._grace = 0
        self._verify_at = self._clock()
        self._link.close()

    def _due(self, is_dark: bool) -> int:
        due = self._read_at + (POLL_DARK if is_dark else POLL)
        return due if self._verify_at is None else min(due, self._verify_at)

    def _verify_by(self, when: int) -> None:
        self._verify_at = when if self._verify_at is None else min(when, self._verify_at)

    def _verify(self, bus: Bus, now: int) -> None:
        self._read_at, self._verify_at = now, None
        try:
            status = _read_status(bus, self._link.address)
        except (OSError, LinkError):
            if self._grace <= 0:
                raise
            self._grace -= RECHECK
            self._verify_by(now + RECHECK)
            return
        if status.version != protocol.VERSION:
            raise LinkError(
                f"the Arduino speaks protocol {status.version} and this daemon speaks {protocol.VERSION}: "
                "connect it by USB and run `make flash`"
            )
        self._grace = GRACE
        arrived = [self.screen.confirm(status), self._buzzer.confirm(status)]
        self._misses = 0 if all(arrived) else self._misses + 1
        if self._misses > MAX_MISSES:
            raise LinkError("messages to the Arduino keep being lost: check the wiring (docs/parts.md)")
        if self.screen.is_behind:
            self._verify_by(self._clock() + CATCH_UP)
        if (hungry := self._buzzer.hungry_in()) is not None:
            self._verify_by(now + max(SETTLE, hungry))


class _Buzzer:
    def __init__(self) -> None:
        self._cue: Cue | None = None
        self._notes: Tune = ()
        self._number = 0
        self._on_board = 0  # the number of the tune that the board last reported
        self._sent: int | None = None  # None while the board may not know of this tune
        self._begun = 0

    def confirm(self, status: Status) -> bool:
        was, self._on_board = self._on_board, status.tune
        if status.tune == self._number:
            whole = status.received == self._sent
            self._sent, self._begun = status.received, status.begun
            return whole or self._cue is None
        if was == self._number:  # a reset cut it short, and it is not to be played twice
            self._notes = ()
        self._sent, self._begun = None, 0
        return self._cue is None

    def hungry_in(self) -> int | None:
        """How long until half of the notes in the board's buffer have played, if there are more to send."""
        if self._sent is None or self._sent >= len(self._notes):
            return None
        return sum(note.ms for note in self._notes[self._begun : self._sent]) * MS // 2

    def messages(self, cue: Cue | None, now: int) -> list[bytes]:
        if cue is not None and cue is not self._cue:
            self._take(cue)
        if self._cue is None:
            return []
        if self._sent is None:
            if self._cue.is_stale(now):
                self._notes = ()  # too late to play, but it still ends the tune before it
        elif self._sent >= len(self._notes) or self._sent - self._begun > NOTE_BUFFER // 2:
            return []
        start, self._sent = self._sent or 0, min(len(self._notes), self._begun + NOTE_BUFFER)
        return protocol.notes_messages(self._number, self._notes, start, self._sent)

    def _take(self, cue: Cue) -> None:
        self._cue, self._notes = cue, cue.notes[:MAX_NOTES]
        self._sent, self._begun = None, 0
        self._number = self._number % 255 + 1
        if self._number == self._on_board:  # an earlier daemon's, which would make ours look like a repeat
            self._number = self._number % 255 + 1


def _read_status(bus: Bus, address: int) -> Status:
    for tries_left in reversed(range(READS)):
        try:
            data = bus.read_i2c_block_data(address, protocol.STATUS, protocol.STATUS_SIZE)
        except OSError:
            if not tries_left:
                raise
        else:
            if status := protocol.parse_status(bytes(data)):
                return status
    raise LinkError(
        f"the answers from {address:#04x} make no sense: run `make flash`, "
        "and if that is no cure see clock stretching in docs/parts.md"
    )


def fit(keys: ArduinoKeys, hardware: Hardware, config: Config) -> Slow:
    arduino = Arduino(keys, hardware.open_bus, hardware.clock)
    buzzes = "buzzer" not in config.parts  # the Pi's own takes over
    return Slow(
        arduino,
        lambda showing: ArduinoState(showing.words, showing.cue if buzzes else None),
        plays="buzzer" if buzzes else None,
        gives_way=10 * MS if len(config.screens()) > 1 else 0,  # a score reaches a quicker screen first
        read_by=lambda: arduino.screen.pager.read_by,
    )
