import json
import os
from pathlib import Path

import pytest

from arcade import SECOND
from arcade.storage.database import Database
from arcade.storage.files import is_lost_at_power_off
from tests.play import play_ball
from tests.storage.troubles import connections, full_disk, locked, run_sql


def test_a_store_that_is_locked_at_the_start_is_joined_with_what_was_played_meanwhile(bench, cli, used):
    with locked(used):
        table = bench(state_dir=used.parent)
        assert "Scores are not kept!" in table.text
        play_ball(table, "target1", "target2")
    table.wait(5 * SECOND)
    table.tap("green", "green", "green")
    rows = json.loads(cli("scores", "--json", "--state-dir", used.parent)[1])

    assert [(row["score"], row["initials"]) for row in rows] == [(220, "AAA"), (120, "---")]
    assert "not kept" not in table.text
    assert run_sql(used, "SELECT json FROM memory WHERE key = 'played'") == [('{"pinball": 2}',)]


def test_the_boot_asks_sqlite_to_wait_only_an_instant_for_a_lock(bench, used):
    waits = []
    with connections(lambda sql: waits.extend(sql.execute("PRAGMA busy_timeout").fetchone())):
        bench(state_dir=used.parent)

    assert waits[0] <= 100


def test_a_damaged_store_on_a_full_disk_is_rebuilt_when_there_is_room(bench, kept, used):
    used.write_bytes(b"rubbish" + used.read_bytes()[7:])
    with full_disk():
        table = bench(state_dir=used.parent, config="recordings = false")
        play_ball(table)
        assert "Scores are not kept!" in table.text
    table.wait(SECOND)

    assert kept() == [120, 20]
    assert sorted(path.name for path in used.parent.glob("arcade.db*")) == [
        "arcade.db",
        "arcade.db.damaged-1",
    ]


def test_there_is_a_last_try_at_stopping(bench, kept, used):
    table = bench(state_dir=used.parent)
    with locked(used):
        play_ball(table)
    table.close()

    assert kept() == [120, 20]


def test_a_game_that_is_not_being_saved_says_so(bench, used):
    yut = bench("yut", state_dir=used.parent)
    with locked(used):
        yut.tap("black", "blue")
        assert "Game is not saved!" in yut.text
    yut.wait(SECOND)

    assert "not saved" not in yut.text


def test_the_scores_command_names_a_lock(cli, used):
    with locked(used):
        status, _, errors = cli("scores", "--state-dir", used.parent)

    assert (status, "another program is using it" in errors, "sudo" in errors) == (1, True, False)


def test_what_comes_during_a_write_is_written_next(bench, used, monkeypatch):
    store = (table := bench(state_dir=used.parent)).machine.store
    row = store.add("simon", "", "red", 5, False)
    store.remember("note", {"n": 1})
    write = Database.write

    def write_and_be_overtaken(*args):
        monkeypatch.undo()
        write(*args)
        store.sign(row, "NEW")
        store.remember("note", {"n": 2})

    monkeypatch.setattr(Database, "write", write_and_be_overtaken)
    table.wait(SECOND)

    assert run_sql(used, "SELECT initials FROM scores WHERE game = 'simon'") == [("NEW",)]
    assert run_sql(used, "SELECT json FROM memory WHERE key = 'note'") == [('{"n": 2}',)]


def test_every_write_waits_for_the_card(bench, tmp_path, monkeypatch):
    levels, write = [], Database.write

    def watch(database, *args):
        levels.extend(database.sql.execute("PRAGMA synchronous").fetchone())
        write(database, *args)

    monkeypatch.setattr(Database, "write", watch)
    play_ball(bench(state_dir=tmp_path))

    assert set(levels) == {3}  # EXTRA, in SQLite's manual


def test_a_finished_recording_is_synced_whole(bench, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor)))
    play_ball(table := bench())
    [recording] = (path.stat() for path in table.state_dir.glob("recordings/*"))

    assert (recording.st_ino, recording.st_size) in [(file.st_ino, file.st_size) for file in synced]


OVERLAY = "overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/w 0 0\n"
IN_MEMORY = "tmpfs-root /media/root-rw tmpfs rw 0 0\n"


@pytest.mark.parametrize(
    ("mounts", "lost"),
    [
        (IN_MEMORY + OVERLAY, True),
        (IN_MEMORY + OVERLAY + "/dev/sda1 /var/lib/arcade ext4 rw 0 0", False),
        (OVERLAY, False),  # a container's, on a disk
        ("/dev/mmcblk0p2 / ext4 rw 0 0", False),
    ],
)
def test_an_overlay_in_memory_is_known(mounts, lost):
    assert is_lost_at_power_off(Path("/var/lib/arcade"), mounts) == lost


def test_the_menu_warns_of_an_overlay(bench):
    menu = bench()
    menu.machine.services.health.disk_forgets = True
    menu.tap("blue")

    assert "Scores go at power-off!" in menu.text


def test_a_game_on_a_store_that_is_not_yet_read_does_not_end_the_one_that_is_saved_there(bench, used):
    with bench("pinball", state_dir=used.parent, balls=2) as table:
        play_ball(table)
    [saved] = run_sql(used, "SELECT json FROM memory WHERE key = 'checkpoint.pinball'")
    with locked(used):
        table = bench(state_dir=used.parent, config="games.pinball.balls = 2")
        for _ in range(2):
            play_ball(table)
            table.wait(3 * SECOND)
    table.wait(SECOND)

    assert run_sql(used, "SELECT count(*) FROM scores") == [(2,)]
    assert run_sql(used, "SELECT json FROM memory WHERE key = 'checkpoint.pinball'") == [saved]


def test_the_scores_command_says_who_may_read_a_closed_folder(cli, used, monkeypatch):
    def closed(path, *args, **more):
        if str(path).startswith(f"{used.parent}/"):
            raise PermissionError(13, "Permission denied")
        return stat(path, *args, **more)

    stat = os.stat
    monkeypatch.setattr(os, "stat", closed)  # no mode shuts root out
    monkeypatch.setattr(Path, "stat", closed)
    status, output, errors = cli("scores", "--state-dir", used.parent)

    assert (status, output) == (1, "")
    assert "only the service's group can read the state folder, so use sudo" in errors
