import pytest

from arcade import MS, SECOND, spell
from tests.play import TARGETS, leave, play_ball


@pytest.fixture
def table(bench):
    return bench("pinball")


def test_the_greeting_then_good_luck_for_a_second_then_the_score(table):
    assert table.text.startswith("Hell Yeah! Pinball!")
    table.tap("target1", "drain", "launch", "target2")
    assert table.text.startswith("Good Luck! You Will Need It!")

    assert table.until(lambda: table.text.startswith("100 ")) == pytest.approx(900 * MS, abs=MS)


def test_a_target_gives_100_200_300_1000_and_then_nothing(table):
    table.hold("launch", SECOND)
    for score, health in [(100, 3), (300, 2), (600, 1), (1600, 0), (1600, 0)]:
        table.tap("target2")
        assert table.text.split()[0] == str(score)
        assert table.digits == spell(f"4{health}44")
    assert table.lamps == ["red", "blue", "yellow"]


def test_a_clearance_refills_the_targets_and_doubles_the_multiplier(table):
    table.hold("launch", SECOND)
    table.tap(*TARGETS * 4)
    assert (table.text.split()[0], table.digits) == ("6400", spell("4444"))

    table.tap(*TARGETS * 4)
    assert table.text.split()[0] == str(6400 + 12_800)


def test_the_drain_adds_a_point_for_each_full_100_ms_unmultiplied(table):
    table.tap("launch", *TARGETS * 4, "launch")
    table.wait(2099 * MS - table.now)
    table.tap("drain")

    assert table.scores == [6420]
    assert table.text.startswith("Score: 6420 High: 6420")


def test_the_next_launch_starts_from_nothing_and_the_high_score_stands(table):
    play_ball(table, *TARGETS * 4, "target1")
    play_ball(table, "target1")

    assert table.text.startswith("Score: 120 High: 6620")


def test_after_five_minutes_with_no_switch_time_counts_to_the_last_one(table):
    table.tap("launch")
    table.wait(3 * SECOND - table.now)
    table.down("target1")

    assert table.until(lambda: table.scores, limit=400 * SECOND) == pytest.approx(300 * SECOND, abs=MS)
    assert table.scores == [130]


def test_holding_black_ends_the_ball_as_a_drain_would(table):
    table.tap("launch", "target1")
    leave(table)

    assert table.scores == [100 + 21]
    assert table.text.startswith("Score: 121")


def test_a_thousand_strikes_all_count_and_the_score_is_never_cut(bench):
    table = bench("pinball", config="arduino = false")
    table.tap("launch")
    for target in TARGETS * 4 * 64:
        table.hold(target, MS)
    table.wait(30 * SECOND - table.now)
    table.tap("drain")

    assert table.scores == [6400 * (2**64 - 1) + 300]
    assert str(table.scores[0]) in table.text.replace(" ", "")
