"""Buttons under other names, and the one rule for double taps and holds."""

import json

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Press, Release, spell
from arcade.config.file import parse_config
from arcade.names import UserError
from tests.play import closure, play_ball, tap_again, write_recording

TABLE = "launch = 5, drain = 6, target1 = 7, target2 = 8, target3 = 12, target4 = 13"
PADS = f"defaults = false\noled = true\ninputs = {{ {TABLE}, start = 16, pad2 = 17 }}\nmenu.next = 'Pad2'\n"
COUNTER = """
from arcade import *

class Counter(Game):
    name, title, count = "counter", "Counter", 0

    def handle(self, event, now):
        if event == Press(self.host.roles.next):
            return Over([self.count])
        self.count += event == Press(self.host.roles.choose)
"""


@pytest.mark.parametrize(
    ("config", "roles"),
    [
        ("", ("green", "blue", "red", "yellow")),
        ("inputs.start = 14", ("green", "blue", "red", "yellow")),
        ("inputs = { green = false, start = 6, red = false }", ("start", "blue", "", "yellow")),
        ("inputs.green = false", ("black", "blue", "red", "yellow")),
        ("menu.choose = ' Blue'", ("blue", "", "red", "yellow")),
    ],
)
def test_each_role_has_its_colour_or_a_stand_in(config, roles):
    assert parse_config(config).roles() == roles


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("menu.choose = 'gren'", "did you mean green"),
        ("menu = { next = 'red', back = 'red' }", "menu.back and menu.next are both red: change one"),
    ],
)
def test_a_role_needs_a_button_of_its_own(config, words):
    with pytest.raises(UserError, match=words):
        parse_config(config)


@pytest.mark.parametrize(
    ("inputs", "cure", "shown"),
    [
        ("red = 5, blue = 6, horn = 7", 'as in menu.choose = "horn"', "Snake No button starts this"),
        (TABLE.removeprefix("launch = 5,"), "for pinball, fit launch", "No game has its parts"),
    ],
)
def test_a_cabinet_that_starts_nothing_is_refused_but_boots_and_says_why(
    bench, cli, tmp_path, inputs, cure, shown
):
    (path := tmp_path / "a.toml").write_text(f"defaults = false\noled = true\ninputs = {{ {inputs} }}")
    status, _, errors = cli("check", path)

    assert status == 1
    assert cure in errors
    assert shown in bench(config=path.read_text()).text


def test_two_buttons_sign_and_play_again(bench):
    table = bench(config=PADS)
    play_ball(table, "target1")
    table.until(lambda: "Pad 2: letter Start: ok" in table.text)
    table.tap("pad2", "start", "start", "pad2", "pad2", "start")
    [[row]] = table.machine.services.scores.tables.values()
    assert row.initials == "BAC"

    table.tap("start")
    assert isinstance(table.machine.scene, Game)


def test_a_recording_keeps_its_roles_and_the_tap_that_was_dropped(bench, cli, tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    (elsewhere := tmp_path / "a.toml").write_text(folder := f"games.folder = '{tmp_path}'\n")
    cabinet = bench(config=f"{PADS}{folder}games.pinball = false")
    cabinet.tap("start")
    tap_again(cabinet, "start", 200)
    cabinet.tap("start", "start", "pad2")
    [path] = cabinet.state_dir.glob("recordings/*")

    assert cabinet.scores == [2]
    assert json.loads(cli("replay", "--config", elsewhere, path)[1].splitlines()[-1])["scores"] == [2]


def test_a_dropped_tap_has_no_release_and_another_button_ends_the_wait(bench):
    class Listener(Game):
        name, title = "listener", "Listener"

        def handle(self, event, now):
            heard.append(event)
            if event == Press("red"):
                now.drop_double_tap()

    heard = []
    game = bench(Listener)
    for button in ("red", "red", "blue", "red"):
        tap_again(game, button, 70)

    assert heard[1:] == [kind(button) for button in ("red", "blue", "red") for kind in (Press, Release)]


def test_the_press_that_ends_a_game_starts_no_other_by_its_double(bench):
    class Sudden(Game):
        name, title, ranking = "sudden", "Sudden", None

        def handle(self, event, now):
            return Over([1]) if event == Press("green") else None

        def view(self, now):
            return Frame([now.phase])

    game = bench(Sudden)
    game.tap("green")
    tap_again(game, "green", 200)
    assert game.text == "over"


def test_the_scorekeeper_takes_a_double_tap_as_one_but_counts_two_quick_horses(bench):
    yut = bench("yut")
    yut.tap("blue")
    tap_again(yut, "blue", 200)
    assert yut.digits == spell("0000")

    yut.tap("black")
    tap_again(yut, "black", 200)
    yut.tap("blue")
    tap_again(yut, "blue", 200)
    assert yut.digits == spell("0200")


@pytest.mark.parametrize(("version", "lamp"), [(2, "yellow"), (3, "blue")])
def test_an_older_recording_keeps_its_double_taps_and_its_long_ones(cli, tmp_path, version, lamp):
    taps = [*closure(100, "green"), *closure(1000, "black"), *closure(1150, "black")]
    path = write_recording(tmp_path / "a.jsonl", "yut", *taps, *closure(2000, "black", 1500), version=version)

    assert json.loads(cli("replay", path)[1].splitlines()[-1])["lamps"] == [lamp]


@pytest.mark.parametrize("config", ["", "oled = false\narduino = false\nlcd = true"])
def test_a_hold_shows_its_progress_and_a_broken_one_does_nothing(bench, config):
    table = bench(config=config)
    play_ball(table, "target1")
    table.until(lambda: "AAA" in table.text)
    table.down("black")
    table.wait(590 * MS)
    assert "AAA" in table.text

    seen = []
    for _ in range(4):
        table.wait(320 * MS)
        seen.append((table.text.count("#"), table.digits))
    assert seen == [(0, spell("____")), (3, spell("o___")), (6, spell("oo__")), (9, spell("ooo_"))]

    table.up("black")
    table.until(lambda: "AAA" in table.text, SECOND)
