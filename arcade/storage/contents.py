"""What the store holds in memory, and the ways to read it."""

from collections.abc import Iterable

from arcade.storage import rows
from arcade.storage.calendar import Calendar
from arcade.storage.database import TOP
from arcade.storage.days import Day
from arcade.storage.rows import Score
from arcade.storage.trouble import Unavailable

Value = rows.Value
Tables = dict[tuple[str, str], list[Score]]  # each top ten, by game and rules

FEWEST_RECENT = 20  # scores that can still be signed, whatever the date does
MOST_RECENT = 1000  # beside each day's best


class Contents:
    """The store's own are for the game's thread. Any other thread reads those that `Store.frozen` gives."""

    calendar: Calendar  # the store's

    def __init__(
        self, tables: Tables, recent: list[Score], memory: dict[str, Value], has_been_read: bool = True
    ) -> None:
        self.tables = tables
        self.recent = recent  # of the latest days, the newest and the best; and the last few. Newest first
        self.has_been_read = has_been_read  # until then, the file may hold any amount more
        self._memory = memory
        self._best: tuple[list[Score], dict[Day, Tables]] = recent, {}  # worked out from that list

    def require_read(self) -> None:
        """For whoever would take a store that could not be read for an empty one."""
        if not self.has_been_read:
            raise Unavailable("it has not been read yet")

    def top(self, game: str, rules: str) -> list[Score]:
        return self.tables.get((game, rules), [])

    def best_of(self, day: Day) -> Tables:
        """The top tens of one of the calendar's `latest_days`."""
        if self._best[0] is not self.recent:
            self._best = self.recent, {}
        recent, known = self._best
        if day not in known:
            known[day] = with_rows({}, filter(day.holds, recent))
        return known[day]

    def place(self, row: Score) -> int | None:
        """Its place from 1, if it is in its top ten."""
        ids = [other.id for other in self.top(row.game, row.rules)]
        return ids.index(row.id) + 1 if row.id in ids else None

    def recall(self, key: str) -> Value:
        """Its shape has been checked, if `rows` knows its kind. Change nothing that is nested in it."""
        return dict(self._memory.get(key, {}))

    def recall_all(self, kind: str) -> dict[str, Value]:
        """The values whose keys are `kind.NAME`, by NAME. Change none of them."""
        prefix = f"{kind}."
        return {
            key.removeprefix(prefix): value
            for key, value in self._memory.copy().items()
            if value and key.startswith(prefix)
        }


def with_rows(tables: Tables, new: Iterable[Score]) -> Tables:
    """New tables, in which each row has its place, or takes that of the row with its id."""
    changed: dict[tuple[str, str], dict[int, Score]] = {}
    for row in new:
        if (key := (row.game, row.rules)) not in changed:
            changed[key] = {other.id: other for other in tables.get(key, [])}
        changed[key][row.id] = row
    return tables | {
        key: sorted(by_id.values(), key=lambda r: r.order)[:TOP] for key, by_id in changed.items()
    }


def worth_holding(newest: list[Score], days: list[Day]) -> list[Score]:
    """However long a day is, its best scores stay."""
    wanted = {row.id for row in newest[:FEWEST_RECENT]}
    for day in days:
        theirs = list(filter(day.holds, newest))
        wanted.update(row.id for row in theirs[:MOST_RECENT])
        if len(theirs) > MOST_RECENT:
            wanted.update(row.id for table in with_rows({}, theirs).values() for row in table)
    return [row for row in newest if row.id in wanted]
