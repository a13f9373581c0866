"""Checks the values of a table's file, and notes each mistake with its place, so that all are told."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from arcade.api.settings import Setting, read_name
from arcade.names import UserError

T = TypeVar("T")
KeyPath = tuple[str, ...]

MAX_ENTRIES = 128  # of any list or table
MAX_WORDS = 40  # characters for the screen


class Remark(NamedTuple):
    path: KeyPath
    text: str
    word: str = ""  # in a list of several lines, the line is the one with this on it


@dataclass
class Findings:
    mistakes: list[Remark] = field(default_factory=list)
    # Each name that the file uses, under "switch", "lamp", "mode" or "sound".
    mentions: dict[str, list[tuple[KeyPath, str]]] = field(default_factory=dict)

    def check_mentions(self, kind: str, known: Collection[str], where: str) -> None:
        for path, name in self.mentions.get(kind, []):
            try:
                read_name(name, known, f"{'.'.join(path)}: {name} is not a {kind} {where}")
            except UserError as error:
                self.mistakes.append(Remark(path, str(error), name))


class Keys:
    """One `[table]` of the file. A value that is wrong is noted, and reads as its default."""

    def __init__(self, raw: Any, known: Collection[str] | None, path: KeyPath, findings: Findings) -> None:
        """With `known` as None, the keys are names of the builder's own."""
        self.path = path
        self.findings = findings
        self.given: dict[str, Any] = {}
        if not isinstance(raw, dict) or len(raw) > MAX_ENTRIES:
            self.refuse("", f"must be a table of up to {MAX_ENTRIES} keys, as in {{ points = 100 }}")
            return
        for key, value in raw.items():
            try:
                where = f"{self._where(key):.80}"
                name = _name(key, where) if known is None else read_name(key, known, f"{where} is not a key")
            except UserError as error:
                findings.mistakes.append(Remark((*path, key.lower()), str(error)))
                continue
            if name in self.given:
                self.refuse(name, "is given twice, in different letter case: keep one")
            self.given[name] = value

    def refuse(self, key: str, complaint: str, word: str = "") -> None:
        path = (*self.path, key) if key else self.path
        self.findings.mistakes.append(Remark(path, f"{'.'.join(path) or 'a table'} {complaint}", word))

    def require(self, **examples: str) -> None:
        for key in examples.keys() - self.given.keys():
            self.refuse("", f"has no {key}: add {key} = {examples[key]}")

    def read(self, key: str, reader: Callable[[Any, str], T], default: T) -> T:
        try:
            return reader(self.given[key], self._where(key)) if key in self.given else default
        except UserError as error:
            self.findings.mistakes.append(Remark((*self.path, key), str(error)))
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
            self.findings.mentions.setdefault(kind, []).append(((*self.path, key), name))
        return name

    def section(self, key: str, known: Collection[str] | None) -> "Keys":
        return Keys(self.given.get(key, {}), known, (*self.path, key), self.findings)

    def sections(self, key: str, known: Collection[str]) -> Iterator[tuple[str, "Keys"]]:
        """Each `[key.NAME]`, with its name."""
        outer = self.section(key, None)
        return ((name, outer.section(name, known)) for name in outer.given)

    def _where(self, key: str) -> str:
        return ".".join((*self.path, key))


def list_of(reader: Callable[[Any, str], T]) -> Callable[[Any, str], tuple[T, ...]]:
    def read(raw: Any, where: str) -> tuple[T, ...]:
        if not isinstance(raw, list) or not 1 <= len(raw) <= MAX_ENTRIES:
            raise UserError(f"{where} must be a list of 1 to {MAX_ENTRIES} entries, in square brackets")
        return tuple(reader(entry, where) for entry in raw)

    return read


def _name(raw: Any, where: str) -> str:
    if not (isinstance(raw, str) and re.fullmatch(r"\w{1,40}", raw, re.ASCII)):
        raise UserError(f"{where}: {raw!r:.60} is not a name: use up to 40 letters, digits and _")
    return raw.lower()
