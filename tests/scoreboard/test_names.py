"""Names from the host's list, and names that the owner hides or changes."""

import json
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest

from arcade import SECOND
from arcade.storage.database import Database
from arcade.web.sign_in import digest
from tests.play import go_to, to_the_menu

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
LIST = "Zoë\nJörg Müller\nAnna-Lena\nKatharina\n김민준"


def offers(room, typed):
    return room.guest().get(f"/api/me/offers?name={quote(typed)}")


def score_as(room, phone, points):
    phone.ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(points)


def page_of(phone, id_):
    tables = phone.get(f"/api/players/{id_}")["tables"]
    return [(table["best"], [row["score"] for row in table["latest"]]) for table in tables]


def all_that_shows(room):
    return room.text + str([room.guest().get(f"/api/{route}") for route in ("now", "scores", "tables")])


@pytest.mark.parametrize("name", ["🇰🇷", SCOTLAND, f"Isla {SCOTLAND}", "🏳️‍🌈"])
def test_a_flag_is_a_name(room, name):
    score_as(room, room.player(name), 50)

    assert [row["name"] for row in room.guest().get("/api/scores")] == [name]


@pytest.mark.parametrize("name", [f"Ann{SCOTLAND[1:]}", SCOTLAND[:-1]])
def test_the_tags_of_a_flag_are_invisible_anywhere_else(room, name):
    assert "invisible" in room.guest().ask("POST", "/api/me", name=name).error


def test_a_guest_is_offered_the_listed_name_that_she_may_have_meant(room):
    room.owner().ok("POST", "/api/players", names=LIST)
    meant = {
        "Zoe": ["Zoë"],
        "jorg": ["Jörg Müller"],
        "Joerg Mueller": ["Jörg Müller"],
        "Anna Lena": ["Anna-Lena"],
        "Katarina": ["Katharina"],
        "민준": ["김민준"],
        "zoë": [],  # it is hers as she typed it
        "Bo": [],
        "🎈": [],
    }

    assert {typed: offers(room, typed) for typed in meant} == meant


def test_nobody_is_offered_a_pupils_a_hidden_or_a_taken_name(room):
    owner = room.owner()
    owner.ok("POST", "/api/night", kind="lesson", names="Zoë")
    owner.ok("POST", "/api/players", names="Chloë\nRenée")
    [chloe] = [player for player in owner.get("/api/players")["players"] if player["name"] == "Chloë"]
    owner.ok("DELETE", f"/api/players/{chloe['id']}/approval")
    room.player("Renée")
    zoe = room.player("Zoe")

    assert [offers(room, typed) for typed in ("Zoey", "Chloe", "Renee")] == [[], [], []]
    assert zoe.get("/api/me")["offers"] == []
    assert zoe.ask("POST", "/api/me/offers", name="Zoë").status == 409


def test_a_guest_who_joined_before_the_list_was_made_finds_her_way_to_her_turn(room):
    zoe = room.player("Zoe")
    room.owner().ok("POST", "/api/night", kind="best", games=["pinball"], names="Zoë\nBo")
    assert zoe.get("/api/me")["offers"] == ["Zoë"]
    assert zoe.ask("POST", "/api/me/offers", name="Bo").status == 409
    zoe.ok("POST", "/api/me/offers", name="Zoë")
    me = zoe.get("/api/me")

    assert (me["name"], me["turn"]["after"], me["offers"]) == ("Zoë", 0, [])


def test_a_phone_that_takes_a_listed_name_sees_only_later_scores_until_it_is_confirmed(room):
    owner = room.owner()
    owner.ok("POST", "/api/night", kind="best", games=["pinball"], names="Ann")
    room.play_pinball(90)
    owner.ok("DELETE", "/api/night")
    phone = room.player("Ann")
    assert page_of(phone, phone.id) == []
    score_as(room, phone, 30)
    assert (page_of(phone, phone.id), page_of(owner, phone.id)) == ([(30, [30])], [(90, [90, 30])])
    assert [player["confirmed"] for player in owner.get("/api/players")["players"]] == [False]
    owner.ok("POST", f"/api/players/{phone.id}/phone")

    assert page_of(phone, phone.id) == [(90, [90, 30])]


