import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import MS, SECOND, Frame, Game, Over, Press
from arcade.names import BUTTONS
from arcade.screens.signing import Signing
from arcade.services.people import LISTED
from arcade.testing import Bench
from tests.play import leave, play_ball, play_simon, react, tap_again


@pytest.fixture
def stored(cli):
    def stored(bench):
        rows = json.loads(cli("scores", "--json", "--state-dir", bench.state_dir)[1])
        return [(row["initials"], row["score"]) for row in rows]

    return stored


def until_signing(bench):
    return bench.until(lambda: isinstance(bench.machine.scene, Signing))


@pytest.fixture
def signing(bench):
    """Pinball has ended with 120, and asks for initials."""
    table = bench()
    play_ball(table, "target1")
    until_signing(table)
    return table


def test_a_score_is_stored_at_once_and_signed_five_seconds_later(bench, stored):
    table = bench()
    play_ball(table, "target1")
    assert stored(table) == [("---", 120)]
    assert table.text.endswith("Next: sign the top ten")

    assert until_signing(table) == pytest.approx(4950 * MS, abs=MS)
    assert table.text.startswith("Top-ten score: 120 Your initials: AAA")
    table.tap("blue", "green", "red", "green", "yellow", "blue", "blue", "green", "blue", "blue", "green")
    assert stored(table) == [("BBC", 120)]
    assert "Score: 120" in table.text


def test_a_regular_only_accepts_the_last_initials_even_after_a_restart(signing, bench, stored):
    signing.tap("blue", "green", "green", "green")
    table = bench(state_dir=signing.state_dir)
    play_ball(table, "target1", "target2")
    until_signing(table)
    table.tap("green", "green", "green")

    assert stored(table) == [("BAA", 220), ("BAA", 120)]


@pytest.mark.parametrize("way_out", ["idle", "black", "launch", "hold"])
@pytest.mark.parametrize(
    ("taps", "initials"), [(["blue", "green"] * 2 + ["blue"], "BBB"), (["green"], "---")]
)
def test_letters_that_were_changed_are_kept(signing, stored, way_out, taps, initials):
    signing.tap(*taps)
    if way_out == "idle":
        signing.wait(20 * SECOND)
    else:
        signing.hold(way_out, 30 * MS) if way_out != "hold" else leave(signing)

    assert "initials" not in signing.text
    assert stored(signing) == [(initials, 120)]


def test_the_best_signs_first_and_each_has_their_own_time(bench, stored):
    table = bench("pinball", players=2)
    play_ball(table)
    play_ball(table, "target1")
    until_signing(table)
    assert (table.text.startswith("Green: 120"), table.lamps) == (True, ["green"])

    assert table.until(lambda: table.text.startswith("Red: 20")) == pytest.approx(20 * SECOND, abs=MS)
    table.wait(19 * SECOND)
    table.tap("green", "green", "green")
    assert stored(table) == [("---", 120), ("AAA", 20)]

    assert "Yellow: sign" in table.text
    table.tap("yellow", "blue", "green", "green", "green")
    assert stored(table) == [("BAA", 120), ("AAA", 20)]


def test_a_launch_starts_its_ball_and_the_signing_waits_for_that_game(bench, stored):
    simon = bench("simon")
    play_simon(simon, 1)
    simon.until(lambda: simon.scores)
    play_ball(simon, "target1")
    assert simon.scores == [120]

    until_signing(simon)
    simon.tap(*["green"] * 6)
    assert stored(simon) == [("AAA", 120), ("AAA", 1)]


def test_pinball_that_is_ended_by_a_hold_shows_its_result_and_is_signed(bench):
    table = bench()
    table.tap("launch", "target1")
    leave(table)
    assert "Score: 121" in table.text

    until_signing(table)
    leave(table)
    assert "Blue next" in table.text


def test_only_a_fresh_hold_leaves_a_score_unsigned(bench):
    simon = bench("simon")
    play_simon(simon, 1)
    simon.until(lambda: "Your turn" in simon.text)
    simon.wait(4 * SECOND)
    leave(simon)  # time runs out halfway through
    assert simon.text.startswith("Game over")

    leave(simon)
    assert simon.text.startswith("Simon Says")


def test_one_green_too_many_starts_no_game(bench):
    simon = bench("simon")
    play_simon(simon, 1)
    until_signing(simon)
    simon.tap(*["green"] * 3)
    tap_again(simon, "green")
    assert simon.text.startswith("Game over")

    simon.wait(300 * MS)
    simon.tap("green")
    assert "Watch the lamps" in simon.text


def test_with_nobody_there_the_menu_is_still_back_after_60_seconds(bench):
    table = bench()
    play_ball(table)

    assert table.until(lambda: "Blue next" in table.text) == pytest.approx(59_950 * MS, abs=MS)


def test_neither_zero_nor_an_eleventh_best_is_signed(bench):
    table = bench()
    table.tap("launch", "drain")
    table.wait(6 * SECOND)
    assert "Score: 0" in table.text

    for _ in range(10):
        play_ball(table, seconds=1)
    leave(table)
    play_ball(table, seconds=1)
    table.wait(6 * SECOND)
    assert "Score: 10" in table.text


