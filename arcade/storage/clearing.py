"""Backups: those that clearing the scores leaves beside the store, and those that the owner takes away."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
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
            database.copy_to(new)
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
    for backup in backups_of(path):
        with closing(Database(path)) as database, readable(backup) as (old, damage):
            missing = (row for row in old.scores() if _unsigned(database.score(row.id)) != _unsigned(row))
            count += _put_beside(database, missing, {}, new_id)
        if damage:
            backup.rename(spare_name(path, "damaged"))
        else:
            backup.unlink()
    return count


def restore(path: Path, backup: Path, new_id: Callable[[], int]) -> int:
    """Adds whatever the store lacks of a backup from any cabinet, and returns how many scores that was."""
    facts = ("game", "rules", "player", "score", "played_at")  # another cabinet's ids say nothing
    columns, marks = ", ".join(facts), ", ".join("?" * len(facts))
    with closing(Database(path)) as database, readable(backup) as (old, _):
        database.sql.executescript(
            f"CREATE TEMP TABLE had AS SELECT {columns} FROM scores; CREATE INDEX by_facts ON had ({columns})"
        )

        def is_missing(row: Score) -> bool:
            values = [str(getattr(row, fact)) for fact in facts]
            return not database.sql.execute(
                f"SELECT 1 FROM had WHERE ({columns}) = ({marks})", values
            ).fetchone()

        have = database.memory()
        lacking = {key: json.dumps(value) for key, value in old.memory().items() if key not in have}
        return _put_beside(database, filter(is_missing, old.scores()), lacking, new_id)


def _put_beside(
    database: Database, rows: Iterable[Score], memory: Mapping[str, str], new_id: Callable[[], int]
) -> int:
    count, last_id = 0, database.last_id()

    def with_free_ids() -> Iterator[Score]:
        nonlocal count
        for row in rows:
            count += 1
            yield row._replace(id=new_id()) if row.id > last_id or database.score(row.id) else row

    database.write(with_free_ids(), memory)
    return count


def _unsigned(row: Score | None) -> Score | None:
    return row and row._replace(initials="", person="")
