"""Scores as the objects of JSON and the rows of a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby

from arcade.storage.database import Database
from arcade.storage.rows import Score

COLUMNS = ("game", "rules", "place", "initials", "score", "player", "played_at", "name")


class Initials(str):
    """A spreadsheet would take 007 or 1E5 for a number. A pupil who is called 01 is one."""


def placed(ranked: Iterable[Score], name_of: Callable[[str], str]) -> Iterator[dict[str, object]]:
    """`name_of` turns a person's id into the name that this reader may see, or into an empty one."""
    for _, table in groupby(ranked, lambda row: (row.game, row.rules)):
        for place, row in enumerate(table, start=1):
            what = row.game, row.rules, place, Initials(row.initials), row.score
            yield dict(zip(COLUMNS, (*what, row.player, row.played_at, name_of(row.person)), strict=True))


def every_name(database: Database) -> Callable[[str], str]:
    """The owner's `name_of`."""
    memory = database.memory()
    return cache(lambda person: str(memory.get(f"person.{person}", {}).get("name", "")))


def as_cell(value: object) -> object:
    """Keeps text as text in a spreadsheet, which would take `---` or `=1+1` for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    is_number = isinstance(value, Initials) and value[:1].isdigit()
    return f"'{value}" if is_formula or is_number else value