def test_lightgame_s_pages_go_on_after_the_signing(bench):
    game = bench("lightgame", players=2, turns=1)
    react(game, 200)
    react(game, 300)
    until_signing(game)
    game.tap(*["green"] * 6)
    assert game.text.startswith("Best, ms")

    game.wait(5 * SECOND)
    assert game.text.startswith("Mean, ms")


def enrol(bench, *names):
    return bench.machine.services.scores.people.enrol(names, LISTED)


def labels(bench):
    scores = bench.machine.services.scores
    return [scores.label(row) for table in scores.tables.values() for row in table]


@pytest.mark.parametrize(
    ("taps", "label"),
    [
        ("blue green", "Ana"),
        ("red green", "Bo"),
        ("green green green green", "AAA"),
        ("green yellow blue blue green", "Bo"),
        ("blue black", "---"),
    ],
)
def test_with_a_roster_a_player_picks_their_name_or_their_initials(bench, taps, label):
    enrol(table := bench(), "Bo", "Ana")
    play_ball(table)
    until_signing(table)
    assert table.text.startswith("Top-ten score: 20 Who are you? My initials")
    table.tap(*taps.split())

    assert labels(table) == [label]
    assert "Score: 20" in table.text


def test_a_seated_player_is_not_asked_to_sign(bench):
    table = bench(config="games.pinball.players = 2")
    table.machine.services.seating.sit("green", enrol(table, "Ana")[0].id)
    play_ball(table)
    play_ball(table, "target1")
    assert table.text.startswith("Ana wins!")

    until_signing(table)
    assert table.text.startswith("Red: 20")


def test_a_score_that_a_phone_claims_during_its_signing_passes_no_tap_on(bench):
    table = bench("pinball", players=2)
    play_ball(table, "target1")
    play_ball(table)
    until_signing(table)
    scores = table.machine.services.scores
    scores.give(scores.tables["pinball", ""][0], enrol(table, "Ana")[0].id)
    table.tap("blue")

    assert labels(table) == ["Ana", "---"]
    assert table.text.startswith("Green: 20 Who are you? My initials")


def hit_a_mole(bench):
    bench.until(lambda: bench.lamps)
    bench.tap(*bench.lamps)


class Added(Game):
    name = title = "added"

    def handle(self, event, now):
        return Over([3, 0, 9], again=BUTTONS) if event == Press("red") else None

    def view(self, now):
        return Frame(["Added"], hint="Any button: again")


# For each game: its options, how to play it, and how many then rank.
ENDINGS = {
    "simon": ({}, lambda bench: play_simon(bench, 1), 1),
    "lightgame": ({"players": 2, "turns": 1}, lambda bench: (react(bench, 200), react(bench, 300)), 2),
    "pinball": ({"players": 2}, lambda bench: (play_ball(bench), play_ball(bench, "target1")), 2),
    "moles": ({"seconds": 20}, hit_a_mole, 1),
    Added: ({}, lambda bench: bench.tap("red"), 2),
}


@pytest.mark.parametrize("game", ENDINGS)
@pytest.mark.parametrize("button", [*BUTTONS, "launch", "drain"])
@settings(max_examples=5)
@given(ms=st.integers(0, 8000), taps=st.integers(1, 2))
def test_whatever_is_pressed_in_an_ending_every_ranked_player_can_still_sign(game, button, ms, taps):
    options, play, ranked = ENDINGS[game]
    with Bench(game, config="oled = false\nrecordings = false", **options) as bench:
        play(bench)
        bench.until(lambda: bench.scores)
        scores = bench.machine.services.scores
        ids = {row.id for table in scores.tables.values() for row in table if row.score}
        bench.wait(ms * MS)
        bench.tap(*[button] * taps)

        for _ in range(40):  # from here on, the players do as the screen says
            hint = bench.machine.frame.hint
            if bench.machine.services.plays.playing:
                assert button == "launch" or not any(map(is_unsigned, rows(scores, ids)))
                bench.tap("launch", "drain")
            elif "Green ok" in hint or "Yellow: sign" in hint:
                bench.tap("green" if "Green ok" in hint else "yellow")
            elif "Next: sign" in hint:
                bench.wait(SECOND)
        assert [is_unsigned(row) for row in rows(scores, ids)] == [False] * ranked


@pytest.mark.parametrize("button", ["red", "green", "blue", "black"])
def test_yut_s_winner_can_be_read_however_a_button_is_hammered(bench, button):
    yut = bench("yut", config="oled = false\nrecordings = false", players=2)
    yut.tap("black", *["blue"] * 4)
    yut.until(lambda: "Red wins!" in yut.machine.frame.text)
    for _ in range(100):
        yut.tap(button)
        assert "Red wins!" in yut.machine.frame.text


def rows(scores, ids):
    return [row for table in scores.tables.values() for row in table if row.id in ids]


def is_unsigned(row):
    return row.initials == "---"
