"""The power goes at a random moment of each game, and the game is found again."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from arcade import COLOURS, MS, SECOND
from arcade.testing import Bench
from tests.play import TARGETS, next_light, watch_simon

BARE = "oled = false\narduino = false\nrecordings = false"
SEEDS = range(8)


@contextmanager
def resumed(bench):
    """Another cabinet, which has only what was on the card at this instant."""
    with TemporaryDirectory() as folder:
        shutil.copy(bench.state_dir / "arcade.db", folder)
        with Bench(config=BARE, state_dir=Path(folder), seed=99) as cabinet:
            assert cabinet.machine.frame.text[0] == "Carry on?"
            cabinet.tap("green")
            yield cabinet


@pytest.mark.parametrize("seed", SEEDS)
def test_simon_goes_on_from_the_start_of_the_round(bench, seed):
    random = Random(seed)
    mode, rounds = random.choice(["solo", "add", "colors"]), random.randint(0, 5)
    simon = bench("simon", config=BARE, seed=seed, mode=mode)
    for steps in range(1, rounds + 1):
        simon.tap(*watch_simon(simon, steps), *random.sample(COLOURS, mode == "add"))
    with resumed(simon) as cut_in_the_pause:
        pattern = watch_simon(simon, rounds + 1)
        assert watch_simon(cut_in_the_pause, rounds + 1) == pattern
    simon.tap(*pattern[: random.randint(0, rounds)])
    simon.wait(random.randint(0, 4000) * MS)

    with resumed(simon) as cabinet:
        assert set(cabinet.machine.frame.scores) == {rounds}
        assert watch_simon(cabinet, rounds + 1) == pattern
        cabinet.tap(*pattern)
        assert set(cabinet.machine.frame.scores) == {rounds + 1}


def test_a_colour_that_is_out_of_simon_stays_out(bench):
    simon = bench("simon", config=BARE, mode="colors")
    for out in (1, 2, 3):
        simon.until(lambda out=out: simon.digits.count("g") == out)
        with resumed(simon) as cabinet:
            assert cabinet.digits == simon.digits
            assert bool(cabinet.scores) == (out == 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_lightgame_goes_on_from_the_start_of_the_round(bench, seed):
    random = Random(seed)
    game, played = bench("lightgame", config=BARE, seed=seed, players=2, turns=3), random.randint(0, 5)
    for _ in range(played):
        next_light(game)
        game.wait(random.randint(150, 400) * MS)
        game.tap(random.choice(["red", "green"]))
    game.until(lambda: "Round" in game.machine.frame.text[0])
    totals, heading = game.machine.frame.scores, game.machine.frame.text[0]
    game.tap(*random.sample(["red", "green"], random.randint(0, 1)))  # the round's false start is forgiven
    game.wait(random.randint(0, 3900) * MS)

    with resumed(game) as cabinet:
        next_light(cabinet)
        assert (cabinet.machine.frame.scores, cabinet.machine.frame.text) == (totals, (heading,))
        assert cabinet.rgb == (game.rgb or next_light(game))


@pytest.mark.parametrize("seed", SEEDS)
def test_pinball_goes_on_from_the_launch_of_the_ball(bench, seed):
    random = Random(seed)
    table = bench("pinball", config=BARE, players=random.randint(1, 3), balls=5)

    def launch(bench):
        bench.tap("launch")
        bench.wait(2 * SECOND)
        return bench.machine.frame

    for _ in range(random.randint(0, 4)):
        table.tap("launch", *random.choices(TARGETS, k=random.randint(0, 30)), "drain")
    at_launch = launch(table)
    table.tap(*random.choices(TARGETS, k=random.randint(0, 30)))

    with resumed(table) as cabinet:
        assert launch(cabinet) == at_launch


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["scorekeeper", "referee"])
def test_yut_goes_on_from_where_it_stood(bench, seed, mode):
    random = Random(seed)
    yut = bench("yut", config=BARE, seed=seed, mode=mode, players=3, pace_ms=300)
    for _ in range(random.randint(0, 60)):
        yut.tap(random.choice(["black", "black", "black", "blue", "red", "yellow"]))
        yut.wait(random.randint(0, 400) * MS)

    def next_question(bench):
        bench.until(lambda: "Black" in bench.machine.frame.hint)
        bench.wait(4 * SECOND)  # until no digit spins
        game = bench.machine.scene
        return game.stations(), bench.lamps, bench.digits

    with resumed(yut) as cabinet:
        assert next_question(cabinet) == next_question(yut)
