"""The people who have a name on this cabinet, and who may see it."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from arcade.names import UserError
from arcade.services.news import Announcer, Changed
from arcade.storage.contents import Contents
from arcade.storage.rows import Score
from arcade.storage.store import Store
from arcade.text.language import say

MAX_NAME = 40
MAX_PEOPLE = 1000
JOINERS = "\u200c\u200d"  # invisible, but Persian, the Indian scripts and emoji are spelt with them
EMOJI = ("So", "Cn")  # their Unicode categories: Cn is for one that is newer than Python
FLAG_TAGS = "(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f"  # they make the black flag Scotland's
# A guest chose their own name on a phone. The others are from the owner's list, of a party or of a class.
GUEST, LISTED, PUPIL = "guest", "listed", "pupil"


class Person(NamedTuple):
    id: str  # random, so that one made before the store could be read, or on another cabinet, never clashes
    name: str
    role: str
    approved: bool
    phone: str  # the hash of the secret that their phone holds, if they have one
    group: str = ""  # a pupil's class
    hidden: bool = False  # by the owner, whatever the name becomes
    fixed: bool = False  # the owner chose the name
    # Until the owner confirms a phone that took a name from the list: when, and the newest score's id then.
    taken_at: str = ""
    taken_after: int = 0
    claimed: Sequence[int] = ()  # the scores that their phone claimed lately

    @property
    def shown_name(self) -> str:
        """On the cabinet's own screens, which may name a pupil."""
        return self.name if self.approved and not self.hidden else ""

    @property
    def public_name(self) -> str:
        return self.shown_name if self.role != PUPIL else ""

    @property
    def can_rename(self) -> bool:
        return self.role == GUEST and not (self.fixed or self.taken_at)

    def phone_sees(self, row: Score) -> bool:
        return (row.played_at, row.id) > (self.taken_at, self.taken_after)


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    kinds = {unicodedata.category(letter) for letter in re.sub(FLAG_TAGS, "", name) if letter not in JOINERS}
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

    def has(self, id_: str) -> bool:
        return bool(self._kept.recall(f"person.{id_}"))

    def get(self, id_: str) -> Person | None:
        value = self._kept.recall(f"person.{id_}")
        return _person(id_, value) if value else None

    def public_name(self, id_: str) -> str:
        person = self.get(id_)
        return person.public_name if person else ""

    def with_phone(self, phone: str) -> Person | None:
        people = self._kept.recall_all("person")
        return next((_person(id_, value) for id_, value in people.items() if value["phone"] == phone), None)

    def class_of(self, names: Sequence[str], typed: str) -> str:
        """The class that the teacher named, or else the one that has most of this list, or else a new one."""
        pupils = [person for person in self.all() if person.role == PUPIL]
        classes = {pupil.group.casefold(): pupil.group for pupil in pupils}
        if typed.strip():
            name = clean_name(typed)
            return classes.get(name.casefold(), name)
        listed = {clean_name(name).casefold() for name in names if not name.isdigit()}  # any class has a 01
        known = Counter(pupil.group for pupil in pupils if pupil.name.casefold() in listed)
        likely = (group for group, count in known.most_common(1) if count > len(names) / 2)
        unused = (f"#{n}" for n in range(1, len(classes) + 2) if f"#{n}" not in classes)
        return next(likely, next(unused))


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
            newest = max((row.id for row in self._store.recent), default=0)
            return self._announce(
                known._replace(
                    phone=phone, taken_at=self._store.calendar.stamp(), taken_after=newest, claimed=()
                )
            )
        self._require_room(1)
        return self._announce(_new(name, GUEST)._replace(approved=approved, phone=phone))

    def enrol(self, names: Iterable[str], role: str, group: str = "") -> list[Person]:
        """Whoever is known already keeps their scores. The second Anna of one list is `Anna 2`."""
        known = self._by_name(role, group)
        listed: dict[str, Person] = {}
        for name in map(clean_name, names):
            unique, count = name, 1
            while unique.casefold() in listed:
                count += 1
                unique = f"{name[: MAX_NAME - 4]} {count}"
            listed[unique.casefold()] = known.get(unique.casefold()) or _new(unique, role)._replace(
                group=group
            )
        self._require_room(len(listed.keys() - known.keys()))
        people = [self._keep(person._replace(approved=True)) for person in listed.values()]
        self._news.tell(Changed())
        return people

    def rename(self, person: Person, typed: str, **changes: bool) -> None:
        name = clean_name(typed)
        if self._by_name(person.role, person.group).get(name.casefold(), person).id != person.id:
            raise UserError(say("Somebody has that name already."))
        self.change(person.id, name=name, **changes)

    def change(self, id_: str, **changes: Any) -> None:
        if person := self.get(id_):
            self._announce(person._replace(**changes))

    def _announce(self, person: Person) -> Person:
        self._keep(person)
        self._news.tell(Changed())
        return person

    def _keep(self, person: Person) -> Person:
        fields = person._asdict() | {"claimed": list(person.claimed)}
        usual = Person._field_defaults
        kept = {field: value for field, value in fields.items() if value or field not in usual}
        self._store.remember(f"person.{kept.pop('id')}", kept)
        return person

    def _by_name(self, role: str, group: str = "") -> dict[str, Person]:
        """A class's names are apart from the rest, or a guest could find one out by trying to take it."""
        peers = (one for one in self.all() if (one.role == PUPIL, one.group) == (role == PUPIL, group))
        return {one.name.casefold(): one for one in peers}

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
    return Person(id_, **{field: value[field] for field in Person._fields[1:] if field in value})
