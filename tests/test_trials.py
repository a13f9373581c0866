import csv
import json

import pytest

from arcade import MS, SECOND
from tests.play import leave, react, write_recording

HEADER = "round,colour,wait_ms,pressed,reaction_ms,verdict,false_starts"


@pytest.fixture
def trials(cli):
    def trials(path):
        status, out, errors = cli("replay", "--trials", path)
        header, *rows = csv.reader(out.splitlines())
        assert (status, errors, ",".join(header)) == (0, "", HEADER)
        return rows

    return trials


def newest(bench):
    return max(bench.state_dir.glob("recordings/*"))


def test_each_round_is_a_row_of_what_happened_at_the_pins(bench, trials):
    game, expected = bench("lightgame", players=3, turns=1), []

    def begin(number, *jumpers):
        game.until(lambda: f"Round {number}/3" in game.text)
        alerted = game.now
        game.tap(*jumpers)
        game.until(lambda: game.rgb)
        expected.append([str(number), game.rgb, pytest.approx((game.now - alerted) / MS, abs=2)])
        return game.rgb

    colour = begin(1, "blue", "red", "blue")
    game.wait(237_900_000)
    game.tap(colour)
    expected[-1] += [colour, "237", "right", "blue red"]
    rival = "red" if begin(2) != "red" else "green"
    game.wait(300 * MS)
    game.tap(rival)
    expected[-1] += [rival, "300", "wrong", ""]
    begin(3)
    expected[-1] += ["", "", "missed", ""]
    game.until(lambda: game.scores)

    assert [[n, colour, int(wait), *rest] for n, colour, wait, *rest in trials(newest(game))] == expected


def test_a_lamp_that_lit_late_lengthens_the_wait_and_not_the_reaction(cli, trials, tmp_path):
    path = write_recording(tmp_path / "game.jsonl", "lightgame")
    light = next(line for line in map(json.loads, cli("replay", path)[1].splitlines()) if line["rgb"])
    asked, colour = light["ms"], light["rgb"]
    with path.open("a") as file:
        print(json.dumps({"ms": asked, "lit": asked + 40}), file=file)
        print(json.dumps({"ms": asked + 290.5, "down": colour}), file=file)

    first, *rest = trials(path)
    assert first == ["1", colour, str(int(asked - 3000) + 40), colour, "250", "right", ""]
    assert [row[5] for row in rest] == ["missed"] * 11


def test_a_game_that_was_left_gives_the_rounds_that_ended(bench, trials):
    game = bench("lightgame")
    react(game, 200)
    game.wait(SECOND)
    leave(game)

    assert [row[4:6] for row in trials(newest(game))] == [["200", "right"]]


def test_another_game_has_no_trials(cli, tmp_path):
    path = write_recording(tmp_path / "game.jsonl", "simon")
    status, out, errors = cli("replay", "--trials", path)

    assert (status, out) == (1, "")
    assert errors == f"arcade: {path}: this is simon, and only lightgame has trials: leave out --trials\n"
