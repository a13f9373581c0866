"""The names on the host's list that a guest may have meant, such as Zoë for Zoe."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from arcade.services.night import Night
from arcade.services.people import Person, Register, clean_name

MOST = 3
ALIKE = 0.8  # one slip in a name of five letters


def offers(typed: str, people: Sequence[Person]) -> list[str]:
    """The likest first. They are names that anybody may see, and that no phone has."""
    name = clean_name(typed)
    free = [person.name for person in people if person.public_name and not person.phone]
    if name.casefold() in map(str.casefold, free):
        return []
    likeness = {other: _likeness(_bare(name), _bare(other)) for other in free}
    return [
        other for other in sorted(free, key=lambda other: -likeness[other])[:MOST] if likeness[other] >= ALIKE
    ]


def offers_tonight(person: Person, night: Night | None, people: Register) -> list[str]:
    """For somebody who has joined, and gets no turns. A hidden player is offered no way round that."""
    if not night or person.id in night.players or person.hidden:
        return []
    return offers(person.name, list(filter(None, map(people.get, night.players))))


def _bare(name: str) -> str:
    """Without its case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("-", " "))
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ").strip()


def _likeness(one: str, other: str) -> float:
    if not (one and other):
        return 0
    fewer, more = sorted((set(one.split()), set(other.split())), key=len)
    return max(
        SequenceMatcher(None, one, other).ratio(), ALIKE if fewer <= more else 0
    )  # Zoe, for Zoë Müller
