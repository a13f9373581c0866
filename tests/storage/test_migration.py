import shutil
import sqlite3
from contextlib import closing

import pytest

from arcade.storage.database import Database
from tests.storage.test_releases import RELEASE
from tests.storage.troubles import connections, run_sql


@pytest.mark.parametrize("breaks_at", ["bests", "progress", "user_version"])
def test_a_migration_that_is_broken_off_leaves_the_old_version_whole(tmp_path, breaks_at):
    def break_off(action, name, value, *_):
        is_the_step = name == breaks_at and value and action != sqlite3.SQLITE_READ
        return sqlite3.SQLITE_DENY if is_the_step else sqlite3.SQLITE_OK

    def whole():
        queries = ("PRAGMA user_version", "SELECT * FROM sqlite_master", "SELECT * FROM scores")
        return [run_sql(path, query) for query in queries]

    path = tmp_path / "arcade.db"
    shutil.copyfile(RELEASE / "scorekeeper.db", path)
    before = whole()
    with connections(lambda sql: sql.set_authorizer(break_off)), pytest.raises(sqlite3.DatabaseError):
        Database(path)

    assert whole() == before
    with closing(Database(path)) as database:
        assert [row.score for row in database.ranked()] == [600, 600, 6630, 3]
