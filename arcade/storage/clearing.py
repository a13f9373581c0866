"""Backups: those that clearing the scores leaves beside the store, and those that the owner takes away."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from arcade.storage.contents import Value
from arcade.storage.database import Database
from arcade.storage.files import backups_of, put_in_place, spare_name
from arcade.storage.rows import Score
from arcade.storage.salvage import readable

# They tell a score, whatever its id has become. The date leads, so that their index is read in order.
FACTS = ("played_at", "game", "rules", "player", "score")
LASTING = ("sound", "played", "open_for", "file", "prizes")  # the kinds that are restored, beside people


def clear(database: Database, path: Path, up_to: int) -> int:
    """Removes the scores up to an id, and returns how many. If it fails, it leaves no backup either."""
    backup, new = spare_name(path, "backup"), path.with_name(f"{path.name}.new")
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


def bring_back(database: Database, path: Path, new_id: Callable[[], int]) -> int:
    """Puts the scores of every backup beside those that were made since, and returns how many."""
    count = 0
    for backup in backups_of(path):
        memory = database.memory()
        erased = memory.get("erasing", {}).get("people", ())
        with readable(backup) as (old, damage):
            rows = (row for row in old.scores() if row.person not in erased)
            count += _add_missing(database, rows, {}, new_id, by_id="restored" not in memory)
        if damage:
            backup.rename(spare_name(path, "damaged"))
        else:
            backup.unlink()
    return count


def restore(database: Database, backup: Path, new_id: Callable[[], int]) -> int:
    """Adds the scores and people that the store lacks of a backup from any cabinet.

    Nothing comes back that was going on then: no night, seat, saved game or signed-in phone.
    Returns how many scores were added.
    """
    with closing(Database(backup, read_only=True)) as old:
        have, theirs = database.memory(), old.memory()
        values = {key: theirs[key] for key in theirs.keys() - have.keys() if key.split(".")[0] in LASTING}
        people, now_known_as = _people_to_keep(have, theirs)
        rows = (
            row._replace(person=now_known_as[row.person]) if row.person in now_known_as else row
            for row in old.scores()
        )
        memory = values | people | {"restored": {"ever": True}}
        return _add_missing(database, rows, memory, new_id, reindex=old.count() > 2 * database.count())


def _people_to_keep(have: dict[str, Value], old: dict[str, Value]) -> tuple[dict[str, Value], dict[str, str]]:
    """The people to write, and the new id of each who has joined again."""

    def who(person: Value) -> tuple[object, ...]:
        return person["name"].casefold(), person["role"] == "pupil", person.get("group", "")

    keys = {who(value): key for key, value in have.items() if key.startswith("person.")}
    people, now_known_as = {}, {}
    for key, person in old.items():
        if not key.startswith("person.") or key in have:
            continue
        if same := keys.get(who(person)):
            now_known_as[key.removeprefix("person.")] = same.removeprefix("person.")
            if person.get("hidden"):
                people[same] = have[same] | {"hidden": True}
        else:
            of_a_phone = ("taken_at", "taken_after", "claimed")
            people[key] = {field: person[field] for field in person if field not in of_a_phone} | {
                "phone": ""
            }
    return people, now_known_as


def _add_missing(
    database: Database,
    rows: Iterator[Score],
    memory: Mapping[str, Value],
    new_id: Callable[[], int],
    by_id: bool = False,
    reindex: bool = False,
) -> int:
    """Each score in the store stands for one of `rows`. Ids count only while all are this cabinet's own."""
    facts = (*FACTS, "id") if by_id else FACTS
    facts_of = attrgetter(*facts)
    database.expect_bulk()
    columns, marks = ", ".join(facts), ", ".join("?" * len(facts))
    database.sql.executescript(
        f"DROP TABLE IF EXISTS temp.had; CREATE TEMP TABLE had AS SELECT {columns} FROM scores;"
        f"CREATE INDEX by_facts ON had ({columns})"
    )
    tick_off = f"DELETE FROM had WHERE rowid = (SELECT rowid FROM had WHERE ({columns}) = ({marks}))"
    count, last_id = 0, database.last_id()

    def missing() -> Iterator[Score]:
        nonlocal count
        for row in rows:
            if not database.sql.execute(tick_off, [*map(str, facts_of(row))]).rowcount:
                count += 1
                yield row._replace(id=new_id()) if row.id > last_id or database.score(row.id) else row

    database.write(missing(), {key: json.dumps(value) for key, value in memory.items()}, reindex=reindex)
    return count
