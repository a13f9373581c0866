import json

import pytest

from arcade import COLOURS, MS, SECOND, spell
from tests.play import closure, leave, write_recording

HOME = ["blue"] * 4


@pytest.fixture
def yut(bench):
    yut = bench("yut")
    yut.tap("black")
    return yut


def watch(bench, look, every, steps):
    seen = []
    for _ in range(steps):
        seen.append(look())
        bench.wait(every)
    return seen


def test_the_start_up_show(bench):
    yut = bench("yut")
    yut.wait(250 * MS)
    digits, lamps = ([], spell("8.8.8.8.")), (list(COLOURS), spell("    "))
    counting = [(["red"], spell(text)) for text in ("1   ", "12  ", "123 ", "1234", "1234") for _ in "ab"]

    assert watch(yut, lambda: (yut.lamps, yut.digits), 500 * MS, 18) == [
        *[digits, lamps] * 3,
        lamps,
        *counting,
        (["red"], spell("0000")),
    ]


@pytest.mark.parametrize("button", ["black", "blue"])
def test_a_tap_skips_the_show_and_does_nothing_else(bench, button):
    yut = bench("yut")
    yut.tap(button)

    assert (yut.lamps, yut.digits) == (["red"], spell("0000"))


def test_black_passes_blue_adds_and_red_takes_back_not_below_zero(yut):
    yut.tap("blue", "blue", "black", "red", "blue", "black", "blue", "red")

    assert (yut.lamps, yut.digits) == (["blue"], spell("2100"))


def test_yellow_undoes_again_and_again(yut):
    yut.tap("blue", "black", "red", "blue", "blue")
    for lamp, digits in [
        ("green", "1100"),
        ("green", "1000"),
        ("red", "1000"),
        ("red", "0000"),
        ("red", "0000"),
    ]:
        yut.tap("yellow")
        assert (yut.lamps, yut.digits) == ([lamp], spell(digits))


def test_the_fourth_horse_spins_the_digit_and_then_shows_the_place(yut):
    yut.tap(*HOME)

    assert (
        watch(yut, lambda: yut.board.models["digits"].outputs[0], 200 * MS, 18)
        == [*b"\xbf\xdf\xef\xfb\xfd\xfe"] * 3
    )
    assert yut.digits == spell("1.000")


def test_buttons_work_during_the_spin(yut):
    yut.tap(*HOME, "black", "blue")

    assert yut.digits == ["f", *spell("100")]


def test_a_fifth_horse_does_nothing_and_red_takes_the_finish_back(yut):
    yut.tap(*HOME, "blue", "red")
    assert yut.digits == spell("3000")

    yut.tap("black", *HOME)
    yut.wait(4 * SECOND)
    assert yut.digits == spell("31.00")


def test_the_turn_skips_those_who_have_finished(yut):
    yut.tap(*HOME, "black", *HOME, "black", "black", "black")

    assert yut.lamps == ["blue"]


@pytest.mark.parametrize(("finishers", "places"), [(0, [0, 0, 0, 0]), (2, [0, 1, 2, 0]), (3, [4, 1, 2, 3])])
def test_holding_black_ends_the_game_with_the_places(yut, finishers, places):
    yut.tap(*["black", *HOME] * finishers)
    leave(yut)
    assert yut.digits == spell("8.8.8.8.")

    yut.wait(3500 * MS)
    assert yut.scores == places
    yut.wait(50 * SECOND)
    assert yut.text.startswith("Green wins!" if finishers else "Yut Nori")
    yut.tap("green", "green")
    assert (yut.lamps, yut.digits) == (["red"], spell("0000"))


def test_the_game_ends_by_itself_when_one_player_is_left_and_the_result_stands(bench):
    yut = bench("yut", players=3)
    yut.tap("black", "black", *HOME, "black", *HOME)
    assert yut.text.startswith("Blue All home! 2nd place")
    yut.until(lambda: yut.scores)
    yut.wait(50 * SECOND)

    assert (yut.scores, yut.lamps, yut.digits) == ([3, 1, 2], ["green"], spell("3.1.2. "))
    assert yut.text == "Green wins! Blue 2nd place Red 3rd place Black: play again"


@pytest.mark.parametrize("seconds", [1, 5])
def test_yellow_takes_a_last_horse_back_and_says_so(bench, seconds):
    yut = bench("yut", players=2)
    yut.tap("black", *HOME)
    yut.wait(seconds * SECOND)
    yut.tap("yellow")
    assert yut.text.startswith("Red's turn 3 of 4 home Taken back")

    yut.wait(20 * SECOND)
    assert (yut.scores, yut.digits) == (None, spell("30  "))


@pytest.mark.parametrize(("version", "scores"), [(1, None), (2, [1, 2])])
def test_an_old_recording_does_not_end_by_itself(cli, tmp_path, version, scores):
    edges = [edge for n in range(1, 6) for edge in closure(n * 1000, "blue")]
    path = write_recording(tmp_path / "game.jsonl", "yut", *edges, version=version, options={"players": 2})

    assert json.loads(cli("replay", path)[1].splitlines()[-1]).get("scores") == scores


def test_yellow_takes_the_ending_back_and_the_turn_has_not_passed(yut):
    yut.tap("black", "blue")
    leave(yut)
    yut.tap("yellow")
    yut.wait(10 * SECOND)

    assert (yut.scores, yut.lamps, yut.digits) == (None, ["green"], spell("0100"))


def test_two_players_use_two_digits(bench):
    yut = bench("yut", players=2)
    yut.tap("black", "black", "blue", "black")

    assert (yut.lamps, yut.digits) == (["red"], spell("01  "))


def test_left_alone_the_screen_goes_dark_but_the_score_stays_and_presses_count(yut):
    yut.tap("blue")
    yut.wait(600 * SECOND)
    assert (yut.text, yut.lamps, yut.digits) == ("", ["red"], spell("1000"))

    yut.tap("blue")
    assert yut.text.startswith("Red's turn 2 of 4 home")
