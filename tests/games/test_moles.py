import pytest

from arcade import MS, SECOND, spell


def next_mole(bench):
    bench.until(lambda: bench.lamps)
    return bench.lamps


def test_a_hit_scores_and_an_empty_hole_costs_a_point(bench):
    moles = bench("moles")
    for _ in range(3):
        moles.tap(next_mole(moles)[0])
    assert moles.digits == spell("   3")

    moles.wait(400 * MS)
    moles.tap(next(colour for colour in ("red", "green", "blue") if colour not in moles.lamps))
    assert moles.digits == spell("   2")


def test_a_blow_just_after_the_mole_has_ducked_costs_nothing(bench):
    moles = bench("moles")
    moles.tap(next_mole(moles)[0])
    [mole] = next_mole(moles)
    moles.until(lambda: mole not in moles.lamps)
    moles.tap(mole)

    assert moles.digits == spell("   1")


def test_hammering_every_button_gains_nothing(bench):
    moles = bench("moles", seconds=20)
    while moles.scores is None:
        moles.tap("red", "green", "blue", "yellow")

    assert moles.scores[0] <= 2
    moles.tap("green")
    assert "Time is up!" in moles.text


@pytest.mark.parametrize(("first", "scores"), [(0, [1, 0]), (1, [0, 1])])
def test_head_to_head_the_first_blow_takes_the_mole(bench, first, scores):
    moles = bench("moles", players=2, seconds=20)
    buttons = next_mole(moles)
    assert buttons in (["red", "green"], ["blue", "yellow"])
    moles.down(buttons[first])
    moles.wait(MS // 100)
    moles.tap(buttons[1 - first])
    moles.until(lambda: moles.scores)

    assert moles.scores == scores
    assert f"{['Red', 'Green'][first]} wins!" in moles.text


def test_it_lasts_its_time(bench):
    moles = bench("moles")
    next_mole(moles)

    assert moles.until(lambda: moles.scores) == pytest.approx(30 * SECOND, abs=MS)


def test_nobody_wins_a_game_in_which_nothing_was_hit(bench):
    game = bench("moles", players=2, seconds=20)
    game.until(lambda: game.scores)

    assert game.text.startswith("Time is up!") and "again" not in game.text
    game.until(lambda: "Green: play again" in game.text, limit=3 * SECOND)
