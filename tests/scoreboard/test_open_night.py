"""Guests put their own names on a running night's list, if its host allows that."""

import pytest
from playwright.sync_api import expect

from arcade.services import nights
from tests.scoreboard.pages import FITS, join, press, sign_in
from tests.scoreboard.room import by_colour
from tests.scoreboard.test_night import begin, match, standings
from tests.storage.troubles import locked

JOIN = "POST", "/api/me/night"


def test_a_night_is_shut_until_its_host_opens_it_and_the_next_is_shut_again(room):
    host, cy = begin(room, "Ann, Bo"), room.player("Cy")
    assert not cy.get("/api/me")["may_join"] and "Ask the host" in cy.ask(*JOIN).error
    assert cy.ask("PUT", "/api/night/open", open=True).status == 401
    match(room, 10, 20)

    host.ok("PUT", "/api/night/open", open=True)
    assert cy.get("/api/me")["may_join"] and room.guest().ask(*JOIN).status == 401
    cy.ok(*JOIN)
    assert room.text.startswith("Next: Pinball Cy Red")
    match(room, 30)
    cy.ok(*JOIN)  # a second time earns no second turn
    assert standings(host) == [(1, "Cy", 30), (2, "Bo", 20), (3, "Ann", 10)]
    assert not cy.get("/api/me")["may_join"] and not room.machine.services.seating.calls()
    assert not host.get("/api/tables")["night"]["is_over"]  # somebody may yet join
    host.ok("PUT", "/api/night/open", open=False)
    assert host.get("/api/tables")["night"]["is_over"]

    begin(room, "Ann")
    assert cy.ask(*JOIN).status == 400


def test_an_open_night_can_begin_with_nobody_and_stays_open_after_a_power_cut(open_room, tmp_path):
    room = open_room(state_dir=tmp_path)
    assert room.owner().ask("POST", "/api/night", kind="best", games=["pinball"], names="").status == 400
    begin(room, "", open=True)
    room.close()
    room = open_room(state_dir=tmp_path)
    for name in ("Ann", "Bo"):
        room.player(name).ok(*JOIN)

    assert room.called() == by_colour("Ann", "Bo")


def test_joining_leaves_the_match_in_play_alone(room):
    host = begin(room, "Ann", open=True)
    room.tap("launch")
    room.player("Bo").ok(*JOIN)
    room.tap("drain")

    assert [len(each["names"]) for each in host.get("/api/night")["night"]["matches"]] == [1]
    assert room.called() == by_colour("Bo")


def test_a_name_that_may_not_be_shown_cannot_join(room):
    host = begin(room, "Ann", open=True)
    host.ok("DELETE", f"/api/players/{(hidden := room.player('Rude')).id}/approval")
    host.ok("PUT", "/api/approval", required=True)
    waiting = room.player("Bo")
    assert [phone.ask(*JOIN).status for phone in (hidden, waiting)] == [400, 400]

    host.ok("POST", f"/api/players/{waiting.id}/approval", name="Bo")
    waiting.ok(*JOIN)


def test_a_lesson_cannot_be_opened(room):
    host = room.owner()
    assert host.ask("POST", "/api/night", kind="lesson", names="Ann", open=True).status == 400
    assert host.get("/api/night")["night"] is None
    host.ok("POST", "/api/night", kind="lesson", names="Ann")

    assert "teacher" in host.ask("PUT", "/api/night/open", open=True).error


def test_a_full_list_and_a_failing_card_take_nobody(room, monkeypatch):
    host, bo = begin(room, "Ann", open=True), room.player("Bo")
    with locked(room.state_dir / "arcade.db"):
        assert bo.ask(*JOIN).status == 503
    monkeypatch.setattr(nights, "MAX_PLAYERS", 1)

    assert "at most 1" in bo.ask(*JOIN).error
    assert len(standings(host)) == 1


@pytest.mark.slow
def test_a_host_opens_a_night_a_guest_joins_and_the_host_shuts_it(room, visit):
    host = sign_in(visit(f"{room.url}night"), room.code())
    host.locator("#begin-open").check()
    host.get_by_label("Pinball").check()
    press(host, "Start the night")
    ann, bo = join(visit(room.url), "Ann"), join(visit(room.url), "Bo")
    press(ann, "Count me in")
    expect(ann.locator("#notes")).to_have_text("You are next! Pinball, on Red.")
    expect(host.locator("#standings")).to_contain_text("Ann")
    expect(bo.locator("#notes")).to_contain_text("Count me in")

    host.locator("#open").click()
    expect(bo.locator("#notes")).to_be_empty()
    assert host.evaluate(FITS) and ann.evaluate(FITS)
