import json
from collections import Counter

import pytest

from arcade import COLOURS, MS, SECOND, Note, spell
from tests.play import closure, leave, play_simon, watch_simon, write_recording

PITCH = {"green": 415, "red": 310, "yellow": 252, "blue": 209}


def other_than(colour):
    return COLOURS[COLOURS.index(colour) - 1]


def about(ms):
    return pytest.approx(ms * MS, abs=MS)


def test_each_round_adds_one_colour_and_scores_one(bench):
    simon, pattern = bench("simon"), []
    for score in range(1, 6):
        shown = watch_simon(simon, score)
        assert shown[:-1] == pattern
        simon.tap(*(pattern := shown))
        assert simon.digits == spell(f"   {score}")


def test_the_first_colour_is_uniform(bench):
    firsts = Counter()
    simon = bench("simon", config="oled = false\narduino = false\nrecordings = false")
    for _ in range(200):
        [colour] = watch_simon(simon, 1)
        firsts[colour] += 1
        simon.tap(other_than(colour))
        simon.wait(2 * SECOND)
        simon.tap("red")
    assert sum((firsts[colour] - 50) ** 2 / 50 for colour in COLOURS) < 16.3  # chi-squared, p = 0.001


def test_a_showing_begins_800_ms_after_the_start_or_the_last_answer(bench):
    simon = bench("simon")
    assert simon.until(lambda: simon.lamps) == about(800)
    [colour] = simon.lamps
    simon.wait(SECOND)

    simon.down(colour)
    simon.until(lambda: simon.lamps)
    assert simon.lamps == [colour]
    assert simon.until(lambda: not simon.lamps) == 200 * MS
    assert simon.until(lambda: simon.lamps) == 600 * MS


@pytest.mark.parametrize(("length", "ms"), [(2, 420), (5, 420), (6, 320), (13, 320), (14, 220)])
def test_steps_quicken_as_the_pattern_grows(bench, length, ms):
    simon = bench("simon")
    play_simon(simon, length - 1)
    simon.until(lambda: not simon.lamps)
    simon.until(lambda: simon.lamps)
    [first] = simon.lamps

    assert simon.sounds[-1][0] == "speaker"
    assert simon.sounds[-1][1][:2] == (Note(PITCH[first], ms), Note(0, 50))
    assert simon.until(lambda: not simon.lamps) == ms * MS
    assert simon.until(lambda: simon.lamps) == 50 * MS


def test_each_answer_sounds_its_colour(bench):
    simon = bench("simon")
    play_simon(simon, 11)
    pattern = watch_simon(simon, 12)
    simon.tap(*pattern)

    assert set(pattern) == set(COLOURS)
    assert [notes for _, notes in simon.sounds[-12:]] == [(Note(PITCH[c], 200),) for c in pattern]


def test_presses_during_the_showing_are_ignored(bench):
    simon = bench("simon")
    play_simon(simon, 1)
    simon.until(lambda: not simon.lamps)
    simon.until(lambda: simon.lamps)
    simon.tap(*COLOURS, *COLOURS)
    simon.wait(SECOND)

    assert (simon.scores, simon.digits) == (None, spell("   1"))
    assert "Your turn" in simon.text


def test_an_answer_that_begins_while_the_last_lamp_is_lit_counts(bench):
    simon = bench("simon")
    play_simon(simon, 2)
    pattern = watch_simon(simon, 2)
    simon.until(lambda: simon.lamps)
    simon.tap(*pattern, *simon.lamps)

    assert (simon.scores, simon.digits) == (None, spell("   3"))


@pytest.mark.parametrize(("header", "score"), [({}, 0), ({"version": 1}, 0), ({"version": 2}, 1)])
def test_an_old_recording_still_drops_that_answer(cli, tmp_path, caplog, header, score):
    def replay(*edges):
        path = write_recording(tmp_path / "game.jsonl", "simon", *edges, **header)
        return [json.loads(line) for line in cli("replay", path)[1].splitlines()]

    lit = next(line for line in replay() if line["lamps"])

    assert replay(*closure(lit["ms"] + 300, *lit["lamps"]))[-1]["scores"] == [score]
    assert caplog.text == ""


def test_a_wrong_press_shows_the_right_colour_and_locks_the_buttons_for_the_tone(bench):
    simon = bench("simon")
    [right] = watch_simon(simon, 1)
    simon.tap(other_than(right))

    assert (simon.scores, simon.lamps) == ([0], [right])
    assert simon.text == f"Game over Score: 0 It was {right}"
    assert simon.sounds[-1] == ("speaker", (Note(42, 1500),))
    simon.wait(1400 * MS)
    simon.tap("red")
    assert "Game over" in simon.text
    simon.tap("red")
    assert "Game over" not in simon.text
    assert simon.digits == spell("   0")


def test_five_seconds_without_a_press_loses(bench):
    simon = bench("simon")
    play_simon(simon, 1)
    first, _ = watch_simon(simon, 2)
    simon.wait(4900 * MS)
    simon.down(first)

    assert simon.until(lambda: simon.scores) == about(5000)
    assert simon.scores == [1]
    assert "Time ran out" in simon.text


def test_leaving_early_records_nothing(bench):
    simon = bench("simon")
    play_simon(simon, 2)
    leave(simon)

    assert simon.scores is None
    assert "Simon Says" in simon.text
