"""When the time is known, and which scores are today's."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from arcade import SECOND
from arcade.names import UserError
from arcade.services.scores import unclaimed
from arcade.storage import system_clock
from arcade.storage.database import Database
from arcade.storage.keeper import Keeper
from arcade.storage.store import Store
from tests.day.conftest import at

RELEASES = Path(__file__).parents[1] / "storage"


def on_disk(pi):
    with closing(Database(pi.state / "arcade.db", read_only=True)) as file:
        return [(row.score, row.played_at) for row in file.scores()]


@pytest.mark.parametrize(
    ("chip", "is_known"),
    [(at("2027-05-01T09:00"), True), (12, False), (at("2025-06-01T09:00"), False), ("", False)],
    ids=["right", "a Pi 5's with no battery", "not the system's time", "unreadable"],
)
def test_a_clock_chip_counts_only_if_the_system_has_its_time(pi, chip, is_known):
    pi.put("sys/class/rtc/rtc0/since_epoch", chip)
    pi.switch_on("2027-05-01T09:00", believing="2027-05-01T09:00")
    assert bool(pi.store.calendar.local_time()) == is_known


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_timedated_is_asked_about_chrony(pi, monkeypatch, answer):
    pi.put("run/chrony/chronyd.pid")
    pi.put("bin/timedatectl", f"#!/bin/sh\necho {answer}")
    (pi.root / "bin/timedatectl").chmod(0o755)
    monkeypatch.setenv("PATH", str(pi.root / "bin"))
    assert system_clock.is_right() == (answer == "yes")


@pytest.mark.parametrize("believing", ["1970-01-02T00:00", "2027-05-01T08:00", "2040-01-01T00:00"])
@pytest.mark.parametrize("source", ["hear_ntp", "hear_a_phone"])
def test_the_scores_since_the_start_are_dated_anew_and_stay_todays(pi, believing, source):
    pi.switch_on("2027-05-01T22:00", believing)
    pi.score(30)
    pi.wait_until("2027-05-02T00:30")
    pi.score(10)
    getattr(pi, source)()
    assert pi.today == [30, 10]
    assert on_disk(pi) == [(30, "2027-05-01T13:00:00Z"), (10, "2027-05-01T15:30:00Z")]
    assert [row.score for row in unclaimed(pi.store)] == [10]


def test_a_phone_that_was_wrong_is_overruled_and_none_overrules_ntp(pi):
    pi.switch_on("2027-05-01T09:00")
    pi.hear_a_phone(out_by=-86_400 * 3)
    pi.score(30)
    pi.hear_a_phone(out_by=7200)
    pi.hear_ntp()
    pi.hear_a_phone(out_by=86_400)
    assert (pi.today, on_disk(pi)) == ([30], [(30, "2027-05-01T00:00:00Z")])


def test_a_party_goes_on_past_midnight_and_is_over_by_the_morning(pi):
    pi.switch_on("2027-05-01T09:00")
    pi.hear_ntp()
    for when, points in (("01T09:01", 5), ("01T23:00", 30), ("02T01:00", 10)):
        pi.wait_until(f"2027-05-{when}")
        pi.score(points)
    pi.switch_on("2027-05-02T01:10")
    pi.score(20)
    pi.hear_ntp()
    pi.wait_until("2027-05-02T05:00")
    assert pi.today == [30, 20, 10, 5]
    pi.wait_until("2027-05-02T05:20")
    assert pi.today == []
    pi.score(1)
    assert pi.today == [1]


def test_a_cabinet_that_never_learns_the_time_begins_a_day_after_a_night_s_rest(pi):
    pi.switch_on("2027-05-01T09:00", believing="2026-01-01T23:59")
    pi.score(30)
    pi.wait_until("2027-05-01T16:00")
    pi.score(10)
    assert pi.today == [30, 10]
    pi.wait_until("2027-05-02T09:00")
    pi.score(1)
    assert pi.today == [1]


def test_last_month_s_party_is_not_today_and_cannot_be_claimed(pi):
    pi.switch_on("2027-05-01T20:00")
    pi.score(30)
    pi.switch_on("2027-06-01T20:00")
    assert (pi.today, unclaimed(pi.store)) == ([], [])
    pi.score(10)
    assert pi.today == [row.score for row in unclaimed(pi.store)] == [10]


def test_carrying_on_a_day_that_turns_out_to_be_last_month_s_is_undone(pi):
    pi.switch_on("2027-05-01T20:00")
    pi.hear_a_phone()
    pi.score(30)
    pi.switch_on("2027-06-01T20:00")
    pi.store.calendar.carry_on()
    pi.score(10)
    assert pi.today == [30, 10]
    pi.hear_a_phone()
    assert (pi.today, pi.store.calendar.can_carry_on) == ([10], False)


def test_each_of_several_power_cuts_can_be_bridged_afterwards(pi):
    for hour, best in ((9, 900), (10, 500), (11, 100)):
        pi.switch_on(f"2027-05-01T{hour:02}:00")
        pi.score(best, *[1] * 25)
    for best in (100, 500, 900):
        assert pi.today[0] == best
        if pi.store.calendar.can_carry_on:
            pi.store.calendar.carry_on()
            pi.cabinet.wait(0)
    assert not pi.store.calendar.can_carry_on


@pytest.mark.parametrize("has_the_time", [False, True])
def test_a_restart_of_the_daemon_alone_keeps_the_day_and_the_time(pi, has_the_time):
    cabinet = pi.switch_on("2027-05-01T09:00")
    pi.score(30)
    if has_the_time:
        pi.hear_a_phone()
    cabinet.wait(600 * SECOND)
    Keeper(again := Store(pi.state, pi.store.clock))
    assert again.calendar.stamp() == pi.store.calendar.stamp()
    assert bool(again.calendar.local_time()) == has_the_time
    assert [row.score for row in again.best_of(again.calendar.today())["pinball", ""]] == [30]


def test_the_morning_s_winner_outlasts_a_thousand_later_scores_and_all_are_dated(pi):
    pi.switch_on("2027-04-01T09:00")
    pi.score(*[9000] * 10)
    pi.switch_on("2027-05-01T09:00")
    pi.score(500, *[2] * 30, *[1] * 1010)
    assert pi.today[:2] == [500, 2]
    pi.hear_a_phone()
    assert {date for _, date in on_disk(pi)[10:]} == {"2027-05-01T00:00:00Z"}
    pi.switch_on("2027-05-01T10:00")
    pi.hear_a_phone()
    assert pi.today[:2] == [500, 2]


def test_the_time_is_taken_while_the_card_refuses_and_written_later(pi):
    cabinet = pi.switch_on("2027-05-01T09:00")
    pi.score(30)
    with closing(Database(pi.state / "arcade.db")) as other:
        other.sql.execute("BEGIN EXCLUSIVE")
        pi.hear_a_phone()
        pi.score(10)
        assert pi.today == [30, 10] and not cabinet.machine.services.health.store_works
    cabinet.wait(2 * SECOND)
    assert on_disk(pi) == [(30, "2027-05-01T00:00:00Z"), (10, "2027-05-01T00:00:00Z")]


def test_a_phone_that_took_a_listed_name_sees_no_earlier_score_once_the_time_is_given(pi):
    people = pi.switch_on("2027-05-01T09:00").machine.services.scores.people
    people.enrol(["Ann"], "listed")
    pi.score(30)
    pi.wait_until("2027-05-01T09:30")
    ann = people.join("Ann", "a phone", approved=True)
    pi.score(10)
    pi.hear_a_phone()
    assert [row.score for row in pi.store.recent if people.get(ann.id).phone_sees(row)] == [10]


@pytest.mark.parametrize("name", ["release-1/referee.db", "release-2/party-night.db"])
def test_an_older_release_s_scores_keep_their_dates_and_are_not_today_s(pi, name):
    pi.state.mkdir()
    shutil.copy(RELEASES / name, pi.state / "arcade.db")
    before = on_disk(pi)
    pi.switch_on("2031-05-01T09:00")
    pi.score(7)
    assert pi.today == [7]
    pi.hear_a_phone()
    assert before and (pi.today, on_disk(pi)) == ([7], [*before, (7, "2031-05-01T00:00:00Z")])


def test_quiet_hours_are_the_zone_s_and_wait_for_the_time(pi):
    config = 'menu.quiet_hours = "22:00-07:00"'
    sound = pi.switch_on("2027-05-01T12:00", "2026-01-01T03:00", config).machine.services.sound
    assert not sound.why_silent()
    pi.hear_a_phone()
    assert not sound.why_silent()  # although it is four at night in London
    pi.wait_until("2027-05-01T22:00")
    assert sound.why_silent() == "It is quiet hours"


@pytest.mark.parametrize("zone", ["Seoul", "Asia", "../etc/passwd", "/etc/localtime", "zone.tab", "a" * 300])
def test_a_zone_that_there_is_not_is_refused(bench, zone):
    with pytest.raises(UserError, match='timezone must be a time zone such as "Asia/Seoul"'):
        bench(config=f'timezone = "{zone}"')
