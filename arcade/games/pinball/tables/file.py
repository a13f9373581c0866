"""A table's file as text: reading it, and finding the line that a remark is about."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from arcade.text.toml import parse_toml
from arcade.names import UserError
from arcade.games.pinball.tables.keys import KeyPath, Remark
from arcade.games.pinball.tables.model import Table
from arcade.games.pinball.tables.reading import read_table

MAX_KIB = 32
MAX_TOLD = 20  # finding a line takes a few readings of the file
_STATEMENT = re.compile(r"""\s*(\[[\s\w."'-]+\]\s*(#.*)?$|[\s\w."'-]+=)""")


def parse_table(text: str) -> Table:
    table, findings = read_table(parse_toml(text))
    if findings.mistakes:
        raise UserError("\n".join(with_lines(findings.mistakes, text)))
    return table


def with_lines(remarks: Iterable[Remark], text: str) -> list[str]:
    """The remarks in the order of the file, each with its line's number in front."""
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines) if _STATEMENT.match(line)] or [0]
    ends = [*starts[1:], len(lines)]

    @cache
    def read_up_to(end: int) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(lines[:end]) + "\n")
        except ValueError:  # the cut is inside a value of several lines
            return {}

    def line_of(remark: Remark) -> int:
        # tomllib keeps no positions, so look for the shortest start of the file that has the key.
        found = bisect_left(ends, True, hi=len(ends) - 1, key=lambda end: _has(read_up_to(end), remark.path))
        word = re.compile(rf"\b{re.escape(remark.word)}\b", re.IGNORECASE)
        own = range(starts[found], ends[found])
        return 1 + next((number for number in own if word.search(lines[number].partition("#")[0])), own[0])

    placed = sorted((line_of(remark), remark.text) for remark in list(remarks)[:MAX_TOLD])
    return [f"line {number}: {remark}" for number, remark in placed]


def _has(table: Any, path: KeyPath) -> bool:
    if not path:
        return True
    keys = table if isinstance(table, dict) else {}
    return any(key.lower() == path[0] and _has(table[key], path[1:]) for key in keys)


CLASSIC = parse_table(Path(__file__).with_name("classic.toml").read_text(encoding="utf-8"))
