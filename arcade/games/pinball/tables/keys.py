"""Checks the values of a table's file, and notes each problem with its key, so that all are told."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

from arcade.api.settings import Setting, key_in, read_name, read_table
from arcade.names import Problem, Problems, UserError

T = TypeVar("T")

MAX_ENTRIES = 128  # of any list or table
MAX_WORDS = 40  # characters for the screen


class TableCheck:
    def __init__(self) -> None:
        self.problems = Problems()
        # Each name that the file uses, with its key, under "switch", "lamp", "mode" or "sound".
        self.mentions: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def require_known(self, kind: str, known: Collection[str], where: str, table: str = "") -> None:
        """`table` is the config's in which such a name can be fitted."""
        for key, name in self.mentions[kind]:
            with self.problems.gathering(key=key, entry=name, wants=table and f"{table}.{name}"):
                read_name(name, known, f"{key}: {name} is not a {kind} {where}")


class Keys:
    """One `[table]` of the file. A value that is wrong is noted, and reads as its default."""

    def __init__(self, raw: Any, known: Collection[str] | None, where: str, check: TableCheck) -> None:
        """With `known` as None, the keys are names of the builder's own."""
        self.where = where
        self.check = check
        if not isinstance(raw, dict) or len(raw) > MAX_ENTRIES:
            self.refuse("", f"must be a table of up to {MAX_ENTRIES} keys, as in {{ points = 100 }}")
            raw = {}
        self.given: dict[str, Any] = {}
        for key, value in read_table(raw, known, where, check.problems).items():
            with check.problems.gathering(key=key_in(where, key)):
                self.given[_name(key, f"{key_in(where, key):.80}")] = value

    def refuse(self, key: str, words: str, cure: str = "", entry: str = "") -> None:
        key = key_in(self.where, key) if key else self.where
        self.check.problems.append(Problem(f"{key or 'a table'} {words}", cure, key=key, entry=entry))

    def require(self, **examples: str) -> None:
        for key in examples.keys() - self.given.keys():
            self.refuse("", f"has no {key}", f"add {key} = {examples[key]}")

    def read(self, key: str, reader: Callable[[Any, str], T], default: T) -> T:
        with self.check.problems.gathering(key=(where := key_in(self.where, key))):
            if key in self.given:
                return reader(self.given[key], where)
        return default

    def each(self, key: str, reader: Callable[[Any, str], T]) -> tuple[T, ...]:
        nothing: tuple[T, ...] = ()
        return self.read(key, list_of(reader), nothing)

    def value(self, key: str, default: T, **limits: Any) -> T:
        return self.read(key, Setting(default, **limits).read, default)

    def words(self, key: str) -> str:
        text = self.value(key, "")
        if len(text) > MAX_WORDS or not text.isprintable():
            self.refuse(key, f"must be one line of up to {MAX_WORDS} characters")
        return text

    def name(self, key: str, kind: str) -> str:
        return self.mention(key, kind, self.read(key, _name, ""))

    def names(self, key: str, kind: str) -> tuple[str, ...]:
        return tuple(self.mention(key, kind, name) for name in self.each(key, _name))

    def mention(self, key: str, kind: str, name: str) -> str:
        if name:
            self.check.mentions[kind].append((key_in(self.where, key), name))
        return name

    def section(self, key: str, known: Collection[str] | None) -> "Keys":
        return Keys(self.given.get(key, {}), known, key_in(self.where, key), self.check)

    def sections(self, key: str, known: Collection[str]) -> Iterator[tuple[str, "Keys"]]:
        """Each `[key.NAME]`, with its name."""
        outer = self.section(key, None)
        return ((name, outer.section(name, known)) for name in outer.given)


def list_of(reader: Callable[[Any, str], T]) -> Callable[[Any, str], tuple[T, ...]]:
    def read(raw: Any, where: str) -> tuple[T, ...]:
        if not isinstance(raw, list) or not 1 <= len(raw) <= MAX_ENTRIES:
            raise UserError(f"{where} must be a list of 1 to {MAX_ENTRIES} entries, in square brackets")
        return tuple(reader(entry, where) for entry in raw)

    return read


def _name(raw: Any, where: str) -> str:
    if not (isinstance(raw, str) and re.fullmatch(r"\w{1,40}", raw, re.ASCII)):
        raise UserError(f"{where}: {raw!r:.60} is not a name", "use up to 40 letters, digits and _")
    return raw.lower()
