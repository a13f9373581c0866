"""Removing a score, renaming and erasing a player, and backups."""

import csv
import io
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.play import to_the_menu
from tests.storage.troubles import run_sql

RELEASE_1 = Path(__file__).parents[1] / "storage/release-1/referee.db"


def top(caller):
    return [(row["name"], row["score"]) for row in caller.get("/api/scores")]


def score_as(room, phone, points):
    phone.ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(points)


def test_removing_a_score_brings_the_eleventh_into_the_top_ten(room):
    room.play_pinball(*range(10, 120, 10))
    owner = room.owner()
    best = owner.get("/api/scores")[0]["id"]
    owner.ok("DELETE", f"/api/scores/{best}")

    assert [score for _, score in top(owner)] == list(range(100, 0, -10))
    assert owner.ask("DELETE", f"/api/scores/{best}").status == 404


def test_the_owner_renames_a_player_and_moves_her_to_a_new_phone(room):
    owner, old = room.owner(), room.player("Ann")
    score_as(room, old, 50)
    owner.ok("PUT", f"/api/players/{old.id}/name", name="Anna")
    owner.ok("DELETE", f"/api/players/{old.id}/phone")

    assert (room.player("anna").id, old.get("/api/me"), top(owner)) == (old.id, None, [("Anna", 50)])


def test_an_erased_player_is_in_no_file_on_the_card(open_room, tmp_path, cli):
    room = open_room(state_dir=tmp_path, config="games.pinball.players = 2")
    owner, leaver = room.owner(), room.player("Zebediah")
    room.player("Bo").ok("PUT", "/api/me/seat", colour="green")
    score_as(room, leaver, 50)
    room.play_pinball(30)
    room.machine.store.clear_scores().result()
    to_the_menu(room)
    owner.ok("POST", "/api/night", kind="best", games=["pinball"], names="Zebediah\nBo")
    room.play_pinball(70, 40)
    owner.ok("PUT", f"/api/players/{leaver.id}/name", name="Zebedee")
    owner.get("/api/backup")
    (tmp_path / "arcade.db.damaged-1").write_bytes(b"\0" * 100 + (tmp_path / "arcade.db").read_bytes()[100:])

    def files_with_the_name():
        return {file.name for file in tmp_path.rglob("*") if file.is_file() and b"Zebed" in file.read_bytes()}

    recordings = {"000001-pinball.jsonl", "000002-pinball.jsonl"}
    assert files_with_the_name() == {"arcade.db", "arcade.db.backup-1", "arcade.db.damaged-1", *recordings}
    owner.ok("DELETE", f"/api/players/{leaver.id}")

    assert (files_with_the_name(), leaver.get("/api/me")) == (set(), None)
    room.machine.store.bring_back_scores().result()
    assert top(owner) == [("Bo", 40), ("Bo", 30)]
    assert [row["name"] for row in owner.get("/api/night")["night"]["rows"]] == ["Bo"]
    status, output, _ = cli("replay", tmp_path / "recordings/000002-pinball.jsonl")
    assert (status, "70" in output) == (0, True)


def test_a_player_is_not_erased_in_the_middle_of_her_game(room):
    ann = room.player("Ann")
    ann.ok("PUT", "/api/me/seat", colour="red")
    room.tap("launch")

    assert "playing" in room.owner().ask("DELETE", f"/api/players/{ann.id}").error


def test_a_backup_moves_scores_and_names_to_another_cabinet_beside_its_own(room, open_room):
    score_as(room, room.player("Ann"), 50)
    backup = room.owner().get("/api/backup")
    other = open_room()
    score_as(other, other.player("Bo"), 70)
    owner = other.owner()

    assert [owner.ok("PUT", "/api/backup", backup)["restored"] for _ in range(2)] == [1, 0]
    assert top(owner) == [("Bo", 70), ("Ann", 50)]
    to_the_menu(other)
    other.play_pinball(60)
    assert top(owner) == [("Bo", 70), ("", 60), ("Ann", 50)]


def test_a_backup_holds_no_code_folder_or_password(open_room, tmp_path):
    (folder := tmp_path / "my-games").mkdir()
    secrets = f'games.folder = "{folder}"\nmqtt.password = "swordfish"\nowner.button_code = "red red red red"'
    room = open_room(config=secrets)
    room.play_pinball(50)
    owner = room.owner()
    backup = owner.get("/api/backup")

    for secret in ("my-games", "swordfish", "red red", owner.cookies["arcade_owner"].value):
        assert secret.encode() not in backup


def test_a_store_of_release_1_is_a_backup_too(room):
    count = run_sql(shutil.copy(RELEASE_1, room.state_dir / "old"), "SELECT count(*) FROM scores")[0][0]

    assert room.owner().ok("PUT", "/api/backup", RELEASE_1.read_bytes())["restored"] == count > 0


@pytest.mark.parametrize("kind", ["empty", "text", "half", "another program's", "newer"])
def test_a_bad_backup_is_refused_and_changes_nothing(room, tmp_path, kind):
    room.play_pinball(50)
    owner, made = room.owner(), tmp_path / "made"
    good = owner.get("/api/backup")
    made.write_bytes(
        {"text": b"Name\nAnn\n" * 99, "half": good[: len(good) // 2], "newer": good}.get(kind, b"")
    )
    if change := {"another program's": "CREATE TABLE cats (name)", "newer": "PRAGMA user_version = 3"}.get(
        kind
    ):
        run_sql(made, change)
    answer = owner.ask("PUT", "/api/backup", made.read_bytes())

    assert answer.status == 400
    assert ("newer release" if kind == "newer" else "not a backup") in answer.error
    assert (top(owner), [file.name for file in tmp_path.glob("arcade.db*")]) == ([("", 50)], ["arcade.db"])


def test_a_backup_that_would_fill_the_card_is_refused_before_it_is_read(room, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=320_000_000))
    answer = room.owner().ask("PUT", "/api/backup", headers={"Content-Length": "300000001"})

    assert answer.error == "That file is too large: the card has room for 300 MB."


def test_a_name_stays_text_in_the_csv(room):
    score_as(room, room.player('=1+1,"x"'), 50)
    [row] = csv.DictReader(io.StringIO(room.owner().get("/api/scores.csv").decode("utf-8-sig")))

    assert (row["name"], row["score"], "initials" in row) == ('\'=1+1,"x"', "50", True)


def test_a_store_of_release_1_moves_to_version_2_beside_a_copy(open_room, tmp_path, cli):
    path = Path(shutil.copy(RELEASE_1, tmp_path / "arcade.db"))
    before = json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])
    open_room(state_dir=tmp_path).player("Ann").get("/api/tables")

    assert (tmp_path / "arcade.db.version-1").read_bytes() == RELEASE_1.read_bytes()
    assert run_sql(path, "PRAGMA user_version") == [(2,)]
    assert json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1]) == before != []
