"""Erasing is all or nothing, and its answer is the truth."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from arcade import SECOND
from arcade.storage import erasing
from arcade.storage.database import Database
from arcade.storage.mentions import value_without
from tests.play import play_ball, to_the_menu
from tests.scoreboard.test_owner import score_as, top
from tests.storage.troubles import connections, full_disk, locked, run_sql


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def traces(folder, *words):
    return {path.name for path, data in files(folder).items() if any(w.encode() in data for w in words)}


@pytest.fixture
def zeb(room):
    """He has a cleared score and a later one, each with its recording."""
    phone = room.player("Zebedee")
    score_as(room, phone, 50)
    room.machine.store.clear_scores().result()
    score_as(room, phone, 30)
    to_the_menu(room)
    return phone


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("short_of", ["any room", "room for the copy", "room for the store"])
def test_on_a_full_disk_nothing_changes(room, zeb, monkeypatch, short_of):
    owner, remove = room.owner(), Database.remove
    before = files(room.state_dir)
    if short_of == "any room":
        with full_disk():
            status = owner.ask("DELETE", f"/api/players/{zeb.id}").status
    else:
        is_store = short_of == "room for the store"
        monkeypatch.setattr(
            Database,
            "remove",
            lambda *args: (no_room if ("erasing" in args[3]) == is_store else remove)(*args),
        )
        status = owner.ask("DELETE", f"/api/players/{zeb.id}").status
    room.wait(SECOND)

    assert (status, files(room.state_dir) == before) == (503, True)
    assert (zeb.get("/api/me")["name"], top(owner)) == ("Zebedee", [("Zebedee", 30)])


def test_pupils_are_not_said_to_be_erased_from_a_store_that_could_not_be_read(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        room.owner().ok("POST", "/api/night", kind="lesson", games=["lightgame"], names="Zebedee\nYolanda")
    with locked(tmp_path / "arcade.db"):
        owner = (room := open_room(state_dir=tmp_path)).owner()
        assert owner.ask("DELETE", "/api/pupils").status == 503
    room.wait(SECOND)
    assert traces(tmp_path, "Zebedee") == {"arcade.db"}

    owner.ok("DELETE", "/api/pupils")
    assert traces(tmp_path, "Zebedee", "Yolanda") == set()


def test_a_power_cut_at_any_step_leaves_all_or_nothing(room, zeb, bench, tmp_path_factory, monkeypatch):
    owner, cuts, fsync = room.owner(), [], os.fsync

    def cut(*_):
        cuts.append(shutil.copytree(room.state_dir, tmp_path_factory.mktemp("cut"), dirs_exist_ok=True))

    def at_each_change(sql):
        sql.set_trace_callback(lambda step: step.startswith(("REPLACE", "DELETE", "COMMIT")) and cut())

    everywhere = traces(room.state_dir, "Zebedee", zeb.id)
    with connections(at_each_change), monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: (fsync(descriptor), cut()))
        owner.ok("DELETE", f"/api/players/{zeb.id}")
    outcomes = set()
    for folder in cuts:
        bench(state_dir=folder).close()
        is_kept = bool(run_sql(folder / "arcade.db", "SELECT 1 FROM memory WHERE key LIKE 'person.%'"))
        left = traces(folder, "Zebedee", zeb.id)
        assert left >= everywhere if is_kept else not left
        assert run_sql(folder / "arcade.db", "SELECT count(*) FROM scores") == [(int(is_kept),)]
        outcomes.add(is_kept)

    assert (outcomes, len(everywhere)) == ({True, False}, 4)


def test_the_recordings_are_synced_before_the_answer(room, zeb, monkeypatch):
    owner, synced = room.owner(), set()

    def fsync(descriptor):
        synced.update(p for p in recordings if p.stat().st_ino == os.fstat(descriptor).st_ino)
        assert not any(b"Zebedee" in path.read_bytes() for path in synced)

    recordings = set(room.state_dir.glob("recordings/*"))
    monkeypatch.setattr(os, "fsync", fsync)
    owner.ok("DELETE", f"/api/players/{zeb.id}")

    assert (synced, len(recordings)) == (recordings, 2)


def test_a_recording_that_cannot_be_changed_is_owned_up_to_and_done_at_the_next_start(room, zeb, bench):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(erasing, "header_without", no_room)
        answer = room.owner().ask("DELETE", f"/api/players/{zeb.id}")
    assert (answer.status, "not yet from every recording" in answer.error) == (500, True)

    copy = shutil.copytree(room.state_dir, room.state_dir / "restarted")
    bench(state_dir=copy).close()
    assert traces(copy, "Zebedee", zeb.id) == set()


def test_he_goes_from_his_seat_the_night_and_his_saved_game(open_room, tmp_path):
    with open_room(state_dir=tmp_path, config="games.pinball.balls = 2") as room:
        zeb = room.player("Zebedee")
        score_as(room, zeb, 10)
    room = open_room(state_dir=tmp_path)
    owner, id_ = room.owner(), zeb.id
    (phone := room.guest()).cookies = zeb.cookies
    phone.ok("PUT", "/api/me/seat", colour="green")
    owner.ok("POST", "/api/night", kind="best", games=["simon"], names="Zebedee\nBo")
    holders = run_sql(tmp_path / "arcade.db", f"SELECT key FROM memory WHERE json LIKE '%{id_}%'")
    assert {key for (key,) in holders} >= {"checkpoint.pinball", "night"}
    owner.ok("DELETE", f"/api/players/{id_}")

    assert traces(tmp_path, "Zebedee", id_) == set()
    assert run_sql(tmp_path / "arcade.db", "SELECT 1 FROM memory WHERE key = 'checkpoint.pinball'")


def test_he_goes_from_a_game_that_is_set_aside():
    def saved(people):
        return {"facts": {"people": 3}, "aside": {"facts": [], "party": {"people": people}}}

    assert value_without({"zeb"}, "checkpoint.yut", saved({"red": "zeb"})) == saved({})


def test_the_others_keep_their_seats_and_their_part_of_a_match():
    seats = {"red": {"person": "zeb", "at": 1}, "blue": {"person": "bo", "at": 2}}
    match = {"people": {"red": "zeb", "blue": "bo"}, "scores": {"red": 1, "blue": 2}}
    trials = {"trials": [{"colour": "red"}, {"colour": "blue"}]}
    bos = {"people": {"blue": "bo"}, "scores": {"blue": 2}, "trials": [{"colour": "blue"}]}

    assert value_without({"zeb"}, "seats", seats) == {"blue": seats["blue"]}
    assert value_without({"zeb"}, "match.n.1", match | trials) == bos
    assert value_without({"zeb", "bo"}, "match.n.1", match | trials) == {}


def test_a_game_that_begins_meanwhile_does_not_write_the_name_down_again(open_room, tmp_path, monkeypatch):
    room = open_room(state_dir=tmp_path, config="games.pinball.balls = 2")
    owner, zeb, remove = room.owner(), room.player("Zebedee"), Database.remove
    zeb.ok("PUT", "/api/me/seat", colour="red")

    def begin_a_game_first(*args):
        workers, room.machine.workers = room.machine.workers, []
        room.tap("launch")
        room.machine.workers = workers
        return remove(*args)

    monkeypatch.setattr(Database, "remove", begin_a_game_first)
    owner.ok("DELETE", f"/api/players/{zeb.id}")
    assert room.machine.services.seating.playing.people == {"red": zeb.id}
    room.tap("drain")
    room.wait(3 * SECOND)
    assert traces(tmp_path, "Zebedee", zeb.id) == set()

    play_ball(room)
    assert ([name for name, _ in top(owner)], traces(tmp_path, "Zebedee", zeb.id)) == ([""], set())


GROWTH = """
import re, sys
from pathlib import Path
from arcade.storage.erasing import erase
from arcade.storage.database import Database
from arcade.storage.store import Store

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) / 1000

