"""Clears the scores into a backup beside the store, and brings them back from there."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from arcade.storage.database import Database
from arcade.storage.files import backups_of, put_in_place, spare_name
from arcade.storage.rows import Score
from arcade.storage.salvage import readable


def clear(path: Path, up_to: int) -> int:
    """Removes the scores up to an id, and returns how many. If it fails, it leaves no backup either."""
    backup, new = spare_name(path, "backup"), path.with_name(f"{path.name}.new")
    with closing(Database(path)) as database:
        # The lock is taken first and kept, so that a reader cannot come between the copy and the removal.
        database.sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        count: int = database.sql.execute("SELECT count(*) FROM scores WHERE id <= ?", (up_to,)).fetchone()[0]
        if not count:
            return 0
        try:
            new.unlink(missing_ok=True)
            database.sql.execute("VACUUM INTO ?", (str(new),))
            put_in_place(new, backup)
            database.write((), {"cleared": json.dumps({"last_id": up_to})}, clear_up_to=up_to)
        except BaseException:
            new.unlink(missing_ok=True)
            backup.unlink(missing_ok=True)
            raise
    return count


def bring_back(path: Path, new_id: Callable[[], int]) -> int:
    """Puts the scores of every backup beside those that were made since, and returns how many."""
    count = 0

    def missing(old: Database, database: Database) -> Iterator[Score]:
        nonlocal count
        last_id = database.last_id()
        for row in old.scores():
            there = database.score(row.id)
            if not there or there._replace(initials="") != row._replace(initials=""):
                count += 1
                # Release 1 gave the ids of cleared scores out again.
                yield row._replace(id=new_id()) if there or row.id > last_id else row

    for backup in backups_of(path):
        with closing(Database(path)) as database, readable(backup) as (old, damage):
            database.write(missing(old, database), {})
        if damage:
            backup.rename(spare_name(path, "damaged"))
        else:
            backup.unlink()
    return count
