import json

import pytest

from arcade import COLOURS, MS, SECOND, Note, spell
from arcade.sounds import tunes
from tests.play import play_simon, watch_simon

NO_SCREENS = "oled = false\narduino = false\nrecordings = false"


def other_than(colour):
    return COLOURS[COLOURS.index(colour) - 1]


def first_step(simon):
    """The colour that begins the next showing."""
    return watch_simon(simon, 1)[0]


@pytest.mark.parametrize("length", [8, 14, 20, 31])
def test_matching_the_whole_length_wins_with_a_tune(bench, length):
    simon = bench("simon", length=length, config=NO_SCREENS)
    play_simon(simon, length - 1)
    assert simon.scores is None
    simon.tap(*watch_simon(simon, length))

    assert simon.scores == [length]
    assert simon.sounds[-1][1][1:] == tunes.VICTORY


def test_a_win_is_told_in_words_and_lamps_and_buttons_wait_for_its_tune(bench):
    simon = bench("simon", config="games.simon.length = 8")
    assert simon.text.startswith("0 of 8")
    play_simon(simon, 8)
    simon.tap("red")
    assert simon.text.startswith("You win! Score: 8")

    simon.until(lambda: "again" in simon.text)
    assert simon.lamps == list(COLOURS)
    simon.tap("red")
    assert simon.text.startswith("0 of 8")


def test_endless_goes_on_past_31(bench):
    simon = bench("simon", length="endless", config=NO_SCREENS)
    play_simon(simon, 32)
    simon.until(lambda: simon.scores)

    assert simon.scores == [32]


def test_slow_doubles_the_steps_the_gaps_and_the_time_to_answer(bench):
    simon = bench("simon", slow=True)
    play_simon(simon, 1)
    simon.until(lambda: not simon.lamps)
    simon.until(lambda: simon.lamps)

    assert [note.ms for note in simon.sounds[-1][1]] == [840, 100, 840, 100]
    assert simon.until(lambda: not simon.lamps) == 840 * MS
    assert simon.until(lambda: simon.lamps) == 100 * MS
    assert simon.until(lambda: simon.scores) == 840 * MS + 10 * SECOND
    assert simon.scores == [1]


def test_in_add_the_players_build_the_pattern_up_to_a_win(bench):
    simon = bench("simon", mode="add", length=8)
    pattern = [first_step(simon)]
    for colour in ("blue", "blue", "red", "yellow", "green", "red", "blue"):
        simon.tap(*pattern)
        assert "Add one!" in simon.text
        simon.tap(colour)
        assert simon.lamps == [colour]
        pattern.append(colour)
        assert watch_simon(simon, len(pattern)) == pattern
    simon.tap(*pattern)

    assert simon.scores == [8]
    assert "You win!" in simon.text


def test_in_add_forgetting_your_own_step_loses(bench):
    simon = bench("simon", mode="add")
    first = first_step(simon)
    simon.tap(first, "blue")
    watch_simon(simon, 2)
    simon.tap(first, "red")

    assert (simon.scores, simon.lamps) == ([1], ["blue"])


def test_in_add_five_seconds_without_a_new_step_loses(bench):
    simon = bench("simon", mode="add")
    simon.down(first_step(simon))
    simon.tap("black", "target1")

    assert simon.until(lambda: simon.scores) == pytest.approx(4900 * MS, abs=MS)
    assert (simon.scores, simon.lamps) == ([1], [])
    assert "No step was added" in simon.text


def test_in_colors_a_wrong_press_takes_out_the_colour_that_was_pressed(bench):
    simon = bench("simon", mode="colors")
    due = first_step(simon)
    simon.tap(culprit := other_than(due))

    assert simon.text.startswith(f"{culprit.title()} is out")
    assert (simon.scores, simon.lamps) == (None, [due])
    assert simon.sounds[-1][1] == (Note(42, 1500),)
    assert simon.digits == spell("1234".replace(str(COLOURS.index(culprit) + 1), "-"))


def test_in_colors_the_rest_play_a_new_pattern_without_that_colour_to_a_shared_win(bench):
    simon = bench("simon", mode="colors", length=20, config=NO_SCREENS)
    play_simon(simon, 2)
    culprit = watch_simon(simon, 3)[0]
    simon.until(lambda: "g" in simon.digits)  # it was too slow
    for steps in range(1, 19):
        pattern = watch_simon(simon, steps)
        simon.tap(culprit, *pattern)

    assert set(pattern) == set(COLOURS) - {culprit}
    assert simon.scores == [2 if colour == culprit else 20 for colour in COLOURS]
    assert ", ".join(colour.title() for colour in COLOURS if colour != culprit) in simon.machine.frame.text
    assert simon.until(lambda: set(simon.lamps) == set(pattern)) < SECOND


def test_in_colors_the_last_colour_left_wins_and_is_listed_first(bench, cli):
    simon, scores = bench("simon", mode="colors"), {}
    for matches in (1, 2, 3):
        play_simon(simon, 1)
        due = watch_simon(simon, 2)[0]
        simon.tap(culprit := next(c for c in COLOURS if c != due and c not in scores))
        scores[culprit] = matches
    simon.until(lambda: simon.scores)

    assert simon.scores == [scores.get(colour, 3) for colour in COLOURS]
    assert simon.text.startswith(f"{due.title()} wins!")
    rows = json.loads(cli("scores", "--json", "--state-dir", simon.state_dir)[1])
    assert [row["player"] for row in rows] == [due, *reversed(scores)]


def test_a_mode_is_chosen_with_yellow_and_has_its_own_high_scores(bench, cli):
    simon = bench()
    simon.tap("yellow", "green", "blue", "green", "blue", "green", "yellow", "green")
    simon.tap(first_step(simon))
    simon.until(lambda: simon.scores)

    assert "simon length=8 mode=add slow=true" in cli("scores", "--state-dir", simon.state_dir)[1]
