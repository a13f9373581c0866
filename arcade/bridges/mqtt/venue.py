"""One leaderboard from many cabinets' messages, none of which is trusted."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.config.bridges import is_name
from arcade.names import UserError
from arcade.services.people import clean_name
from arcade.services.scores import TableKey, VenueScore
from arcade.storage.database import TOP
from arcade.storage.rows import Score

FORMAT = 1
MAX_BYTES = 32 * 1024  # which holds MAX_TABLES full tables of the longest values
MAX_TABLES = 24  # of one cabinet, and of the venue
MAX_CABINETS = 32  # beside this one
MAX_SCORE = 10**30

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_RULES = re.compile(r"[\w=.+ -]{0,160}", re.ASCII)
_INITIALS = re.compile(r"[A-Z0-9-]{3}")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


class SharedScore(NamedTuple):
    initials: str
    score: int
    played_at: str
    name: str = ""  # release 1 passes it over, and shows the initials


class Leaderboard(NamedTuple):
    """One cabinet's best."""

    name: str
    tables: dict[TableKey, list[SharedScore]]


def own_board(
    name: str, tables: Mapping[TableKey, Sequence[Score]], name_of: Callable[[str], str] = lambda person: ""
) -> Leaderboard:
    """As much of the local tables as other cabinets will take."""
    shared = {}
    for key in _plainest(key for key in tables if _is_key(*key)):
        entries = (_shared(row, name_of(row.person)) for row in tables[key])
        shared[key] = [entry for entry in entries if _is_entry(entry)]
    return Leaderboard(name, shared)


def write_board(board: Leaderboard) -> str:
    """The names are left out if there is no room for them."""
    message = _message(board, with_names=True)
    return message if len(message) <= MAX_BYTES else _message(board, with_names=False)


def _message(board: Leaderboard, with_names: bool) -> str:
    def fields(entry: SharedScore) -> dict[str, object]:
        return {
            key: value for key, value in entry._asdict().items() if key != "name" or (with_names and value)
        }

    tables = [
        {"game": game, "rules": rules, "scores": [fields(entry) for entry in entries]}
        for (game, rules), entries in board.tables.items()
    ]
    return json.dumps({"format": FORMAT, "name": board.name, "tables": tables}, separators=(",", ":"))


def read_board(payload: bytes) -> Leaderboard | None:
    """None unless all of it is as it should be. Keys that a later release may add are passed over."""
    try:
        raw = json.loads(payload) if len(payload) <= MAX_BYTES else {}
        tables = {
            (table["game"], table["rules"]): [
                SharedScore(row["initials"], row["score"], row["played_at"], _name(row.get("name")))
                for row in _few(table["scores"], TOP)
            ]
            for table in _few(raw["tables"], MAX_TABLES)
        }
        sound = all(_is_key(*key) and all(map(_is_entry, entries)) for key, entries in tables.items())
        named = is_name(raw["name"]) and raw["name"].strip()
        return Leaderboard(raw["name"], tables) if sound and named and raw["format"] == FORMAT else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


class Venue:
    def __init__(self, own_id: str, games: Iterable[type[Game]]) -> None:
        self.others: dict[str, Leaderboard] = {}  # by id
        self._own_id = own_id
        # Which score is best is our game's to say, and not a message's.
        self._signs = {game.name: 1 if game.ranking == "lowest" else -1 for game in games if game.ranking}

    def hear(self, cabinet: str, payload: bytes) -> None:
        """A cabinet's newest message. If it is empty or bad, the cabinet is out of the tables."""
        if cabinet == self._own_id or not _ID.fullmatch(cabinet):
            return
        self.others.pop(cabinet, None)
        if len(self.others) < MAX_CABINETS and (board := read_board(payload)):
            self.others[cabinet] = board

    def tables(self, own: Leaderboard) -> dict[TableKey, list[VenueScore]]:
        """The same on every cabinet, in whatever order it heard the others. Alone, it has no venue."""
        if not self.others:
            return {}
        found: dict[TableKey, list[tuple[str, SharedScore]]] = defaultdict(list)
        for _, board in sorted((self.others | {self._own_id: own}).items()):
            for key, entries in board.tables.items():
                if entries and key[0] in self._signs:
                    found[key] += [(board.name, entry) for entry in entries]
        return {key: _ranked(found[key], self._signs[key[0]]) for key in _plainest(found)}


def _shared(row: Score, name: str) -> SharedScore:
    """A named score is not signed, so its initials are the first Latin letters of the name."""
    letters = "".join(re.findall("[A-Z0-9]", unicodedata.normalize("NFKD", name).upper()))
    return SharedScore(f"{letters:-<3.3}" if name else row.initials, row.score, row.played_at, name)


def _name(raw: object) -> str:
    try:
        return clean_name(raw) if isinstance(raw, str) else ""
    except UserError:
        return ""


def _ranked(rows: list[tuple[str, SharedScore]], sign: int) -> list[VenueScore]:
    rows.sort(key=lambda row: (sign * row[1].score, row[1].played_at))
    return [VenueScore(name, entry.name or entry.initials, entry.score) for name, entry in rows[:TOP]]


def _plainest(keys: Iterable[TableKey]) -> list[TableKey]:
    """The tables that there is room for, beginning with those that change the fewest rules."""
    return sorted(keys, key=lambda key: (key[1].count("="), len(key[1]), key))[:MAX_TABLES]


def _few(items: Any, most: int) -> list[Any]:
    if not isinstance(items, list) or len(items) > most:
        raise ValueError
    return items


def _is_key(game: str, rules: str) -> bool:
    return bool(_ID.fullmatch(game) and _RULES.fullmatch(rules))


def _is_entry(entry: SharedScore) -> bool:
    in_range = type(entry.score) is int and abs(entry.score) < MAX_SCORE
    return bool(in_range and _INITIALS.fullmatch(entry.initials) and _TIME.fullmatch(entry.played_at))
