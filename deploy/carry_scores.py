"""`carry_scores.py NEW OLD` adds to the old store the scores that a failed release took before it fell over.

It imports nothing of the arcade: the new release is broken, and the old one refuses the new store.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path


def carry_scores(new: Path, old: Path) -> None:
    with closing(sqlite3.connect(f"{old.as_uri()}?mode=rw", uri=True)) as sql, sql:
        sql.execute("ATTACH ? AS new", (f"{new.as_uri()}?mode=rw",))
        columns = ", ".join(column[1] for column in sql.execute("PRAGMA main.table_info(scores)"))
        later = "id > (SELECT coalesce(max(id), 0) FROM main.scores)"
        sql.execute(f"INSERT INTO main.scores SELECT {columns} FROM new.scores WHERE {later}")


if __name__ == "__main__":
    carry_scores(*map(Path, sys.argv[1:]))
