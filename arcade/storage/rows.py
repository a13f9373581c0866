"""The rows of the store, and the one check that each gets as it comes off the disk.

SQLite has no checksums, and any column can hold any type.
"""

import json
from typing import Any, NamedTuple

EXACT = 2**53  # a float holds every whole number below this
_LARGEST_KEY = 10**300

# What each kind of remembered value holds. The kind is its key up to the first dot.
_FIELDS: dict[str, dict[str, type]] = {
    "chosen": {"value": object, "config": object},
    "sound": {"muted": bool},
    "checkpoint": {"format": int, "game": str, "options": dict, "facts": object},
    "cleared": {"last_id": int},
}
_COUNTERS = ("played", "open_for")


class Score(NamedTuple):
    id: int
    game: str
    rules: str
    player: str
    score: int
    rank_key: float
    initials: str
    played_at: str

    @property
    def order(self) -> tuple[int, int]:
        """Sorts the best first. Unlike `rank_key`, it tells any two huge scores apart."""
        return (abs(self.score) if self.rank_key > 0 else -abs(self.score)), self.id


def rank_key(score: int, lowest_is_best: bool) -> float:
    size = float(max(-_LARGEST_KEY, min(score, _LARGEST_KEY)))
    return size if lowest_is_best else -size


def read_score(columns: tuple[Any, ...]) -> Score | None:
    """None if the row is damaged. The score and its rank key vouch for each other."""
    if tuple(map(type, columns)) != (int, str, str, str, str, float, str, str):
        return None
    id_, game, rules, player, digits, key, initials, played_at = columns
    try:
        score = int(digits)
    except ValueError:
        return None
    is_sound = 0 < id_ < EXACT and abs(key) == abs(rank_key(score, True))
    if is_sound and (game + player + initials + played_at).isprintable():
        return Score(id_, game, rules, player, score, key, initials, played_at)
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
    return (key, value) if isinstance(value, dict) and _has_its_shape(key, value) else None


def _has_its_shape(key: str, value: dict[str, Any]) -> bool:
    kind = key.partition(".")[0]
    if kind in _COUNTERS:
        return all(type(count) is int for count in value.values())
    fields = _FIELDS.get(kind, {}) if value else {}  # an empty value is the same as none
    return all(name in value and isinstance(value[name], wanted) for name, wanted in fields.items())
