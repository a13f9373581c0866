"""A write that makes the indexes afresh is still one transaction."""

from contextlib import closing

import pytest

from arcade.storage.database import Database
from arcade.storage.rows import Score

ROWS = [Score(n, "simon", "", "red", n, -float(n), "---", "2026-01-01T00:00:00Z", "ann") for n in (1, 2, 3)]


def test_the_store_keeps_its_indexes_whether_or_not_the_write_ends(tmp_path):
    def broken_off():
        yield ROWS[1]
        raise OSError

    with closing(Database(tmp_path / "arcade.db")) as database:
        database.write(ROWS[:1], {}, reindex=True)
        with pytest.raises(OSError):
            database.write(broken_off(), {}, reindex=True)
        database.write(ROWS[2:], {}, reindex=True)

    with closing(Database(tmp_path / "arcade.db")) as database:  # it refuses a store that lacks an index
        database.check()
        assert [row.id for row in database.ranked()] == [3, 1]
