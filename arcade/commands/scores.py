"""`arcade scores`: the high scores as a table, JSON or CSV."""

import csv
import json
import logging
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from arcade.names import UserError
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.export import COLUMNS, as_cell, every_name, placed
from arcade.storage.rows import Score
from arcade.storage.salvage import readable
from arcade.storage.trouble import TooNew, is_lock

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    path = args.state_dir / FILE_NAME
    try:
        if not _exists(path):
            with closing(Database(None)) as nothing:
                return _print(nothing, args)
        with readable(path) as (database, damage):
            if damage and not database.last_id():
                raise UserError(f"{path} cannot be read ({damage}): it is damaged, so restore a backup")
            if damage:
                log.warning("%s is damaged (%s): these are the scores that can still be read", path, damage)
            return _print(database, args)
    except TooNew as error:
        raise UserError(f"{path}: {error}") from None
    except (sqlite3.Error, PermissionError) as error:
        raise UserError(f"{path} cannot be read ({error}): {_cure(path, error)}") from None


def _exists(path: Path) -> bool:
    """`Path.exists` may say False of a file in a folder that is closed to us."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def _cure(path: Path, error: Exception) -> str:
    if is_lock(error):
        return "another program is using it, so close that program, or try again in a moment"
    if os.path.isdir(path):
        return "it is a directory, so move it away"
    return "only the service's group can read the state folder, so use sudo, or join the group arcade"


def _print(database: Database, args: Namespace) -> None:
    """Row by row, so that a large store takes no more memory than a small one."""
    name_of = every_name(database)
    if args.json:
        before = "[\n"
        for row in placed(database.ranked(), name_of):
            fields = ",\n".join(f'    "{column}": {json.dumps(value)}' for column, value in row.items())
            print(f"{before}  {{\n{fields}\n  }}", end="")
            before = ",\n"
        print("[]" if before == "[\n" else "\n]")
    elif args.csv:
        table = csv.writer(sys.stdout)
        table.writerow(COLUMNS)
        table.writerows(map(as_cell, row.values()) for row in placed(database.ranked(), name_of))
    else:
        print(
            "\n\n".join(_format(table, name_of) for table in database.top_tens())
            or f"No scores yet in {args.state_dir}."
        )


def _format(table: list[Score], name_of: Callable[[str], str]) -> str:
    width = max(len(str(row.score)) for row in table)
    lines = [
        f"{n:4}  {row.initials}  {row.score:{width}}  {row.played_at[:10]}  {name_of(row.person)}".rstrip()
        for n, row in enumerate(table, 1)
    ]
    return "\n".join([f"{table[0].game} {table[0].rules}".strip(), *lines])
