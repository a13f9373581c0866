import json

import pytest

from arcade import COLOURS, MS, SECOND
from tests.play import go_to, leave, play_ball


def service(bench, title):
    go_to(bench, "Service")
    bench.tap("green")
    go_to(bench, title)
    return bench


def test_the_live_view_counts_presses_and_measures_bounce(bench):
    view = service(bench(), "Test inputs")
    view.tap("green", "yellow", "yellow", "black")
    for closed, ms in [(True, 1), (False, 1), (True, 1), (False, 2), (True, 200)]:
        view.board.set_input("target3", closed)
        view.wait(ms * MS)

    assert all(cell in view.text for cell in ("Yel:2", "Blk:1", "T3*1", "T4:0", "target3 bounce 5.0 ms"))
    view.hold("drain", 3 * MS)
    assert "drain bounce 0.0 ms" in view.text
    view.wait(30 * SECOND)
    assert view.text.startswith("Test inputs")


def test_the_live_view_shows_a_switch_that_was_already_stuck(bench):
    view = bench()
    view.down("drain")
    service(view, "Test inputs").tap("green")

    assert "Drn*0" in view.text


def test_the_walk_reaches_every_lamp_segment_screen_and_sound(bench):
    walk = service(bench(), "Test outputs")
    walk.tap("green")
    seen = [*walk.lamps]
    for _ in range(25):
        walk.tap("green")
        seen += [*walk.lamps, f"rgb {walk.rgb}", tuple(walk.digits), *walk.board.arduino.rows()]
        seen += [
            set("".join(walk.board.oled.pixels())),
            *(source for source, notes in walk.sounds if len(notes) > 4),
        ]
        walk.tap("blue")

    wanted = [
        *COLOURS,
        *(f"rgb {c}" for c in COLOURS),
        *((s,) * 4 for s in "abcdefg."),
        ("", "", "abcdefg.", ""),
    ]
    wanted += [("blue", "blue"), {"#"}, "buzzer", "speaker"]
    assert [want for want in wanted if want not in seen] == []


def test_games_played_and_switches_that_have_not_closed_in_ten(bench):
    table = bench()
    for _ in range(9):
        play_ball(table, "target1", "target2", "target4", seconds=1)
    leave(table)
    assert "none" in service(table, "Open for 10 games").text

    leave(table)
    play_ball(table, "target1")
    leave(table)
    assert "Pinball 10" in service(table, "Games played").text
    go_to(table, "Open for 10 games")
    assert table.text.startswith("Open for 10 games target3 Blue")


def test_a_part_that_is_not_working_is_named(bench):
    menu = bench()
    del menu.board.bus.chips[1, 0x08]
    menu.wait(3 * SECOND)

    assert service(menu, "Not working").text.startswith("Not working arduino")


def test_clearing_the_scores_asks_first_and_keeps_a_backup(bench, cli, tmp_path):
    table = bench(state_dir=tmp_path)
    play_ball(table, "target1")
    leave(table)

    def scores():
        return [row["score"] for row in json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])]

    service(table, "Clear scores").tap("green", "green")
    assert scores() == [120]
    table.tap("green", "blue", "green")
    assert (scores(), table.text.startswith("Scores cleared")) == ([], True)

    (tmp_path / "arcade.db.backup-1").rename(tmp_path / "arcade.db")
    assert scores() == [120]


def test_shutting_down_asks_first(bench):
    menu, asked = bench(), []
    menu.machine.services.switch_off = lambda: asked.append(True)
    service(menu, "Shut down").tap("green", "green")
    assert asked == []

    menu.tap("green", "blue", "green")
    assert asked == [True]


def test_a_config_key_hides_it(bench):
    with pytest.raises(AssertionError, match="no Service"):
        go_to(bench(config="menu.service = false"), "Service")
