"""The rules of the day: when one begins and ends, and which scores are its own. Dates are Unix seconds.

A Pi's date can be anything, so a day is no date. It is a run of stretches, each played by one clock.
"""

import time
from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from arcade.storage.rows import Score

HOUR = 3600
LULL = 4 * HOUR  # with no score, before a day that has passed midnight is over
BLIND_LULL = 8 * HOUR  # the same, while nobody knows when midnight is
LONGEST_BREAK = 36 * HOUR  # after which a day cannot be carried on
SLACK = 60  # two clocks that differ by less agree
NO_LIMIT = 2**62
PHONE, SYSTEM = "phone", "system"


def stamp(seconds: float) -> str:
    """A date as `played_at` holds it. Such texts sort as their dates do."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def seconds_of(stamp: str) -> int:
    """0 if it is no date."""
    try:
        return int(datetime.fromisoformat(stamp).timestamp())
    except (ValueError, OverflowError):
        return 0


class Instant(NamedTuple):
    date: int
    boot: str
    source: str  # who gave the time. With none, the date only keeps the order of play
    offset: int  # the date, less the seconds since the computer started
    zone: tzinfo | None  # None is the system's

    def local(self, date: int) -> datetime:
        return datetime.fromtimestamp(date, self.zone)

    def midnight(self, date: int, days_on: int = 0) -> int:
        start = self.local(date).replace(hour=0, minute=0, second=0)
        return int((start + timedelta(days_on)).timestamp())


class Stretch(NamedTuple):
    after: int  # its scores have higher ids
    newest: int
    since: int  # and no earlier dates
    last: int
    began: int  # the date whose midnight can end it
    boot: str
    source: str
    offset: int
    joined: bool  # whether it is of the same day as the one before
    closed: bool = False

    def ends(self, now: Instant) -> int:
        return max(now.midnight(self.began, 1), self.last + LULL) if self.source else self.last + BLIND_LULL

    def reaches(self, now: Instant) -> bool:
        """Across a start, only two clocks that are trusted can tell."""
        if self.boot == now.boot and self.source != SYSTEM:
            date = now.date - now.offset + self.offset  # by its own clock
        elif self.source and now.source:
            date = now.date
        else:
            return False
        return self.since - HOUR <= date < self.ends(now)


class Day(NamedTuple):
    """Ids tell it from the other days, and dates from restored scores, which get new ids."""

    after: int = NO_LIMIT
    up_to: int = NO_LIMIT
    spans: tuple[tuple[str, str], ...] = ()
    began: int | None = None  # if the time was ever known on it
    closed: bool = False

    def holds(self, row: Score) -> bool:
        if self.after < row.id <= self.up_to:
            for since, until in self.spans:  # each new score asks this of all the day's, and `any` is slow
                if since <= row.played_at <= until:
                    return True
        return False


class Shift(NamedTuple):
    """Moves the dates of the scores of `day`."""

    day: Day
    by: int

    def of(self, date: str) -> str:
        return stamp(seconds_of(date) + self.by)


def days_of(stretches: Sequence[Stretch], now: Instant, most: int) -> list[Day]:
    """The latest first."""
    days: list[Day] = []
    run: list[Stretch] = []
    for stretch in reversed(stretches):
        run.insert(0, stretch)
        if not stretch.joined or stretch is stretches[0]:
            up_to = run[-1].newest if days or run[-1].closed else NO_LIMIT
            spans = tuple((stamp(s.since), stamp(s.ends(now) - 1 if s.source else s.last)) for s in run)
            began = next((s.began for s in run if s.source), None)
            days.append(Day(stretch.after, up_to, spans, began, run[-1].closed))
            run = []
            if len(days) == most:
                break
    return days


def is_on(stretches: Sequence[Stretch], now: Instant) -> bool:
    """Whether the latest day is today."""
    return bool(stretches) and not stretches[-1].closed and stretches[-1].reaches(now)


def today_of(stretches: Sequence[Stretch], now: Instant) -> Day:
    """Before its first score, it has whatever a backup or an older release has dated today."""
    if not is_on(stretches, now):
        if not now.source:
            return Day()
        midnight = now._replace(date=now.midnight(now.date))
        first = _first(stretches, now, NO_LIMIT)
        stretches = [first._replace(last=midnight.date, began=midnight.date)]
    return days_of(stretches, now, 1)[0]


def played(stretches: Sequence[Stretch], now: Instant, after: int, newest: int) -> list[Stretch]:
    """With the scores between these ids, which may be none."""
    if not is_on(stretches, now):
        return [*stretches, _first(stretches, now, after)._replace(newest=newest)]
    *earlier, last = stretches
    if (last.boot, last.source) == (now.boot, now.source) and (
        now.source == SYSTEM or last.offset == now.offset
    ):
        wider = last._replace(after=min(last.after, after), since=min(last.since, now.date))
        return [*earlier, wider._replace(newest=newest, last=now.date)]
    began = last.began if last.source and now.source else now.date
    return [
        *stretches,
        Stretch(after, newest, now.date, now.date, began, now.boot, now.source, now.offset, joined=True),
    ]


def can_carry_on(stretches: Sequence[Stretch], now: Instant) -> bool:
    at = _start_of_today(stretches, now)
    return at > 0 and not (now.source and _is_long_before(stretches[at - 1], now.date))


def carried_on(stretches: Sequence[Stretch], now: Instant, newest: int) -> list[Stretch]:
    """The day before today is part of it."""
    at, longer = _start_of_today(stretches, now), played(stretches, now, newest, newest)
    longer[at] = longer[at]._replace(joined=True)
    return longer


def dated(stretches: Sequence[Stretch], now: Instant) -> tuple[list[Stretch], list[Shift]]:
    """What was played since the computer started, by a clock that is now known to be better."""
    result: list[Stretch] = []
    shifts = []
    for s in stretches:
        is_by_another = s.source != SYSTEM and (s.source, s.offset) != (now.source, now.offset)
        if now.source and s.boot == now.boot and is_by_another:
            if by := now.offset - s.offset if abs(now.offset - s.offset) >= SLACK else 0:
                shifts.append(Shift(Day(s.after, s.newest, ((stamp(s.since), stamp(s.last)),)), by))
            s = s._replace(since=s.since + by, last=s.last + by, began=s.began + by)
            s = s._replace(source=now.source, offset=now.offset)
            if result and (before := result[-1]).source:
                if not before.closed and before.since - HOUR <= s.began < before.ends(now):
                    s = s._replace(joined=True, began=before.began)  # it was only a power cut
                elif _is_long_before(before, s.began):
                    s = s._replace(joined=False)  # it was carried on by mistake
        result.append(s)
    return result, shifts


def _first(stretches: Sequence[Stretch], now: Instant, after: int) -> Stretch:
    since = now.date
    if now.source:
        since, last = now.midnight(now.date), stretches[-1] if stretches else None
        after = min(after, last.newest) if last else 0
        if last and last.source and last.last <= now.date:
            since = max(since, last.last)
    return Stretch(after, after, since, now.date, now.date, now.boot, now.source, now.offset, joined=False)


def _start_of_today(stretches: Sequence[Stretch], now: Instant) -> int:
    if not is_on(stretches, now):
        return len(stretches)
    return max((at for at, stretch in enumerate(stretches) if not stretch.joined), default=0)


def _is_long_before(stretch: Stretch, date: int) -> bool:
    return bool(stretch.source) and date - stretch.last > LONGEST_BREAK
