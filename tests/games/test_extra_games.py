"""Which of the built-in games a cabinet gets, and what becomes of one whose name an added game has."""

import pytest

from arcade import SECOND
from arcade.config.file import parse_config
from arcade.games import GAMES
from arcade.runtime.catalogue import Catalogue
from tests.play import go_to

SIMON_ONLY = """
rgb = false
digits = false
inputs = { black = false, launch = false, drain = false }
"""
OWN_SNAKE = """
from arcade import *
class Own(Game):
    name = "snake"
    title = "Own snake"
    speed = Setting(1, scoring=True)
    def handle(self, event, now):
        return Over([self.speed]) if event == Press("red") else None
"""


def offered(config):
    return [game.title for game in Catalogue(parse_config(config)).playable()]


def test_a_one_game_cabinet_stays_one_until_another_is_turned_on():
    assert offered(SIMON_ONLY) == ["Simon Says"]
    assert offered(SIMON_ONLY + "games.moles = true") == ["Simon Says", "Moles"]
    assert offered("games = { simon = false, lightgame = false, yut = false }") == ["Pinball"]


def test_a_new_game_is_off_until_the_config_has_its_table():
    assert "Throws" not in offered("") + offered("games.throws = false")
    assert "Throws" in offered("[games.throws]")


@pytest.mark.parametrize("ours", GAMES)
def test_an_added_game_replaces_ours_of_its_name_and_check_says_so(cli, tmp_path, ours):
    (tmp_path / "own.py").write_text(OWN_SNAKE.replace('"snake"', repr(ours.name)))
    (config := tmp_path / "arcade.toml").write_text(f'games.folder = "{tmp_path}"')
    status, _, notes = cli("check", config)

    assert {*offered("")} ^ {*offered(config.read_text())} == {ours.title, "Own snake"}
    assert (status, f"replaces the built-in {ours.name}" in notes) == (0, True)


def test_an_added_pinball_never_gets_the_relay(bench, tmp_path):
    source = "from arcade.games import pinball\nclass Own(pinball.Pinball):\n    name = 'pinball'"
    (tmp_path / "own.py").write_text(source)
    for folder, is_powered in ("", True), (f'games.folder = "{tmp_path}"', False):
        table = bench(config=f"rgb = false\nlamps.flippers = 17\n{folder}")
        table.tap("launch")
        assert table.machine.engine.play.phase == "ball"
        assert ("flippers" in table.lamps) == is_powered


def test_an_added_snake_keeps_its_place_its_settings_and_its_scores(bench, cli, tmp_path):
    (tmp_path / "own.py").write_text(OWN_SNAKE)
    config = f'[games]\nfolder = "{tmp_path}"\nsnake.speed = 7'
    assert offered(config)[4:] == ["Own snake", "Moles", "Quiz"]

    go_to(cabinet := bench(config=config), "Own snake").tap("green", "red")
    assert "snake speed=7" in cli("scores", "--state-dir", cabinet.state_dir)[1]


@pytest.mark.parametrize("file", ["snake.py", "own.py"])
def test_a_broken_snake_stops_no_other_game(tmp_path, file):
    (tmp_path / file).write_text(OWN_SNAKE + "oops(")

    assert offered(f'[games]\nfolder = "{tmp_path}"\nsnake.speed = 7')[4:] == ["Moles", "Quiz"]


@pytest.mark.parametrize(
    ("name", "slowest"),
    [
        ("moles", {"seconds": 600}),
        ("snake", {"speed": "slow"}),
        ("quiz", {"rounds": 20, "read_ms": 10_000, "answer_ms": 5000}),
    ],
)
def test_left_alone_it_ends_within_20_minutes_and_replays(bench, cli, name, slowest):
    game = bench(name, config="oled = false\narduino = false\ndigits = false", **slowest)
    game.until(lambda: game.scores, limit=20 * 60 * SECOND)

    assert cli("replay", *game.state_dir.glob("recordings/*"))[1].endswith(f'"scores": {game.scores}}}\n')
