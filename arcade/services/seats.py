"""Who waits for the next free game, and on which colour. The seats outlast a restart."""

from collections.abc import Mapping
from time import time

from arcade.names import SECOND
from arcade.services.people import Register, new_id
from arcade.storage.contents import Value
from arcade.storage.store import Store

SEAT_LASTS = 15 * 60 * SECOND  # so that a stranger's score does not go to somebody who has long gone


class Seats:
    """Each change is made to the stored value, so that it can be made again on top of a command's."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._run = new_id()
        self._started = store.clock(), _date()

    def waiting(self) -> dict[str, str]:
        """By colour. Any thread may ask."""
        kept = self._store.frozen()
        seats = self._unlapsed(kept.recall("seats"))
        return {colour: s["person"] for colour, s in seats.items() if Register(kept).get(s["person"])}

    def sit(self, colour: str, person: str) -> None:
        seat = {"person": person, "run": self._run, "at": self._store.clock(), "date": _date()}
        self._store.change("seats", lambda seats: self._without(seats, person) | {colour: seat})

    def stand(self, person: str) -> None:
        self._store.change("seats", lambda seats: self._without(seats, person))

    def use(self, people: Mapping[str, str]) -> Value:
        """Frees the seats that these people have on these colours, and returns them for `give_back`."""

        def others(seats: Value) -> Value:
            return {c: seat for c, seat in self._unlapsed(seats).items() if seat["person"] != people.get(c)}

        before = self._store.recall("seats")
        self._store.change("seats", others)
        return {colour: seat for colour, seat in before.items() if seat["person"] == people.get(colour)}

    def give_back(self, used: Value) -> None:
        """Each lapses when it would have. A seat that was taken meanwhile, or a move to another, stands."""

        def with_them(seats: Value) -> Value:
            seats = self._unlapsed(seats)
            seated = {seat["person"] for seat in seats.values()}
            return {
                c: seat for c, seat in self._unlapsed(used).items() if seat["person"] not in seated
            } | seats

        self._store.change("seats", with_them)

    def _without(self, seats: Value, person: str) -> Value:
        return {colour: seat for colour, seat in self._unlapsed(seats).items() if seat["person"] != person}

    def _unlapsed(self, seats: Value) -> Value:
        return {colour: seat for colour, seat in seats.items() if self._age(seat) < SEAT_LASTS}

    def _age(self, seat: Value) -> int:
        """Only the date spans a restart. It can jump, so it may shorten a seat's time but never stop it."""
        now, (started, start_date) = self._store.clock(), self._started
        if seat["run"] == self._run:
            return int(now - seat["at"])
        return int(max(_date() - seat["date"], max(0, start_date - seat["date"]) + now - started))


def _date() -> int:
    return round(time() * SECOND)
