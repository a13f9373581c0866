import json
import statistics

import pytest

from arcade import COLOURS, MS, SECOND
from tests.play import closure, next_light, react, write_recording


def finish(game):
    game.until(lambda: game.scores, limit=600 * SECOND)
    return dict(zip(COLOURS, game.scores, strict=False))


@pytest.fixture
def duel(bench):
    """Red and green, with one round each. A round that nobody answers costs its player 3,000."""
    return bench("lightgame", players=2, turns=1)


def rival(colour):
    return "green" if colour == "red" else "red"


def test_the_intro_is_locked_and_dark_for_three_seconds(duel):
    assert "Get ready!" in duel.text
    assert duel.sounds[0][0] == "buzzer"
    duel.tap("red", "green")

    assert duel.until(lambda: duel.rgb or "Round 1/2" in duel.text) == pytest.approx(2900 * MS, abs=MS)
    assert duel.rgb is None
    assert finish(duel) == {"red": 3000, "green": 3000}


def test_each_block_of_four_holds_every_colour_once_and_its_lamp_lights_too(bench):
    game, colours = bench("lightgame"), []
    for _ in range(12):
        colours.append(next_light(game))
        assert game.lamps == colours[-1:]

    blocks = [tuple(colours[first : first + 4]) for first in (0, 4, 8)]
    assert all(sorted(block) == sorted(COLOURS) for block in blocks)
    assert len(set(blocks)) > 1
    assert finish(game) == dict.fromkeys(COLOURS, 9000)


def test_the_wait_is_one_second_plus_a_cut_exponential(bench):
    waits = []
    for seed in range(8):
        game = bench("lightgame", turns=10, seed=seed, config="oled = false\nrecordings = false")
        game.wait(1500 * MS)
        for _ in range(40):
            waits.append(game.until(lambda game=game: game.rgb) / SECOND - 1.5)
            game.until(lambda game=game: not game.rgb)

    assert 1 <= min(waits) < 1.05
    assert 3.5 < max(waits) <= 4.001
    assert statistics.mean(waits) == pytest.approx(1.843, abs=0.12)  # 1 + (1 - 4/e^3) / (1 - 1/e^3)


def test_the_right_player_adds_whole_milliseconds_from_the_pin(duel):
    first = next_light(duel)
    duel.wait(237_999_000)
    duel.tap(first)

    assert (duel.rgb, duel.lamps) == (None, [])
    assert ("Total 237", first) in duel.board.arduino.rows()
    react(duel, 400)
    assert finish(duel) == {first: 237, rival(first): 400}
    assert (f"{first.title()} wins!", first) in duel.board.arduino.rows()


def test_a_wrong_player_adds_twice_their_time(duel):
    first = next_light(duel)
    duel.wait(300 * MS)
    duel.tap(rival(first))

    assert f"{rival(first).title()} +600 300 ms, doubled Total 600 It was {first.title()}'s" in duel.text
    react(duel, 200)
    react(duel, 200)
    assert finish(duel) == {first: 200, rival(first): 600 + 200}


def steal(game, ms, thief="red"):
    colour = next_light(game)
    game.wait(ms * MS)
    game.tap(thief)
    return colour


@pytest.mark.parametrize("ms", [200, 1500])
def test_nobody_wins_by_never_pressing(duel, ms):
    assert sorted(steal(duel, ms) for _ in range(4)) == ["green", "green", "green", "red"]

    assert finish(duel) == {"red": ms + 3 * 2 * ms, "green": 3000}
    assert duel.text.startswith("Red wins!")
    assert ("No answer, no win" in duel.text) == (7 * ms > 3000)


def test_after_a_third_theft_the_owner_pays_their_mean_and_stays_ranked(bench, cli):
    game, greens = bench("lightgame", players=2, turns=3), [300, 201]
    for _ in range(8):
        is_green_s = next_light(game) == "green" and bool(greens)
        game.wait((greens.pop() if is_green_s else 150) * MS)
        game.tap("green" if is_green_s else "red")
        if "light" in game.text and "Not yours" in game.text and "again" not in game.text:
            game.until(lambda: "Stolen 3 times Green +250 Total 751" in game.text, limit=2 * SECOND)

    assert finish(game) == {"red": 3 * 150 + 3 * 300, "green": 751}
    assert len(json.loads(cli("scores", "--json", "--state-dir", game.state_dir)[1])) == 2


def test_a_stolen_round_comes_back_at_a_random_later_place(bench):
    places = set()
    for seed in range(16):
        game = bench("lightgame", turns=1, seed=seed, config="oled = false\narduino = false")
        first = next_light(game)
        game.wait(200 * MS)
        game.tap(rival(first))
        places.add([next_light(game) for _ in range(4)].index(first))

    assert places == {0, 1, 2, 3}


def test_a_stolen_round_can_be_lost_instead_and_the_tables_are_the_same(bench, cli):
    game = bench("lightgame", players=2, turns=1, stolen_round="lost")
    steal(game, 200)
    steal(game, 200)

    assert finish(game) == {"red": 600, "green": 0}
    [row] = json.loads(cli("scores", "--json", "--state-dir", game.state_dir)[1])
    assert (row["player"], row["rules"]) == ("red", "players=2 turns=1")


