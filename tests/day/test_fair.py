"""A stall's day, as its owner and its queue meet it."""

import csv
import io

import pytest
from playwright.sync_api import expect

from arcade import MS, SECOND
from arcade.screens.signing import Signing
from tests.day.conftest import at
from tests.play import go_to, play_ball, to_the_menu, watch_simon
from tests.scoreboard.pages import FITS, PHONE, TV, press, rows, sign_in
from tests.scoreboard.room import OWNER_CODE


def play(cabinet, points, letter=0):
    """Pinball earns ten a second. The first initial is moved on by `letter`."""
    play_ball(cabinet, seconds=points // 10)
    cabinet.until(lambda: isinstance(cabinet.machine.scene, Signing))
    cabinet.wait(SECOND)
    cabinet.tap(*["blue"] * letter, "green", "green", "green")
    to_the_menu(cabinet)


def serve(cabinet, entry):
    cabinet.tap("red")  # which may only wake it
    go_to(cabinet, "Service").tap("green")
    go_to(cabinet, entry).tap("green", "blue", "green")


def best(tables):
    return [(row["name"], row["score"]) for table in tables for row in table["rows"]]


def give_the_time(pi):
    owner = pi.cabinet.guest()
    owner.ok("POST", "/api/session", code=OWNER_CODE)
    owner.ok("PUT", "/api/day/time", seconds=pi.true_at_boot + pi.uptime, zone="Asia/Seoul")
    return owner


def test_a_fair_with_a_wrong_clock_two_power_cuts_and_a_phone_at_noon_and_then_the_next(pi):
    def today():
        return best(pi.cabinet.guest().get("/api/tables")["today"])

    stall = pi.switch_on("2027-05-01T09:00", pages=True)
    play(stall, 90)
    play(stall, 30, letter=1)

    stall = pi.switch_on("2027-05-01T10:30", pages=True)
    play(stall, 50, letter=1)
    assert today() == [("CAA", 50)]
    serve(stall, "Carry on the last day")
    to_the_menu(stall)
    assert today() == [("AAA", 90), ("CAA", 50), ("BAA", 30)]
    pi.wait_until("2027-05-01T12:00")
    owner = give_the_time(pi)
    assert owner.get("/api/day")["time"] == "2027-05-01T12:00"
    play(stall, 70, letter=1)

    stall = pi.switch_on("2027-05-01T15:00", pages=True)
    play(stall, 60, letter=1)
    owner = give_the_time(pi)
    assert [score for _, score in today()] == [90, 70, 60, 50, 30]
    owner.ok("POST", "/api/day/close")
    may = [("AAA", 90), ("DAA", 70), ("EAA", 60)]
    stall.until(lambda: stall.text.startswith("Winners: Pinball 1. AAA 90 2. DAA 70 3. EAA 60"))
    assert (today(), best(stall.guest().get("/api/tables")["winners"])) == ([], may)

    stall = pi.switch_on("2027-06-01T09:00", pages=True)
    guest = stall.guest()
    assert (today(), guest.get("/api/tables")["winners"], guest.get("/api/now")["unclaimed"]) == ([], [], [])
    play(stall, 20, letter=1)
    play(stall, 40, letter=1)
    owner = give_the_time(pi)
    assert not owner.get("/api/day")["can_carry_on"]
    serve(stall, "Close the day")
    assert stall.text.startswith("Winners: Pinball 1. GAA 40 2. FAA 20")
    assert [(day["date"], best(day["tables"])) for day in owner.get("/api/day")["earlier"]] == [
        ("2027-06-01", [("GAA", 40), ("FAA", 20)]),
        ("2027-05-01", may),
    ]
    sheet = csv.DictReader(io.StringIO(owner.get("/api/scores.csv").decode("utf-8-sig")))
    dates = {row["score"]: row["played_at"][:16] for row in sheet}
    assert [dates[score] for score in ("50", "70", "60", "20")] == [
        *("2027-05-01T01:30", "2027-05-01T03:00", "2027-05-01T06:00", "2027-06-01T00:00")
    ]


def test_closing_waits_for_a_game_and_its_signing_and_can_be_undone(pi):
    stall = pi.switch_on("2027-05-01T09:00", pages=True)
    owner = stall.owner()
    assert owner.ask("POST", "/api/day/close").error == "Nobody has scored today."
    assert owner.ask("POST", "/api/day/carry-on").status == 409
    play_ball(stall)
    assert "still playing or signing" in owner.ask("POST", "/api/day/close").error
    to_the_menu(stall)
    owner.ok("POST", "/api/day/close")
    play(stall, 10)
    assert pi.today == [10]
    owner.ok("POST", "/api/day/carry-on")
    assert pi.today == [20, 10]


def test_only_the_owner_gives_the_time_and_only_a_likely_one(pi):
    stall = pi.switch_on("2027-05-01T09:00", pages=True)
    assert stall.guest().ask("PUT", "/api/day/time", seconds=at("2027-05-01T09:00"), zone="").status == 401
    owner = stall.owner()
    for seconds in (0, -1, 10**30, "noon", 1.5):
        assert owner.ask("PUT", "/api/day/time", seconds=seconds, zone="").status == 400
    assert owner.ask("PUT", "/api/day/zone", zone="Mars/Olympus").status == 400
    assert owner.get("/api/day?zone=Mars")["time"] is None


@pytest.mark.parametrize(
    ("signing", "asked"), [("today", [True, True]), ("top_ten", [False, True]), ("off", [False, False])]
)
def test_who_is_asked_to_sign(pi, signing, asked):
    pi.switch_on("2027-04-01T09:00")
    pi.score(*[50] * 10)
    stall = pi.switch_on("2027-05-01T09:00", config=f'menu.signing = "{signing}"')
    for seconds, is_asked in zip((2, 6), asked, strict=True):
        play_ball(stall, seconds=seconds)
        stall.wait(6 * SECOND)
        assert ("Your initials" in stall.text) == is_asked
        to_the_menu(stall)


def test_a_signing_for_today_s_table_outlasts_a_power_cut_and_the_cabinet_lists_that_table(pi):
    pi.switch_on("2027-04-01T09:00")
    pi.score(*[50] * 10)
    play_ball(pi.switch_on("2027-05-01T09:00"))
    pi.hear_a_phone()
    stall = pi.switch_on("2027-05-01T09:05")
    pi.hear_a_phone()
    stall.tap("blue", "green", "green", "green")
    go_to(stall, "High scores").tap("green")
    assert stall.text.startswith("Today: Pinball 1. BAA 20")


@pytest.mark.parametrize("game", ["simon", "moles"])
def test_with_signing_off_the_next_game_starts_within_two_seconds(bench, game):
    stall = bench(game, config='menu.signing = "off"')
    if game == "simon":
        stall.tap(*watch_simon(stall, 1))
    else:
        stall.until(lambda: stall.lamps)
        stall.tap(*stall.lamps)
    stall.until(lambda: stall.scores, limit=200 * SECOND)
    assert stall.scores[0] > 0
    stall.wait(1900 * MS)
    stall.tap("green")
    assert stall.machine.services.plays.playing


@pytest.mark.slow
def test_a_phone_gives_its_time_and_zone_by_signing_in_and_closes_the_day(pi, visit):
    stall = pi.switch_on("2027-05-01T09:00", config='timezone = ""', pages=True)
    play(stall, 30)
    stall.config_path.parent.mkdir()
    stall.config_path.write_text(f'web.owner_code = "{OWNER_CODE}"')
    tv, guest = visit(f"{stall.url}tv", TV), visit(stall.url)
    phone = sign_in(visit(f"{stall.url}day", PHONE | {"timezone_id": "Pacific/Chatham"}), OWNER_CODE)
    press(phone, "Use it")
    expect(phone.locator("#time")).not_to_contain_text("not known")
    expect(phone.locator("#today")).to_contain_text("AAA")
    press(phone, "Close the day")
    press(phone.get_by_role("dialog"), "Close the day")
    expect(phone.locator("#earlier")).to_contain_text("AAA")
    expect(tv.locator("#stage")).to_contain_text("The day's winners")
    expect(guest.locator("#tables [aria-pressed=true]")).to_have_text("The day's winners")
    assert rows(guest, "#tables") == [["1", "AAA", "30"]] and phone.evaluate(FITS)
    assert 'timezone = "Pacific/Chatham"' in stall.config_path.read_text()
