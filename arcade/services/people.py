"""The people who have a name on this cabinet, and who may see it."""

import os
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from arcade.names import UserError
from arcade.services.news import Announcer, Changed
from arcade.storage.contents import Contents
from arcade.storage.store import Store
from arcade.text.language import say

MAX_NAME = 40
MAX_PEOPLE = 1000
JOINERS = "\u200c\u200d"  # invisible, but Persian, the Indian scripts and emoji are spelt with them
EMOJI = ("So", "Cn")  # their Unicode categories: Cn is for one that is newer than Python
# A guest chose their own name on a phone. The others are from the owner's list, of a party or of a class.
GUEST, LISTED, PUPIL = "guest", "listed", "pupil"


class Person(NamedTuple):
    id: str  # random, so that one made before the store could be read, or on another cabinet, never clashes
    name: str
    role: str
    approved: bool
    phone: str  # the hash of the secret that their phone holds, if they have one

    @property
    def public_name(self) -> str:
        return self.name if self.approved and self.role != PUPIL else ""


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    kinds = {unicodedata.category(letter) for letter in name if letter not in JOINERS}
    if not any(kind[0] in "LN" or kind in EMOJI for kind in kinds):
        raise UserError(say("A name needs a letter in it."))
    if len(name) > MAX_NAME:
        raise UserError(say("A name has at most {n} characters.", n=MAX_NAME))
    if kinds & {"Cc", "Cf", "Cs"}:
        raise UserError(say("A name cannot have invisible characters in it."))
    return name


class Register:
    """The people, to read."""

    def __init__(self, kept: Contents) -> None:
        self._kept = kept

    def all(self) -> list[Person]:
        people = (_person(id_, value) for id_, value in self._kept.recall_all("person").items())
        return sorted(people, key=lambda person: person.name.casefold())

    def get(self, id_: str) -> Person | None:
        value = self._kept.recall(f"person.{id_}")
        return _person(id_, value) if value else None

    def public_name(self, id_: str) -> str:
        person = self.get(id_)
        return person.public_name if person else ""

    def with_phone(self, phone: str) -> Person | None:
        people = self._kept.recall_all("person")
        return next((_person(id_, value) for id_, value in people.items() if value["phone"] == phone), None)


class People(Register):
    def __init__(self, store: Store, news: Announcer) -> None:
        super().__init__(store)
        self._store = store
        self._news = news

    def join(self, typed: str, phone: str, approved: bool) -> Person:
        """The first phone to give a name from the owner's list becomes that person's."""
        name = clean_name(typed)
        known = self._by_name(GUEST).get(name.casefold())
        if known and known.phone:
            raise UserError(say("Somebody has that name already."))
        if known:
            return self._announce(known._replace(phone=phone))
        self._require_room(1)
        return self._announce(_new(name, GUEST)._replace(approved=approved, phone=phone))

    def enrol(self, names: Iterable[str], role: str) -> list[Person]:
        """Whoever is known already keeps their scores. The second Anna of one list is `Anna 2`."""
        known = self._by_name(role)
        listed: dict[str, Person] = {}
        for name in map(clean_name, names):
            unique, count = name, 1
            while unique.casefold() in listed:
                count += 1
                unique = f"{name[: MAX_NAME - 4]} {count}"
            listed[unique.casefold()] = known.get(unique.casefold()) or _new(unique, role)
        self._require_room(len(listed.keys() - known.keys()))
        people = [self._keep(person._replace(approved=True)) for person in listed.values()]
        self._news.tell(Changed())
        return people

    def rename(self, id_: str, typed: str, approved: bool) -> None:
        name = clean_name(typed)
        if person := self.get(id_):
            if self._by_name(person.role).get(name.casefold(), person).id != id_:
                raise UserError(say("Somebody has that name already."))
            self.change(id_, name=name, approved=approved)

    def approve(self, id_: str, name: str) -> bool:
        """Only if that is still their name."""
        person = self.get(id_)
        return bool(person and person.name == name and self._announce(person._replace(approved=True)))

    def change(self, id_: str, **changes: Any) -> None:
        if person := self.get(id_):
            self._announce(person._replace(**changes))

    def _announce(self, person: Person) -> Person:
        self._keep(person)
        self._news.tell(Changed())
        return person

    def _keep(self, person: Person) -> Person:
        fields = person._asdict()
        self._store.remember(f"person.{fields.pop('id')}", fields)
        return person

    def _by_name(self, role: str) -> dict[str, Person]:
        """Pupils' names are apart from the others', or a guest could find one out by trying to take it."""
        return {one.name.casefold(): one for one in self.all() if (one.role == PUPIL) == (role == PUPIL)}

    def _require_room(self, more: int) -> None:
        if len(self._kept.recall_all("person")) + more > MAX_PEOPLE:
            raise UserError(
                say("The cabinet keeps at most {n} names. The owner can erase some.", n=MAX_PEOPLE)
            )


def new_id() -> str:
    return os.urandom(6).hex()


def _new(name: str, role: str) -> Person:
    return Person(new_id(), name, role, approved=True, phone="")


def _person(id_: str, value: dict[str, Any]) -> Person:
    return Person(id_, value["name"], value["role"], value["approved"], value["phone"])
