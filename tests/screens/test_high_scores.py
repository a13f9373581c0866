import csv
import io
import json
from datetime import UTC, datetime

import pytest

from arcade import SECOND
from arcade.services.scores import VenueScore
from arcade.storage.export import Initials, as_cell
from tests.play import go_to, leave, next_light, play_ball, react


@pytest.fixture
def stored(cli):
    def stored(bench, *keys):
        rows = json.loads(cli("scores", "--json", "--state-dir", bench.state_dir)[1])
        return [tuple(row[key] for key in keys or ("initials", "score")) for row in rows]

    return stored


def test_lightgame_ranks_the_lowest_first_and_only_those_who_answered(bench, stored):
    game = bench("lightgame", players=3, turns=1)
    slow, quick = react(game, 300), react(game, 200)
    next_light(game)
    game.until(lambda: game.scores)

    assert stored(game, "player", "score", "rules") == [
        (quick, 200, "players=3 turns=1"),
        (slow, 300, "players=3 turns=1"),
    ]
    game.wait(6 * SECOND)
    game.tap(*["green"] * 6)
    assert stored(game) == [("AAA", 200), ("AAA", 300)]


def test_each_scoring_rule_has_its_own_table_and_yut_has_none(bench, stored, tmp_path):
    play_ball(bench("pinball", state_dir=tmp_path, strike1_points=5000), "target1")
    table = bench("pinball", state_dir=tmp_path, idle_s=60)
    play_ball(table, "target1")
    assert table.text.startswith("Score: 120 High: 120")

    yut = bench("yut", state_dir=tmp_path)
    yut.tap("black")
    leave(yut)
    yut.until(lambda: yut.scores)
    assert stored(yut, "game", "rules") == [("pinball", ""), ("pinball", "strike1_points=5000")]


def test_a_jump_of_the_date_changes_no_ranking(bench, stored, monkeypatch):
    table = bench()
    for year in (2040, 1970, 2030):
        monkeypatch.setattr("arcade.storage.system_clock.time", datetime(year, 1, 2, tzinfo=UTC).timestamp)
        play_ball(table)

    assert stored(table, "played_at") == [(f"{year}-01-02T00:00:00Z",) for year in (2040, 1970, 2030)]


def test_the_cabinet_pages_through_its_table_and_the_venue_s(bench):
    table = bench()
    for seconds in range(1, 6):
        play_ball(table, seconds=seconds)
    leave(table)
    table.machine.services.scores.venue = {("pinball", ""): [VenueScore("Attic", "ZED", 999)]}
    table.tap(*["blue"] * 5, "green")

    assert table.text.startswith("Pinball 1. --- 50 2. --- 40 3. --- 30 4. --- 20")
    table.tap("blue")
    assert table.text.startswith("Pinball 5. --- 10")
    table.tap("blue")
    assert table.text.startswith("Venue: Pinball 1. ZED Attic 999")


def test_a_heading_has_words_and_units_and_a_score_of_0_has_no_row(bench):
    table = bench("pinball", balls=2, ball_save=3)
    for _ in range(2):
        play_ball(table, seconds=4)
    table.tap(*["launch", "drain"] * 4)
    assert table.scores == [0]
    leave(table)
    go_to(table, "High scores").tap("green")

    assert table.text == "Pinball Ball save: 3 s Balls: 2 1. --- 80 Yellow: back"


def test_rules_that_do_not_fit_a_heading_are_listed_before_their_table(bench):
    table = bench("pinball", balls=2, ball_save=3, ms_per_point=50)
    for _ in range(2):
        play_ball(table, seconds=4)
    leave(table)
    go_to(table, "High scores").tap("green")
    assert table.text.startswith("Pinball Ball save: 3 s Balls: 2 Time for a point: 50 ms")

    table.tap("blue")
    assert table.text.startswith("Pinball Ball save: 3 s and 2 more rules 1. --- 160")


def test_the_command_prints_a_table_and_a_csv_that_a_spreadsheet_leaves_as_text(bench, cli):
    table = bench()
    assert cli("scores", "--state-dir", table.state_dir)[1].startswith("No scores yet")
    play_ball(table, "target1")

    assert cli("scores", "--state-dir", table.state_dir)[1].split()[:4] == ["pinball", "1", "---", "120"]
    [row] = csv.DictReader(io.StringIO(cli("scores", "--csv", "--state-dir", table.state_dir)[1]))
    assert (row["game"], row["initials"], row["score"]) == ("pinball", "'---", "120")
    assert [as_cell(cell) for cell in ("=A1", "+1", "@x", Initials("007"), "ABC", -5)] == [
        "'=A1",
        "'+1",
        "'@x",
        "'007",
        "ABC",
        -5,
    ]
