"""Plays a tune note by note. The kernel times each wave, and the worker only changes its pitch."""

from collections import deque
from collections.abc import Callable

from arcade.config.keys import Config
from arcade.drivers.buzzer import BuzzerKeys
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.pwm import Pulses, Pwm
from arcade.names import MS, SECOND, Clock
from arcade.sounds.notes import MAX_NOTES, Cue, Note, Tune


class PwmBuzzer:
    def __init__(self, pwm: Pulses, clock: Clock, on_tune: Callable[[Tune], None]) -> None:
        self._pwm, self._clock, self._on_tune = pwm, clock, on_tune
        self._cue: Cue | None = None  # outlives a fault, or it would be played twice
        self._notes: deque[Note] = deque()
        self._began = 0  # the first of those. A late change of note does not delay the rest
        self._hz = 0

    def update(self, state: Cue | None) -> int | None:
        self._pwm.open()
        now, notes = self._clock(), self._notes
        if state and state is not self._cue:
            self._cue, self._began = state, now
            self._notes = notes = deque(() if state.is_stale(now) else state.notes[:MAX_NOTES])
            self._on_tune(tuple(notes))
        while notes and now >= self._began + notes[0].ms * MS:
            self._began += notes.popleft().ms * MS
        self._sound(notes[0].hz if notes else 0)
        return max(0, self._began + notes[0].ms * MS - self._clock()) if notes else None

    def close(self) -> None:
        self._notes.clear()
        self._hz = 0
        self._pwm.close()

    def _sound(self, hz: int) -> None:
        if hz == self._hz:
            return
        self._hz = hz
        if hz:
            self._pwm.pulse(SECOND // hz, SECOND // hz // 2)
        else:
            self._pwm.stop()


def fit(keys: BuzzerKeys, hardware: Hardware, config: Config) -> Slow:
    assert keys.pin
    model = hardware.models.get(keys.name)
    buzzer = PwmBuzzer(
        model or Pwm(keys.pin), hardware.clock, model.announce if model else lambda notes: None
    )
    return Slow(buzzer, lambda showing: showing.cue, plays="buzzer")
