"""Things that befall a store."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(statement).fetchall()


@contextmanager
def connections(change):
    """Has `change` act on each connection that is opened meanwhile."""
    connect = sqlite3.connect

    def changed(*args, **kwargs):
        change(sql := connect(*args, **kwargs))
        return sql

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", changed)
        yield


@contextmanager
def locked(path, how="EXCLUSIVE"):
    """Another program writes, or with DEFERRED reads. Nobody waits for it in real time."""
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"BEGIN {how}").execute("SELECT * FROM scores").fetchall()
        with connections(lambda sql: sql.execute("PRAGMA busy_timeout = 0")):
            yield


@contextmanager
def full_disk():
    """No file can be written beyond its first kilobyte, as the kernel sees to."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
