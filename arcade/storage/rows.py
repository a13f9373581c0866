"""The rows of the store, and the one check that each gets as it comes off the disk.

SQLite has no checksums, and any column can hold any type.
"""

import json
from typing import Any, NamedTuple

Value = dict[str, Any]  # a remembered one

EXACT = 2**53  # a float holds every whole number below this
_LARGEST_KEY = 10**300

# What each kind of remembered value holds. The kind is its key up to the first dot.
# A shape is a type, a list of one shape, an object's fields, or `{str: shape}` for any fields.
# A field whose name ends in ? may be left out.
_PARTY = {"people?": {str: str}, "night?": str, "attempt?": int}
_CHECKPOINT = {"format": int, "game": str, "options": dict, "facts": object, "party?": _PARTY}
_STRETCH = dict.fromkeys(("after", "newest", "since", "last", "began", "offset"), int)
_SHAPES: dict[str, dict[Any, Any]] = {
    "chosen": {"value": object, "config": object},
    "sound": {"muted": bool},
    "checkpoint": _CHECKPOINT | {"aside?": _CHECKPOINT},
    "cleared": {"last_id": int},
    "clock": {"boot": str, "offset": int},
    "days": {"stretches": [{**_STRETCH, "boot": str, "source": str, "joined": bool, "closed": bool}]},
    "played": {str: int},
    "prizes": {str: int},
    "open_for": {str: int},
    "person": {
        "name": str,
        "role": str,
        "approved": bool,
        "phone": str,
        "group?": str,
        "hidden?": bool,
        "fixed?": bool,
        "taken_at?": str,
        "taken_after?": int,
        "claimed?": [int],
    },
    "erasing": {"people": [str]},
    "file": {"title": str},
    "seated": _PARTY,
    "seats": {str: {"person": str, "run": str, "at": int, "date": int}},
    "signing": {"waiting": [{"id": int, "game": str, "rules": str, "played_at": str, "alone": bool}]},
    "night": {
        "id": str,
        "kind": str,
        "games": [{"name": str, "seats": int, "lowest_wins": bool, "options": dict}],
        "tries": int,
        "players": [str],
        "away": [str],
        "open?": bool,
        "group?": str,
    },
    "match": {"number": int, "game": str, "scores": {str: int}, "people": {str: str}, "trials": [dict]},
}


class Score(NamedTuple):
    id: int
    game: str
    rules: str
    player: str
    score: int
    rank_key: float
    initials: str
    played_at: str
    person: str = ""  # the id of whoever made it, if that is known

    @property
    def order(self) -> tuple[int, int]:
        """Sorts the best first. Unlike `rank_key`, it tells any two huge scores apart."""
        return (abs(self.score) if self.rank_key > 0 else -abs(self.score)), self.id


def rank_key(score: int, lowest_is_best: bool) -> float:
    size = float(max(-_LARGEST_KEY, min(score, _LARGEST_KEY)))
    return size if lowest_is_best else -size


def read_score(columns: tuple[Any, ...]) -> Score | None:
    """None if the row is damaged. The score and its rank key vouch for each other."""
    columns = (*columns, "")[:9]  # version 1 has no person
    if tuple(map(type, columns)) != (int, str, str, str, str, float, str, str, str):
        return None
    id_, game, rules, player, digits, key, initials, played_at, person = columns
    try:
        score = int(digits)
    except ValueError:
        return None
    is_sound = 0 < id_ < EXACT and abs(key) == abs(rank_key(score, True))
    if is_sound and (game + player + initials + played_at + person).isprintable():
        return Score(id_, game, rules, player, score, key, initials, played_at, person)
    return None


def read_memory(columns: tuple[Any, ...]) -> tuple[str, dict[str, Any]] | None:
    """A remembered value with its key, or None if the row is damaged."""
    if tuple(map(type, columns)) != (str, str):
        return None
    key, text = columns
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    shape = _SHAPES.get(key.partition(".")[0], dict)
    is_sound = value == {} or _fits(value, shape)  # empty is the same as none
    return (key, value) if is_sound else None


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return shape is object or type(value) is shape
    if not isinstance(value, dict):
        return False
    if str in shape:
        return all(_fits(item, shape[str]) for item in value.values())
    return all(
        _fits(value[name], wanted) if (name := field.removesuffix("?")) in value else name != field
        for field, wanted in shape.items()
    )
