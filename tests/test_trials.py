import csv
import json
import re
import shutil
from datetime import UTC, datetime

import pytest

from arcade import MS, SECOND
from tests.play import leave, next_light, react, write_recording

HEADER = "round,colour,wait_ms,pressed,reaction_ms,verdict,false_starts,name,file,played_at"


@pytest.fixture
def trials(cli):
    def trials(path):
        status, out, errors = cli("replay", "--trials", path)
        header, *rows = csv.reader(out.splitlines())
        assert (status, errors, ",".join(header)) == (0, "", HEADER)
        return [row[:7] for row in rows]

    return trials


def newest(bench):
    return max(bench.state_dir.glob("recordings/*"))


def test_each_round_is_a_row_of_what_happened_at_the_pins(bench, trials):
    game, expected = bench("lightgame", players=3, turns=1), []

    def begin(number, *jumpers):
        game.until(lambda: f"Round {number}/" in game.text)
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
    begin(4)  # the stolen round has come back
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


def test_a_recording_that_was_cut_off_anywhere_exports_only_what_was_played(
    bench, trials, cli, caplog, tmp_path
):
    game = bench("lightgame", players=2, turns=3)
    for ms in (200, None, 50, 300, None, 250):
        react(game, ms) if ms else next_light(game)
    game.until(lambda: game.scores)
    whole, text, path = trials(newest(game)), newest(game).read_text(), tmp_path / "cut.jsonl"
    ends = [match.end() for match in re.finditer("\n", text)][:-1]

    counts = []
    for size in [end + torn for end in ends for torn in (0, 9)]:
        path.write_text(text[:size])
        caplog.clear()
        counts.append(len(rows := trials(path)))
        assert rows == whole[: len(rows)]
        assert "was cut off" in caplog.text
        assert "scores" not in cli("replay", path)[1]
    assert counts == sorted(counts)
    assert set(counts) == set(range(7))


def test_many_recordings_make_one_table_with_no_round_twice(bench, cli, tmp_path, caplog):
    first = bench("lightgame", players=1, turns=2, state_dir=tmp_path)
    react(first, 200)
    again = bench(state_dir=tmp_path)
    again.tap("green")
    react(again, 300)
    again.until(lambda: again.scores)
    again.tap("launch", "drain")
    files = sorted(tmp_path.glob("recordings/*"))
    status, out, _ = cli("replay", "--trials", *files)
    rows = list(csv.DictReader(out.splitlines()))

    assert [(row["round"], row["reaction_ms"], row["file"]) for row in rows] == [
        ("1", "200", str(files[0])),
        ("2", "300", str(files[1])),
    ]
    assert all(datetime.fromisoformat(row["played_at"]).tzinfo == UTC for row in rows)
    assert (status, "left out 1 of the recordings" in caplog.text) == (0, True)


@pytest.mark.parametrize(
    ("killed_after_ms", "verdicts"), [(2900, []), (3100, ["missed"]), (5000, ["missed"])]
)
def test_a_kill_around_a_missed_light_leaves_each_round_once(
    bench, trials, tmp_path, killed_after_ms, verdicts
):
    first = bench("lightgame", players=1, turns=2)
    next_light(first)
    first.wait(killed_after_ms * MS)
    again = bench(state_dir=shutil.copytree(first.state_dir, tmp_path / "card"))
    again.tap("green")
    verdicts = [*verdicts, "right", "right"][:2]
    for _ in range(verdicts.count("right")):
        react(again, 200)
    again.until(lambda: again.scores)

    assert [
        row[5] for path in sorted(again.state_dir.glob("recordings/*")) for row in trials(path)
    ] == verdicts
    assert again.scores == [sum(3000 if verdict == "missed" else 200 for verdict in verdicts)]


def test_a_bad_recording_among_many_costs_only_itself(cli, tmp_path):
    good = write_recording(tmp_path / "good.jsonl", "lightgame", options={"players": 1, "turns": 1})
    status, out, errors = cli("replay", "--trials", tmp_path / "gone.jsonl", good)

    assert (status, len(out.splitlines()), "gone.jsonl" in errors) == (1, 2, True)
    assert "add --trials" in cli("replay", good, good)[2]


def test_another_game_has_no_trials(cli, tmp_path):
    path = write_recording(tmp_path / "game.jsonl", "simon")
    status, out, errors = cli("replay", "--trials", path)

    assert (status, out) == (1, "")
    assert errors == f"arcade: {path}: this is simon, and only lightgame has trials: leave out --trials\n"
