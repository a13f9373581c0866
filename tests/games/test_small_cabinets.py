"""Games on cabinets that have only a few buttons and lamps."""

from pathlib import Path

import pytest

from arcade import MS, SECOND
from tests.play import play_simon

SIMON_ALONE = (Path(__file__).parents[2] / "examples/configs/simon.toml").read_text()
TWO_BUTTONS = "defaults = false\ninputs = { red = 5, green = 6 }\nlamps = { red = 12, green = 16 }\n"


def answer_the_lamps(bench, rounds, ms):
    for _ in range(rounds):
        bench.until(lambda: not bench.lamps)
        bench.until(lambda: bench.lamps)
        bench.wait(ms * MS)
        bench.tap(*bench.lamps)
    bench.until(lambda: bench.scores)


def test_lightgame_can_be_turned_on_beside_simon(bench):
    cabinet = bench(config=f"{SIMON_ALONE}\n[games]\nlightgame = true")
    assert cabinet.lamps == ["red"]
    cabinet.tap("blue")
    assert cabinet.lamps == ["green"]  # the second entry
    cabinet.tap("green")
    answer_the_lamps(cabinet, rounds=12, ms=200)

    assert cabinet.scores == [600] * 4


@pytest.mark.parametrize("players", [1, 2])
def test_two_buttons_and_two_lamps_play_lightgame_again_and_again(bench, players):
    cabinet = bench(config=f"{TWO_BUTTONS}games.lightgame = {{ players = {players}, turns = 1 }}")
    for ms in (200, 300):
        assert cabinet.lamps, "a dark cabinet would look broken"
        cabinet.scores = None
        cabinet.tap("green")
        answer_the_lamps(cabinet, players, ms)
        assert cabinet.scores == [ms] * players
        cabinet.wait(2 * SECOND)


def test_with_no_screen_a_lamp_offers_the_saved_game(bench):
    play_simon(simon := bench("simon", config=SIMON_ALONE), 1)
    offer = bench(config=SIMON_ALONE, state_dir=simon.state_dir)
    assert offer.lamps == ["green"]
    offer.tap("red")
    assert offer.lamps == ["blue"]
    offer.tap("blue")

    assert (offer.lamps, offer.machine.services.saved_games.newest()) == (["green"], None)
