"""Prizes at a party night, on the TV, on phones and on the owner's page."""

import pytest
from playwright.sync_api import expect

from tests.prizes.stall import NOTHING, STALL, STICKER, SWEET, throw
from tests.scoreboard.pages import FITS, TV, press, sign_in


def test_a_match_pays_its_players_by_name_and_a_hidden_name_leaves_the_prize(open_room):
    room = open_room(config=STALL)
    (host := room.owner()).ok("POST", "/api/night", kind="best", games=["throws"], names="Ann, Bo")
    room.tap("green")
    assert throw(room, NOTHING, SWEET).text.startswith("Bo: A sweet!")
    assert room.fired == ["tickets"]
    assert host.get("/api/now")["last"]["prizes"] == [{"says": "A sweet!", "seats": [1]}]

    host.ok("DELETE", f"/api/players/{host.get('/api/players')['players'][1]['id']}/approval")
    assert room.text.startswith("Green: A sweet!")
    room.move_on()
    assert "sweet" not in room.text


def test_only_the_owner_sees_the_counts_or_sets_them_back(open_room):
    room = throw(open_room("throws", config=STALL), SWEET)
    guest, owner = room.guest(), room.owner()
    assert {guest.ask(method, "/api/prizes").status for method in ("GET", "DELETE")} == {401}
    assert [prize["given"] for prize in owner.get("/api/prizes")] == [1, 0, 0]

    owner.ok("DELETE", "/api/prizes")
    assert [prize["given"] for prize in owner.get("/api/prizes")] == [0, 0, 0]


@pytest.mark.slow
def test_the_tv_and_the_phones_show_the_words_as_text_and_the_owner_counts(open_room, visit):
    room = open_room("throws", config=STALL.replace("A sticker!", "<b>A sticker</b>"), players=2)
    tv, phone = visit(f"{room.url}tv", TV), visit(room.url)
    owner = sign_in(visit(f"{room.url}owner"), room.code())
    expect(tv.locator("#title")).to_contain_text("Throws")
    throw(room, STICKER, SWEET)

    expect(tv.locator("#prizes")).to_have_text("Red: <b>A sticker</b> · Green: A sweet!")
    expect(phone.locator("#play")).to_contain_text("Green: A sweet!")
    expect(owner.locator("#prizes li").first).to_have_text("A sweet! Throws1")
    press(owner, "Count from zero")
    press(owner.get_by_role("dialog"), "Count from zero")
    expect(owner.locator("#prizes li").first).to_have_text("A sweet! Throws0")
    assert phone.evaluate(FITS) and owner.evaluate(FITS)
