"""A backup brings back scores and names, each once, and nothing of what was going on."""

import time

import pytest

from arcade import SECOND
from arcade.storage.database import Database
from arcade.storage.days import stamp
from arcade.storage.rows import Score
from tests.play import to_the_menu
from tests.scoreboard.test_owner import score_as, top
from tests.storage.test_releases import SECOND_RELEASE
from tests.storage.troubles import full_disk, run_sql


def dump(room):
    return [
        run_sql(room.machine.store.path, f"SELECT * FROM {table} ORDER BY 1")
        for table in ("scores", "memory")
    ]


def names(owner):
    return [player["name"] for player in owner.get("/api/players")["players"]]


def tonight(room):
    [table] = room.machine.store.best_of(room.machine.store.calendar.today()).values()
    return [row.score for row in table]


@pytest.fixture
def old_scores(tmp_path_factory):
    """Another cabinet's backup, with 1,200 scores of last month."""
    database, date = Database(path := tmp_path_factory.mktemp("old") / "db"), stamp(time.time() - 30 * 86_400)
    database.write([Score(n, "pinball", "", "red", n, -n, "---", date) for n in range(1, 1201)], {})
    database.close()
    return path.read_bytes()


def test_no_night_seat_saved_game_or_phone_comes_back(open_room):
    room = open_room(config="games.pinball.balls = 2")
    owner, ann = room.owner(), room.player("Ann")
    owner.ok("POST", "/api/night", kind="best", games=["pinball"], names="Bo\nCy", seats=1)
    for _ in range(2):
        room.play_pinball(10)
        room.wait(2 * SECOND)
    room.move_on()
    room.play_pinball(10)
    ann.ok("PUT", "/api/me/seat", colour="blue")
    backup, other = owner.get("/api/backup"), open_room()
    other.owner().ok("PUT", "/api/backup", backup)
    (phone := other.guest()).cookies = ann.cookies
    before, after = ({key.split(".")[0] for key, _ in dump(each)[1]} for each in (room, other))

    assert before - after >= {"night", "match", "seats", "checkpoint"}
    assert (phone.get("/api/me"), names(other.owner())) == (None, ["Ann", "Bo", "Cy"])


def test_release_2_s_backup_gives_its_names_and_scores_and_twice_is_the_same_as_once(room):
    owner, backup = room.owner(), (SECOND_RELEASE / "party-night.db").read_bytes()
    owner.ok("PUT", "/api/backup", backup)
    once = dump(room)

    assert (owner.ok("PUT", "/api/backup", backup), dump(room)) == ({"restored": 0}, once)
    assert top(owner) == [("Bo", 30), ("지우", 20), ("Ann", 10)]
    assert owner.get("/api/night")["night"] is None


def test_old_scores_change_neither_tonight_nor_what_can_be_claimed(open_room, tmp_path, old_scores):
    with open_room(state_dir=tmp_path) as room:
        rows = [room.machine.store.add("pinball", "", "red", score, False) for score in range(1, 31)]
        room.owner().ok("PUT", "/api/backup", old_scores)
        assert tonight(room) == list(range(30, 20, -1))
    room = open_room(state_dir=tmp_path)

    assert tonight(room) == list(range(30, 20, -1))
    room.player("Ann").ok("POST", f"/api/scores/{rows[0].id}/claim")


def test_a_player_who_has_joined_again_is_one_player(room):
    owner, first = room.owner(), room.player("Ann")
    score_as(room, first, 50)
    backup = owner.get("/api/backup")
    owner.ok("DELETE", f"/api/players/{first.id}")
    score_as(room, again := room.player("ANN"), 30)
    owner.ok("PUT", "/api/backup", backup)

    assert (names(owner), top(owner)) == (["ANN"], [("ANN", 50), ("ANN", 30)])
    assert (again.get("/api/me")["name"], first.get("/api/me")) == ("ANN", None)


def test_an_erased_player_who_is_restored_can_score_again(room):
    owner, ann = room.owner(), room.player("Ann")
    backup = owner.get("/api/backup")
    owner.ok("DELETE", f"/api/players/{ann.id}")
    owner.ok("PUT", "/api/backup", backup)
    score_as(room, room.player("Ann"), 30)

    assert top(owner) == [("Ann", 30)]


def test_restore_clear_restore_and_bring_back_gives_each_score_once(room, old_scores):
    room.play_pinball(50)
    to_the_menu(room)
    owner, store = room.owner(), room.machine.store
    owner.ok("PUT", "/api/backup", old_scores)
    store.clear_scores().result()
    owner.ok("PUT", "/api/backup", old_scores)

    assert store.bring_back_scores().result() == 1
    assert sorted(int(row[4]) for row in dump(room)[0]) == sorted([50, *range(1, 1201)])


def test_on_a_full_disk_nothing_is_restored(room, old_scores):
    room.play_pinball(50)
    owner, before = room.owner(), dump(room)
    with full_disk():
        status = owner.ask("PUT", "/api/backup", old_scores).status

    assert (status, dump(room)) == (503, before)