def test_a_new_phone_gets_neither_the_old_scores_nor_their_claims_nor_a_rename_at_once(room):
    owner, old = room.owner(), room.player("Ann")
    room.play_pinball(90)
    old.ok("POST", "/api/scores/1/claim")
    owner.ok("DELETE", f"/api/players/{old.id}/phone")
    new = room.player("Ann")

    assert (new.id, page_of(new, new.id), old.get("/api/me")) == (old.id, [], None)
    assert new.ask("DELETE", "/api/scores/1/claim").status == 409
    assert new.ask("PUT", "/api/me/name", name="Rude").status == 403


def test_a_hidden_name_shows_nowhere_whatever_it_becomes(open_room, tmp_path):
    with open_room(state_dir=tmp_path, config="games.pinball.players = 2") as room:
        owner, phone = room.owner(), room.player("Rude")
        phone.ok("PUT", "/api/me/seat", colour="red")
        room.play_pinball(50, 20)
        assert "Rude" in all_that_shows(room)
        room.wait(10 * SECOND)
        to_the_menu(room)
        owner.ok("DELETE", f"/api/players/{phone.id}/approval")
        phone.ok("PUT", "/api/me/name", name="Ruder")
        phone.ok("PUT", "/api/me/seat", colour="red")
        room.play_pinball(60)
        assert "Rude" not in all_that_shows(room)
        room.play_pinball(10)
        owner.ok("POST", "/api/night", kind="best", games=["pinball"], names="Ruder")
        assert "Rude" not in all_that_shows(room)
        owner.ok("DELETE", "/api/night")
    room = open_room(state_dir=tmp_path)
    to_the_menu(room)
    go_to(room, "High scores").tap("green")
    assert "60" in room.text and "Rude" not in all_that_shows(room)
    room.owner().ok("POST", f"/api/players/{phone.id}/approval", name="Ruder")

    assert room.guest().get("/api/scores")[0]["name"] == "Ruder"


def test_a_name_that_is_hidden_in_mid_game_leaves_the_cabinets_screen(open_room):
    room = open_room(config="games.pinball.players = 2")
    phone = room.player("Rude")
    phone.ok("PUT", "/api/me/seat", colour="green")
    room.play_pinball(20)
    assert "Rude" in room.text
    room.owner().ok("DELETE", f"/api/players/{phone.id}/approval")
    assert "Rude" not in all_that_shows(room)
    room.play_pinball(50)

    assert "Rude" not in all_that_shows(room)


def test_a_player_cannot_undo_the_owners_renaming(room):
    phone = room.player("Rude")
    room.owner().ok("PUT", f"/api/players/{phone.id}/name", name="Ann")

    assert phone.ask("PUT", "/api/me/name", name="Rude").status == 403
    assert (phone.get("/api/me")["name"], phone.get("/api/me")["can_rename"]) == ("Ann", False)


def test_once_approval_is_on_an_earlier_players_new_name_awaits_it(room):
    phone = room.player("Ann")
    score_as(room, phone, 50)
    room.owner().ok("PUT", "/api/approval", required=True)
    phone.ok("PUT", "/api/me/name", name="Rude")

    assert "Rude" not in all_that_shows(room)


def test_a_score_of_nothing_has_no_place(room):
    score_as(room, room.player("Bo"), 50)
    ann = room.player("Ann")
    score_as(room, ann, 0)

    assert [(t["best"], t["place"]) for t in ann.get(f"/api/players/{ann.id}")["tables"]] == [(0, None)]


def test_the_people_of_release_2_keep_their_pages(open_room, tmp_path):
    stored = Database(
        Path(
            shutil.copy(
                Path(__file__).parents[1] / "storage/release-2/party-night.db", tmp_path / "arcade.db"
            )
        )
    )
    people = {key[7:]: value for key, value in stored.memory().items() if key.startswith("person.")}
    ann = next(
        row.person
        for row in stored.scores()
        if people.get(row.person, {}).get("role") != "pupil" and row.person
    )
    theirs = sorted(row.score for row in stored.scores() if row.person == ann)
    stored.write((), {f"person.{ann}": json.dumps(people[ann] | {"phone": digest("secret")})})
    stored.close()
    phone = open_room(state_dir=tmp_path).guest()
    phone.cookies["arcade_player"] = "secret"

    assert sorted(score for _, latest in page_of(phone, ann) for score in latest) == theirs
