"""Takes people out of remembered values and recordings' headers, wherever their ids are in those."""

import json
from collections.abc import Set
from typing import Any

from arcade.storage.contents import Value

GAMES_OWN = ("facts", "saved", "options")  # of any shape, and a game is told no ids


def value_without(people: Set[str], key: str, value: Value) -> Value:
    """It is empty if it was about nobody else."""
    kind, _, name = key.partition(".")
    rest: Value = without(people, value)
    is_theirs = name in people or _is_theirs(people, value) or (kind == "match" and not rest.get("people"))
    return {} if is_theirs else rest


def header_without(people: Set[str], line: bytes) -> bytes:
    """It is as long as it was, so that it can be written where it lies."""
    try:
        rest = json.dumps(without(people, json.loads(line)), separators=(",", ":"))
    except ValueError:  # a power cut broke it off, so it records nothing
        rest = ""
    return rest.encode().ljust(len(line))


def without(people: Set[str], value: Any) -> Any:
    """Where `people` are listed by colour, the names, scores and trials of their colours go with them."""
    if isinstance(value, list):
        return [without(people, item) for item in value if not _is_theirs(people, item)]
    if not isinstance(value, dict):
        return value
    rest = {
        key: item if key in GAMES_OWN else without(people, item)
        for key, item in value.items()
        if key not in people and not _is_theirs(people, item)
    }
    if isinstance(seats := value.get("people"), dict) and (gone := seats.keys() - rest["people"].keys()):
        for key in rest.keys() & {"names", "scores"}:
            rest[key] = {colour: item for colour, item in rest[key].items() if colour not in gone}
        if "trials" in rest:
            rest["trials"] = [trial for trial in rest["trials"] if trial.get("colour") not in gone]
    return rest


def _is_theirs(people: Set[str], item: Any) -> bool:
    person = item.get("person") if isinstance(item, dict) else item
    return isinstance(person, str) and person in people