@pytest.mark.parametrize(
    ("header", "named", "owner_pays"),
    [({}, {}, 0), ({"version": 1}, {"stolen_round": "again"}, 3000), ({"version": 2}, {}, 3000)],
)
def test_an_old_recording_loses_its_stolen_rounds(cli, tmp_path, header, named, owner_pays):
    def replay(*edges):
        options = {"players": 2, "turns": 1} | named
        path = write_recording(tmp_path / "game.jsonl", "lightgame", *edges, options=options, **header)
        return [json.loads(line) for line in cli("replay", path)[1].splitlines()]

    light = next(line for line in replay() if line["rgb"])
    scores = replay(*closure(light["ms"] + 300, rival(light["rgb"])))[-1]["scores"]

    assert scores[COLOURS.index(light["rgb"])] == owner_pays


def test_it_can_be_played_alone(bench):
    game = bench("lightgame", players=1, turns=2)
    assert [react(game, 200), react(game, 300)] == ["red", "red"]

    assert finish(game) == {"red": 500}
    assert game.text.startswith("Finished! Total, ms 500 Best, ms 200 Mean, ms 250")


def test_the_earlier_stamp_wins_a_race_of_100_microseconds(duel):
    first = next_light(duel)
    duel.wait(250 * MS)
    duel.down(rival(first))
    duel.wait(100_000)
    duel.down(first)

    assert finish(duel) == {first: 3000, rival(first): 500 + 3000}


def test_buttons_are_locked_for_a_second_and_a_half_after_a_round(duel):
    first = react(duel, 200)
    duel.wait(1350 * MS)
    duel.tap(first, rival(first))

    assert finish(duel) == {first: 200, rival(first): 3000}


def test_a_false_start_costs_1000_once_and_the_round_goes_on(duel):
    duel.wait(3100 * MS)
    duel.tap("red", "red", "red")
    assert "Red too soon +1000" in duel.text
    react(duel, 200)
    assert "Red too soon +1000" in duel.text
    react(duel, 200)

    assert finish(duel) == {"red": 1200, "green": 200}


@pytest.mark.parametrize(("ms", "total"), [(99, 1000 + 3000), (100, 100)])
def test_a_press_within_100_ms_of_the_light_is_a_false_start(duel, ms, total):
    first = react(duel, ms)

    assert finish(duel)[first] == total


def test_other_buttons_are_ignored(duel):
    next_light(duel)
    duel.wait(200 * MS)
    duel.tap("blue", "yellow")

    assert finish(duel) == {"red": 3000, "green": 3000}


def test_with_no_press_at_all_there_is_no_winner(duel):
    finish(duel)

    assert (duel.text.startswith("No winner"), duel.lamps) == (True, [])


def test_a_tie_is_shared_and_only_black_starts_again(bench):
    duel = bench("lightgame", players=2, turns=1, config="menu.initials_after_s = 1")
    react(duel, 200)
    react(duel, 200)
    finish(duel)
    duel.wait(2 * SECOND)
    duel.tap(*["green"] * 6, *COLOURS)
    assert "A shared win!" in duel.text
    assert duel.lamps == ["red", "green"]

    duel.tap("black")
    assert "Get ready!" in duel.text


@pytest.mark.parametrize("unplugged", [False, True])
def test_without_the_arduino_it_uses_the_oled_and_the_speaker(bench, unplugged):
    game = bench("lightgame", config="" if unplugged else "arduino = false")
    game.board.bus.chips.pop((1, 0x08), None)
    react(game, 321)

    assert "Total 321" in game.text
    assert game.sounds[-1][0] == "speaker"


@pytest.mark.parametrize(("players", "turns"), [(2, 1), (3, 2), (4, 1), (2, 7)])
def test_blocks_are_as_large_as_the_players_and_as_many_as_the_turns(bench, players, turns):
    game = bench("lightgame", config=f"[games.lightgame]\nplayers = {players}\nturns = {turns}")
    for _ in range(turns):
        assert {react(game, 250) for _ in range(players)} == set(COLOURS[:players])

    assert finish(game) == dict.fromkeys(COLOURS[:players], 250 * turns)


def test_game_over_takes_turns_with_the_totals_and_the_best_and_mean_of_right_answers(bench):
    game = bench("lightgame", players=2, turns=3, stolen_round="lost", config="menu.initials_after_s = 50")
    reds = [300, 200, 312]
    for _ in range(6):
        colour = next_light(game)
        game.wait((reds.pop() if colour == "red" else 150) * MS)
        game.tap("red")
    finish(game)
    game.wait(SECOND)

    pages = []
    for _ in range(4):
        pages.append([" ".join(text.split()) for text, _ in game.board.arduino.rows()][:3])
        game.wait(5 * SECOND)
    assert pages == [
        ["Green wins!", f"Red {812 + 3 * 300}", "Green* 0"],
        ["Best, ms", "Red 200", "Green* -"],
        ["Mean, ms", "Red 271", "Green* -"],
        pages[0],
    ]


def test_the_screens_do_not_change_at_the_light(duel):
    duel.wait(3500 * MS)
    before = duel.board.oled.pixels(), duel.board.arduino.rows(), duel.digits, len(duel.sounds)
    next_light(duel)
    duel.wait(SECOND)

    assert (duel.board.oled.pixels(), duel.board.arduino.rows(), duel.digits, len(duel.sounds)) == before


def test_the_waits_can_be_changed(bench):
    waits = {"intro_ms": 1000, "result_ms": 500, "wait_ms": 5000, "extra_wait_max_ms": 100}
    game = bench("lightgame", **waits)
    assert 6000 * MS <= game.until(lambda: game.rgb) <= 6101 * MS
    game.until(lambda: not game.rgb)
    assert 5500 * MS <= game.until(lambda: game.rgb) <= 5601 * MS
