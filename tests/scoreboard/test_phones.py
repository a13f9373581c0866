"""Names, seats and claims."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from arcade import SECOND
from arcade.services import scores
from tests.play import go_to, to_the_menu


def top(room):
    return [(row["name"], row["score"]) for row in room.guest().get("/api/scores")]


@pytest.mark.parametrize("name", ["민준", "Zoë", "ليلى", "नीलम", "👩‍🚀", "<b>O'Neil</b>", "x" * 40])
def test_a_name_in_any_script_stands_beside_its_score(room, name):
    room.player(name).ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(50)

    assert top(room) == [(name, 50)]


@pytest.mark.parametrize(
    "name, why",
    [
        ("  ", "needs a letter"),
        ("x" * 41, "at most 40"),
        ("a\u202eb", "invisible"),
        ("\ud800a", "invisible"),
        ("ZOE\u0308", "has that name already"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(room, name, why):
    room.player("Zoë")
    phone = room.guest()

    assert why in phone.ask("POST", "/api/me", name=name).error
    assert phone.get("/api/me") is None


def test_the_api_has_the_objects_of_the_command_with_an_id(room, cli, tmp_path):
    room.player("Ann").ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(50)
    [printed] = json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])

    assert room.guest().get("/api/scores") == [printed | {"id": 1}]
    assert (printed["name"], "initials" in printed) == ("Ann", True)


def test_the_cabinets_screens_use_the_names_and_ask_for_no_initials(open_room):
    room = open_room(config="games.pinball.players = 2")
    room.player("Ann").ok("PUT", "/api/me/seat", colour="red")
    room.player("Bo").ok("PUT", "/api/me/seat", colour="green")
    room.play_pinball(50)
    assert "Bo" in room.text
    room.play_pinball(70)
    room.wait(6 * SECOND)
    assert "Bo" in room.text and "nitials" not in room.text
    to_the_menu(room)
    go_to(room, "High scores").tap("green")

    assert room.text.startswith("Pinball 1. Bo 70 2. Ann 50")


def test_a_seat_is_for_one_player_and_one_game(room):
    ann, bo = room.player("Ann"), room.player("Bo")
    ann.ok("PUT", "/api/me/seat", colour="red")
    assert bo.ask("PUT", "/api/me/seat", colour="red").error == "That seat is taken."
    bo.ok("PUT", "/api/me/seat", colour="blue")
    room.play_pinball(50, 70)

    assert top(room) == [("", 70), ("Ann", 50)]
    assert ann.get("/api/now")["seats"] == {"blue": "Bo"}  # he has not played yet


def test_a_seat_is_given_up_after_15_minutes(room):
    room.player("Ann").ok("PUT", "/api/me/seat", colour="red")
    room.wait(15 * 60 * SECOND)
    room.play_pinball(50)

    assert top(room) == [("", 50)]


def test_of_many_phones_that_claim_one_score_at_once_one_gets_it(room):
    phones = {name: room.player(name) for name in ("Ann", "Bo", "Cy", "Di")}
    room.play_pinball(50)
    [offer] = room.guest().get("/api/now")["unclaimed"]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(
            lambda phone: phone.ask("POST", f"/api/scores/{offer['id']}/claim"), phones.values()
        )
    statuses = dict(zip(phones, (answer.status for answer in answers), strict=True))

    assert sorted(statuses.values()) == [200, 409, 409, 409]
    assert top(room) == [(min(statuses, key=statuses.get), 50)]
    assert room.guest().get("/api/now")["unclaimed"] == []


def test_a_signed_or_an_old_score_cannot_be_claimed(room, monkeypatch):
    room.play_pinball(50)
    room.wait(6 * SECOND)
    room.tap("green", "green", "green")
    room.play_pinball(70)
    ann = room.player("Ann")
    assert ann.ask("POST", "/api/scores/1/claim").status == 409
    monkeypatch.setattr(scores, "CLAIM_SECONDS", -60)

    assert ann.ask("POST", "/api/scores/2/claim").status == 409


def test_a_player_renames_herself_but_takes_nobodys_name(room):
    ann, _ = room.player("Ann"), room.player("Bo")
    ann.ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(50)
    assert ann.ask("PUT", "/api/me/name", name="bo").status == 400
    ann.ok("PUT", "/api/me/name", name="Anna")

    assert top(room) == [("Anna", 50)]


def test_a_players_page_has_her_best_and_her_progress_after_a_restart(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        ann = room.player("Ann")
        room.play_pinball(90)
        for points in (30, 70, 50):
            ann.ok("PUT", "/api/me/seat", colour="red")
            room.play_pinball(points)
    phone = open_room(state_dir=tmp_path).guest()
    phone.cookies = ann.cookies
    [table] = phone.get(f"/api/players/{ann.id}")["tables"]

    assert (table["title"], table["best"], table["place"]) == ("Pinball", 70, 2)
    assert [row["score"] for row in table["latest"]] == [30, 70, 50]


def test_a_name_that_awaits_approval_is_shown_nowhere(open_room):
    room = open_room(config="web.approve_names = true\ngames.pinball.players = 2")
    owner, phone = room.owner(), room.player("Rude")
    phone.ok("PUT", "/api/me/seat", colour="red")

    def seen():
        return room.text + str([room.guest().get(f"/api/{route}") for route in ("now", "scores", "tables")])

    assert "Rude" not in seen()
    room.play_pinball(50, 20)
    assert "Rude" not in seen()
    phone.ok("PUT", "/api/me/name", name="Ruder")
    assert owner.ask("POST", f"/api/players/{phone.id}/approval", name="Rude").status == 409
    owner.ok("POST", f"/api/players/{phone.id}/approval", name="Ruder")
    assert top(room)[0] == ("Ruder", 50)
    phone.ok("PUT", "/api/me/name", name="Rudest")
    assert "Rudest" not in seen()


def test_a_player_with_no_phone_takes_a_seat_with_the_buttons(room):
    room.owner().ok("POST", "/api/players", names="Ann, Bo")
    go_to(room, "Who plays?").tap("green", "green")
    go_to(room, "Red Bo?").tap("green", "yellow")
    room.play_pinball(50)

    assert top(room) == [("Bo", 50)]
