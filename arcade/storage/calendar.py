"""The one answer to what time it is, and which scores are today's. Any thread may ask."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, tzinfo
from typing import Protocol

from arcade.names import SECOND, Clock
from arcade.storage import days, system_clock
from arcade.storage.days import PHONE, SLACK, SYSTEM, Day, Instant, Shift, Stretch
from arcade.storage.rows import Score, Value

MOST_STRETCHES = 40


class Kept(Protocol):
    """What it needs of the store."""

    clock: Clock
    recent: list[Score]
    last_id: int
    has_been_read: bool

    def recall(self, key: str) -> Value: ...
    def change(self, key: str, change: Callable[[Value], Value]) -> None: ...
    def together(self) -> AbstractContextManager[object]: ...
    def final_id(self, id_: int) -> int: ...
    def shift(self, shift: Shift) -> None: ...


class Calendar:
    """It never sets the computer's clock. Until that is right, it counts on from a date of its own."""

    def __init__(self, store: Kept) -> None:
        self.zone: Callable[[], tzinfo | None] = lambda: None
        self._store = store
        self._boot = system_clock.boot()
        self._clock = SYSTEM if system_clock.is_right() else "", self._offset_of(system_clock.seconds())

    def now(self) -> Instant:
        source, offset = self._clock
        if source == SYSTEM:
            date = int(system_clock.seconds())
            return Instant(date, self._boot, source, self._offset_of(date), self.zone())
        return Instant(self._store.clock() // SECOND + offset, self._boot, source, offset, self.zone())

    def stamp(self, seconds_ago: int = 0) -> str:
        return days.stamp(self.now().date - seconds_ago)

    def local_time(self) -> datetime | None:
        """None until the time is known."""
        now = self.now()
        return now.local(now.date) if now.source else None

    def today(self) -> Day:
        return days.today_of(self._stretches(), self.now())

    def earlier_days(self, most: int) -> list[Day]:
        """The latest first."""
        stretches, now = self._stretches(), self.now()
        skipped = int(days.is_on(stretches, now))
        return days.days_of(stretches, now, most + skipped)[skipped:]

    def latest_days(self, stored: Value | None = None) -> list[Day]:
        """Today, and until that has begun, the day before. The store has their best scores in memory."""
        stretches, now = self._stretches() if stored is None else _read(stored), self.now()
        before = [] if days.is_on(stretches, now) else days.days_of(stretches, now, 1)
        return [days.today_of(stretches, now), *before]

    def just_closed(self) -> Day | None:
        """The day whose winners are on show: until it would have ended, or somebody scores."""
        last = self._stretches()[-1:]
        return self.earlier_days(1)[0] if last and last[0].closed and last[0].reaches(self.now()) else None

    @property
    def can_carry_on(self) -> bool:
        return days.can_carry_on(self._stretches(), self.now())

    # These change the store.

    def note(self, id_: int, now: Instant) -> None:
        final = self._store.final_id
        self._change(lambda old: days.played(old, now, final(id_) - 1, final(id_)))

    def close_the_day(self) -> None:
        now, newest = self.now(), self._store.last_id

        def close(old: list[Stretch]) -> list[Stretch]:
            *earlier, last = days.played(old, now, *[self._store.final_id(newest)] * 2)
            return [*earlier, last._replace(closed=True)]

        self._change(close)

    def carry_on(self) -> None:
        now, newest = self.now(), self._store.last_id
        self._change(lambda old: days.carried_on(old, now, self._store.final_id(newest)))

    def take_the_time(self, date: float) -> bool:
        """From the owner's phone. Returns whether it was news. The computer's clock is better, if right."""
        with self._store.together():
            (source, offset), given = self._clock, self._offset_of(date)
            if is_news := not source or (source == PHONE and abs(given - offset) >= SLACK):
                self._clock = PHONE, given
                self._store.change("clock", lambda _: {"boot": self._boot, "offset": given})
                self._settle()
        return is_news

    # The keeper's side.

    def resume(self) -> None:
        """The store has been read, and nothing has been played before that."""
        if self._clock[0]:
            return
        given, last = self._store.recall("clock"), self._stretches()[-1:]
        if given.get("boot") == self._boot:
            self._clock = PHONE, given["offset"]
        elif last and last[0].boot == self._boot:
            self._clock = "", last[0].offset
        else:  # a Pi's date falls back at a power cut, and no score may seem older than an earlier one
            dates = [s.last for s in last] + [days.seconds_of(r.played_at) for r in self._store.recent[:1]]
            latest = min(max(dates, default=0) + 1, system_clock.LATEST)
            self._clock = "", max(self._clock[1], self._offset_of(latest))

    def look(self) -> bool:
        """Follows the computer's clock once that is right. Returns whether anything changed."""
        has_come = self.awaits_the_system and system_clock.is_right()
        with self._store.together():
            if has_come:
                self._clock = SYSTEM, 0
            return self._settle() or has_come

    @property
    def awaits_the_system(self) -> bool:
        return self._clock[0] != SYSTEM

    def _settle(self) -> bool:
        """The scores and their days get their new dates in one write."""
        now, old = self.now(), self._stretches()
        new, shifts = days.dated(old, now)
        if new == old or not self._store.has_been_read:
            return False
        self._change(lambda old: days.dated(old, now)[0])
        for shift in shifts:
            self._store.shift(shift)
        return True

    def _offset_of(self, date: float) -> int:
        return int(date) - self._store.clock() // SECOND

    def _stretches(self) -> list[Stretch]:
        with self._store.together():  # or another thread could see a command's rehearsal
            return _read(self._store.recall("days"))

    def _change(self, change: Callable[[list[Stretch]], list[Stretch]]) -> None:
        def changed(value: Value) -> Value:
            return {"stretches": [s._asdict() for s in change(_read(value))[-MOST_STRETCHES:]]}

        self._store.change("days", changed)


def _read(value: Value) -> list[Stretch]:
    return [Stretch(*map(each.get, Stretch._fields)) for each in value.get("stretches", ())]
