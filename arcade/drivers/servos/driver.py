"""Swings a servo out and back. Then it lets go, so that one which is jammed does not strain all night."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from arcade.config.keys import Config
from arcade.drivers.firing import Requests
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.pwm import Pulses, Pwm
from arcade.drivers.servos import TRAVEL_MS, Servo, ServoKeys
from arcade.names import MS, SECOND, Clock

PERIOD = 20 * MS
AT_0, AT_180 = 544_000, 2_400_000  # the widths of Arduino's Servo library, so that its angles carry over
TRAVEL = TRAVEL_MS * MS


class Arm:
    def __init__(self, keys: Servo, pwm: Pulses) -> None:
        self.keys, self.pwm = keys, pwm
        self.back_at: int | None = None  # when it turns, or turned, back to rest
        self.width: int | None = None

    def fire(self, now: int) -> None:
        if self.back_at is None or now >= self.back_at:
            self.back_at = now + self.keys.hold_ms * MS

    def move(self, now: int) -> int | None:
        """Returns how soon it has to move again. It begins by going to rest, wherever it was left."""
        self.back_at = now if self.back_at is None else self.back_at
        if now < self.back_at:
            self._send(self.keys.active_deg)
            return self.back_at - now
        is_on_its_way = now < self.back_at + TRAVEL
        self._send(self.keys.rest_deg if is_on_its_way else None)
        return self.back_at + TRAVEL - now if is_on_its_way else None

    def _send(self, degrees: int | None) -> None:
        width = 0 if degrees is None else AT_0 + (AT_180 - AT_0) * degrees // 180
        if width != self.width:
            self.pwm.pulse(PERIOD, width)
            self.width = width


class Servos:
    def __init__(self, arms: dict[str, Arm], clock: Clock, sleep: Callable[[float], None]) -> None:
        self.requests = Requests(clock)
        self._arms, self._clock, self._sleep = arms, clock, sleep

    def update(self, state: None) -> int | None:
        for arm in self._arms.values():
            arm.pwm.open()
        now = self._clock()
        waits = {name: arm.move(now) for name, arm in self._arms.items()}
        while request := self.requests.take():
            (arm := self._arms[request.name]).fire(now)
            waits[request.name] = arm.move(now)
        return min(filter(None, waits.values()), default=None)

    def close(self) -> None:
        """A gate that is open is shut first."""
        now, moving = self._clock(), [arm for arm in self._arms.values() if arm.width]
        with ExitStack() as closing:
            for arm in self._arms.values():
                closing.callback(arm.pwm.close)
                closing.callback(vars(arm).update, back_at=None, width=None)
            for arm in moving:
                arm.back_at = now
                arm.move(now)
            if moving:
                self._sleep(TRAVEL / SECOND)


def fit(keys: ServoKeys, hardware: Hardware, config: Config) -> Slow:
    model = hardware.models.get(keys.name)
    arms = {
        name: Arm(each, model.servos[name] if model else Pwm(each.pin)) for name, each in keys.entries.items()
    }
    servos = Servos(arms, hardware.clock, (lambda seconds: None) if model else time.sleep)
    return Slow(servos, lambda showing: None, fire=servos.requests.add)
