"""A command is one transaction, while the game's thread goes on changing the same store."""

import json
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from sqlite3 import connect

import pytest

from arcade.storage.database import Database
from arcade.storage.keeper import Keeper
from arcade.storage.store import Store
from arcade.storage.trouble import Unavailable
from tests.storage.troubles import full_disk, locked, run_sql


@pytest.fixture
def store(tmp_path):
    """It holds a note and a score. `work` gives its keeper a turn."""
    store = Store(tmp_path, lambda: 0)
    keeper = Keeper(store)

    def work():
        with suppress(Exception):  # as the worker does
            keeper.update(None)

    store.work = work
    store.remember("note", {"a": 0, "b": 0})
    store.add("simon", "", "red", 5, False)
    work()
    return store


def command(store):
    """It changes the note's `a`, and gives the score to ann."""

    def job():
        store.change("note", lambda note: note | {"a": 1})
        store.give(store.recent[0], "ann")
        return "done"

    store.transact(job, answer := Future())
    return answer


def seen(contents):
    return contents.recall("note"), [(row.person, row.initials) for row in contents.recent]


def on_disk(store):
    [(note,)] = run_sql(store.path, "SELECT json FROM memory WHERE key = 'note'")
    return json.loads(note), run_sql(store.path, "SELECT person, initials FROM scores")


def during_the_write(monkeypatch, action):
    write = Database.write

    def overtaken(*args):
        monkeypatch.undo()
        action()
        write(*args)

    monkeypatch.setattr(Database, "write", overtaken)


BEFORE, AFTER = ({"a": 0, "b": 0}, [("", "---")]), ({"a": 1, "b": 0}, [("ann", "---")])


def test_nobody_sees_a_change_until_the_file_has_it(store, monkeypatch):
    answer, views = command(store), []
    during_the_write(monkeypatch, lambda: views.extend([seen(store), seen(store.frozen()), answer.done()]))
    store.work()

    assert views == [BEFORE, BEFORE, False]
    assert (answer.result(0), seen(store.frozen()), on_disk(store)) == ("done", AFTER, AFTER)


@pytest.mark.parametrize("when", ["before the write", "during it"])
def test_what_the_game_s_thread_changes_meanwhile_is_kept_too(store, monkeypatch, when):
    def play():
        store.change("note", lambda note: note | {"b": note["b"] + 1})
        store.sign(store.recent[0], "ABC")

    command(store)
    during_the_write(monkeypatch, play) if when == "during it" else play()
    store.work()
    store.work()

    assert seen(store) == on_disk(store) == ({"a": 1, "b": 1}, [("ann", "ABC")])


def test_a_value_that_is_put_back_during_the_write_is_put_back_in_the_file(store, monkeypatch):
    command(store)
    during_the_write(monkeypatch, lambda: store.remember("note", {"a": 0, "b": 0}))
    store.work()
    store.work()

    assert seen(store)[0] == on_disk(store)[0] == {"a": 0, "b": 0}


@pytest.mark.parametrize("trouble", [lambda path: full_disk(), locked], ids=["full", "locked"])
def test_a_refused_command_is_never_made_but_a_finished_game_waits_for_the_disk(store, trouble):
    with trouble(store.path):
        answer = command(store)
        store.add("simon", "", "green", 7, False)
        store.work()
        assert isinstance(answer.exception(0), Unavailable)
        assert isinstance(command(store).exception(0), Unavailable)  # at once, now that it is known
    store.work()

    assert seen(store) == on_disk(store) == ({"a": 0, "b": 0}, [("", "---")] * 2)


def test_a_job_that_raises_and_one_that_is_withdrawn_change_nothing(store):
    with pytest.raises(ZeroDivisionError):
        store.transact(lambda: (store.remember("note", {"a": 2}), 1 / 0), Future())
    assert command(store).cancel()
    store.work()

    assert seen(store) == on_disk(store) == BEFORE


@pytest.mark.parametrize("damage", [b"", b"rubbish" * 999])
def test_a_command_that_meets_damage_is_made_after_the_repair(store, damage):
    answer = command(store)
    store.path.write_bytes(damage)
    store.work()

    assert (answer.result(0), seen(store), on_disk(store)) == ("done", AFTER, AFTER)


def test_a_claim_does_not_bring_back_a_score_that_was_cleared_just_before(store):
    store.clear_scores()
    command(store)
    store.work()

    assert seen(store)[1] == on_disk(store)[1] == []


def test_a_store_that_could_not_be_read_is_not_taken_for_empty(store):
    with locked(store.path):
        Keeper(unread := Store(store.folder, lambda: 0))

    assert not unread.frozen().has_been_read
    for ask in (unread.transact, unread.rewrite):
        with pytest.raises(Unavailable):
            ask(lambda: pytest.fail("it was run"), Future())


def test_a_command_that_waits_out_a_real_lock_is_refused_within_five_seconds(store):
    with closing(connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        answer, began = command(store), time.monotonic()
        store.work()

    assert isinstance(answer.exception(0), Unavailable)
    assert time.monotonic() - began < 5


def test_a_removed_score_stays_so_if_the_one_that_moves_up_is_damaged(store):
    for score in range(11, 41):
        store.add("simon", "", "red", score, False)
    store.work()
    run_sql(store.path, "UPDATE scores SET initials = x'ff' WHERE score = '30'")
    store.rewrite(lambda: lambda file, _: file.remove("score = ?", "40"), answer := Future())
    store.work()

    assert answer.result(0) == 1
    assert [row.score for row in store.top("simon", "")] == [*range(39, 30, -1), 29]
    assert run_sql(store.path, "SELECT 1 FROM scores WHERE score = '40'") == []