store = Store(Path(sys.argv[1]), lambda: 0)
database, before = Database(store.path), peak()
assert erase({"0123456789ab"}, database, store)
print(peak() - before)
"""


def test_memory_stays_flat_beside_a_cleared_copy_of_23_mb(tmp_path):
    Database(copy := tmp_path / "arcade.db.backup-1").close()
    with closing(sqlite3.connect(copy)) as sql, sql:
        sql.execute("""
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 270000)
            INSERT INTO scores SELECT i, 'pinball', '', 'red', i, -i, '---', '2026-01-01T00:00:00Z',
                iif(i = 270000, '0123456789ab', '') FROM n
        """)
    assert copy.stat().st_size > 23_000_000

    assert (
        float(subprocess.check_output([sys.executable, "-c", GROWTH, tmp_path])) < 12
    )  # MB: SQLite's caches
    assert run_sql(copy, "SELECT count(*), max(person) FROM scores") == [(269_999, "")]


def test_an_id_is_found_among_bytes_that_could_be_part_of_one():
    """In an index, it lies right against the bytes before and after it."""
    mentions = erasing._finder({"00c0ffee1234", "abcdef012345", "p-1]"})

    assert all(map(mentions, [b"\0fe00c0ffee1234ab", b"abcdef012345", b'"p-1]"']))
    assert not any(map(mentions, [b"", b"00c0ffee123 4", b"abcdef1234500c0ffee", b"p-1"]))
