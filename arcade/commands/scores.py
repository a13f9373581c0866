"""`arcade scores`: the high scores as a table, JSON or CSV."""

import csv
import json
import sqlite3
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from arcade.names import UserError
from arcade.storage.database import FILE_NAME, TOP, Database, Score, TooNew, is_damage

COLUMNS = ("game", "rules", "place", "initials", "score", "player", "played_at")


def main(args: Namespace) -> None:
    tables = _read(args.state_dir / FILE_NAME, -1 if args.json or args.csv else TOP)
    rows = [
        {column: place if column == "place" else getattr(row, column) for column in COLUMNS}
        for table in tables
        for place, row in enumerate(table, start=1)
    ]
    if args.json:
        print(json.dumps(rows, indent=2))
    elif args.csv:
        csv.writer(sys.stdout).writerows([COLUMNS, *(map(as_cell, row.values()) for row in rows)])
    else:
        print("\n\n".join(map(_format, tables)) or f"No scores yet in {args.state_dir}.")


def as_cell(value: object) -> object:
    """Keeps text as text in a spreadsheet, which would take `---` or `=1+1` for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    is_number = isinstance(value, str) and value[:1].isdigit() and len(value) <= 3  # the initials 007 or 1E5
    return f"'{value}" if is_formula or is_number else value


def _read(path: Path, limit: int) -> list[list[Score]]:
    try:
        if not path.exists():
            return []
        with closing(Database(path, read_only=True)) as database:
            return list(database.tables(limit))
    except TooNew as error:
        raise UserError(str(error)) from None
    except (sqlite3.Error, OSError, ValueError) as error:
        cure = "the daemon sets it aside at its next start" if is_damage(error) else "try again with sudo"
        raise UserError(f"{path} cannot be read ({error}): {cure}") from None


def _format(table: list[Score]) -> str:
    width = max(len(str(row.score)) for row in table)
    lines = [
        f"{n:4}  {row.initials}  {row.score:{width}}  {row.played_at[:10]}" for n, row in enumerate(table, 1)
    ]
    return "\n".join([f"{table[0].game} {table[0].rules}".strip(), *lines])
