"""A party night, played on the cabinet and run from the host's page."""

import shutil

import pytest

from arcade import SECOND
from tests.play import go_to, leave
from tests.scoreboard.room import by_colour


def begin(room, names, kind="best", games=("pinball",), **more):
    host = room.owner()
    host.ok("POST", "/api/night", kind=kind, games=games, names=names, **more)
    return host


def standings(caller):
    return [(row["place"], row["name"], row["total"]) for row in caller.get("/api/tables")["night"]["rows"]]


def match(room, *points):
    room.play_pinball(*points)
    room.move_on()


def test_the_cabinet_calls_up_equal_groups_each_player_on_a_colour(room):
    begin(room, "Ann, Bo, Cy, Di, Ed")
    assert room.text.startswith("Next: Pinball Ann Red Bo Green Cy Blue")
    assert room.lamps == ["red", "green", "blue"]
    match(room, 10, 20, 30)

    assert room.text.startswith("Next: Pinball Di Red Ed Green")


def test_the_best_of_each_players_tries_counts_and_a_tie_shares_its_place(room):
    host = begin(room, "Ann, Bo, =Cy", tries=2)
    match(room, 50, 20, 30)
    assert not host.get("/api/tables")["night"]["is_over"]
    match(room, 10, 50, 40)

    assert standings(host) == [(1, "Ann", 50), (1, "Bo", 50), (3, "=Cy", 40)]
    assert host.get("/api/tables")["night"]["is_over"]
    exported = "\ufeffplace,name,best,pinball\r\n1,Ann,50,50\r\n1,Bo,50,50\r\n3,'=Cy,40,40\r\n"
    assert host.get("/api/night/standings.csv").decode() == exported
    assert room.text.startswith("Pinball")  # the menu


def test_points_add_up_places_across_games_where_the_lowest_wins_too(open_room):
    room = open_room(config="games.lightgame.turns = 1")
    host = begin(room, "Ann, Bo, Cy", "points", ["pinball", "lightgame"])
    match(room, 30, 20, 10)  # 3, 2 and 1 points
    room.play_lightgame(by_colour(400, 200, 300).get)  # 1, 3 and 2

    assert standings(host) == [(1, "Bo", 5), (2, "Ann", 4), (3, "Cy", 3)]


def test_a_late_arrival_plays_every_game_and_is_listed_once(room):
    host = begin(room, "Ann, Bo", "points", ["pinball", "simon"])
    match(room, 30, 20)
    host.ok("POST", "/api/night/players", names="Cy")
    calls = [(call["title"], *call["names"].values()) for call in host.get("/api/night")["night"]["next"]]

    assert calls == [("Pinball", "Cy"), ("Simon Says", "Ann"), ("Simon Says", "Bo"), ("Simon Says", "Cy")]
    assert room.text.startswith("Next: Pinball Cy Red")
    assert host.ask("POST", "/api/night/players", names="ann").error == "Ann is on the list already."


def test_a_no_show_is_set_aside_at_the_cabinet_and_comes_back_by_phone(room):
    begin(room, "Ann, Bo, Cy")
    bo = room.player("bo")
    assert bo.get("/api/me")["turn"] == {"after": 0, "colour": "green", "title": "Pinball"}
    room.tap("yellow")
    go_to(room, "Who is missing? Bo").tap("green")
    assert room.called() == by_colour("Ann", "Cy")
    match(room, 30, 20)
    assert standings(bo) == [(1, "Ann", 30), (2, "Cy", 20), (None, "Bo", None)]
    bo.ok("POST", "/api/me/back")

    assert room.text.startswith("Next: Pinball Bo Red")


def test_a_replayed_match_takes_the_place_of_the_first(room):
    host = begin(room, "Ann, Bo, Cy, Di", seats=2)
    match(room, 90, 20)
    match(room, 30, 40)
    host.ok("DELETE", "/api/night/matches/1")
    assert room.called() == by_colour("Ann", "Bo")
    match(room, 10, 50)

    assert standings(host) == [(1, "Bo", 50), (2, "Di", 40), (3, "Cy", 30), (4, "Ann", 10)]


def test_a_match_that_is_left_is_called_again(room):
    begin(room, "Ann, Bo", games=["lightgame"])
    room.tap("green")
    leave(room)

    assert room.text.startswith("Next: Lightgame Ann Red Bo Green")


def test_after_a_power_cut_the_match_carries_on_with_its_players(room, open_room, tmp_path_factory):
    begin(room, "Ann, Bo, Cy, Di", seats=2)
    match(room, 90, 20)
    room.play_pinball(30)
    card = shutil.copytree(room.state_dir, tmp_path_factory.mktemp("cut") / "state")
    room = open_room(state_dir=card)
    room.tap("green")
    room.wait(SECOND)
    room.play_pinball(40)

    assert standings(room.guest()) == [(1, "Ann", 90), (2, "Di", 40), (3, "Cy", 30), (4, "Bo", 20)]


def test_a_group_is_no_larger_than_the_buttons_can_seat(open_room):
    pins = "[inputs]\nred = 5\ngreen = 6\n[lamps]\nred = 18\ngreen = 19\n[games.lightgame]\nplayers = 2"
    room = open_room(config=f"defaults = false\n{pins}")
    begin(room, "Ann, Bo, Cy, Di", games=["lightgame"])

    assert (room.called(), room.lamps) == (by_colour("Ann", "Bo"), ["red", "green"])


def test_ending_the_night_brings_the_menu_back_and_keeps_the_high_scores(room):
    host = begin(room, "Ann, Bo", seats=1)
    match(room, 30)
    host.ok("DELETE", "/api/night")

    assert (host.get("/api/tables")["night"], room.text.startswith("Pinball")) == (None, True)
    assert [(row["name"], row["score"]) for row in host.get("/api/scores")] == [("Ann", 30)]


@pytest.mark.parametrize(
    "fields, why",
    [
        ({"games": []}, "Choose a game"),
        ({"games": ["yut"]}, "Choose a game"),
        ({"games": ["pinball", "simon"]}, "for one game"),
        ({"tries": 0}, "1 to 10 tries"),
        ({"names": " \n"}, "no names"),
        ({"names": "\n".join(f"P{n}" for n in range(201))}, "at most 200"),
    ],
)
def test_a_bad_plan_is_refused_and_the_old_night_stands(room, fields, why):
    host = begin(room, "Ann")
    plan = {"kind": "best", "games": ["pinball"], "names": "Bo"} | fields

    assert why in host.ask("POST", "/api/night", **plan).error
    assert standings(host) == [(None, "Ann", None)]
