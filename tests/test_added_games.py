import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import arcade
from arcade import SECOND, spell

EXAMPLE = Path(__file__).parents[1] / "examples" / "games"
GAME = "from arcade import *\nclass Mine(Game):\n    title = 'Mine'\n"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "games")


def test_the_example_is_under_60_lines():
    assert len((EXAMPLE / "potato.py").read_text().splitlines()) < 60


def test_a_file_in_the_games_folder_is_played_scored_and_replayed(bench, cli, folder):
    (config := folder.parent / "arcade.toml").write_text('[games]\nfolder = "games"\npotato.players = 2')
    menu = bench(config=config.read_text().replace('"games"', f'"{folder}"'))
    menu.tap(*["blue"] * 4)
    assert (menu.text.startswith("Hot Potato"), menu.digits) == (True, spell("5   "))

    menu.tap("green")
    menu.until(lambda: menu.lamps)
    menu.tap(*menu.lamps)
    menu.wait(10 * SECOND)
    assert "potato players=2" in cli("scores", "--state-dir", menu.state_dir)[1]
    [recording] = menu.state_dir.glob("recordings/*")
    assert cli("replay", recording, "--config", config)[1].endswith(f'"scores": {menu.scores}}}\n')


@pytest.mark.slow
def test_an_installed_package_is_found_by_its_entry_point(folder, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--target", tmp_path / "site", folder], check=True
    )
    (tmp_path / "arcade.toml").write_text("games.potato.players = 3")
    command = [sys.executable, "-m", "arcade", "check", tmp_path / "arcade.toml"]
    printed = subprocess.check_output(
        command, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}, text=True
    )

    assert tomllib.loads(printed)["games"]["potato"] == {"players": 3}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        (GAME, "no subclass of arcade.Game with a name"),
        (GAME + "    name = 'folder'", "its name must not be taken"),
        (GAME + "    name = '../up'", "its name is lower-case letters"),
        (GAME + "    name = 'mine'\n    needs = ['yelow']", "its needs are a list of"),
        (GAME + "    name = 'mine'\n    launcher = ['launch']", "its launcher is one input"),
        (GAME + "    name = 'mine'\n    fuse = Setting(2 * SECOND)", "the default of fuse must be"),
    ],
)
def test_a_game_that_fails_to_load_is_reported_and_the_others_run(
    bench, cli, caplog, folder, source, message
):
    (folder / "mine.py").write_text(source)
    (config := folder.parent / "arcade.toml").write_text(f'[games]\nfolder = "{folder}"\nmine.speed = 2')
    menu = bench(config=config.read_text())
    menu.tap(*["blue"] * 4)

    assert menu.text.startswith("Hot Potato")
    assert "mine.py" in caplog.text
    assert message in caplog.text
    status, _, errors = cli("check", config)
    assert (status, message in errors) == (1, True)


def test_a_folder_that_cannot_be_read_is_reported_and_the_others_run(bench, caplog, tmp_path):
    assert bench(config=f'games.folder = "{tmp_path}/none"').text.startswith("Simon Says")
    assert "No such file or directory: make it readable" in caplog.text


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def __init__(self, host): pass", "must call super().__init__(host)"),
        ("def handle(self, event, now): return Phase('tick', lasts=500)", "multiply by MS or SECOND"),
        ("def handle(self, event, now): return Over([5], unranked=None)", "unranked is a list"),
        ("def handle(self, event, now): raise SystemExit", "SystemExit"),
        ("def view(self, now): return Frame(['Hi'], hint=['a', 'b'])", "a hint is a string"),
        ("def view(self, now): return Frame([str(now.steps(250))])", "multiply by MS or SECOND"),
    ],
)
def test_a_beginner_s_mistake_is_logged_and_the_game_is_named(bench, caplog, tmp_path, method, message):
    (tmp_path / "mine.py").write_text(f"{GAME}    name = 'mine'\n    {method}")
    menu = bench(config=f'games.folder = "{tmp_path}"', strict=False)
    menu.tap(*["blue"] * 4, "green")

    assert message in caplog.text
    assert menu.text.startswith("Mine This game failed.")


class Counter(arcade.Game):
    name = title = "counter"

    def __init__(self, host):
        super().__init__(host)
        self.facts = host.saved or {"count": 0}

    def hold(self):
        """A name that a game is free to use."""

    def handle(self, event, now):
        if event == arcade.Press("black"):
            self.facts["count"] += 1
            self.host.save(self.facts)
        return arcade.Over([self.facts["count"]]) if event == arcade.Press("red") else None

    def view(self, now):
        return None if now.phase == "over" else arcade.Frame([str(self.facts["count"])])


def test_a_game_may_change_its_checkpoint_in_place(bench, tmp_path, monkeypatch):
    monkeypatch.setattr("arcade.authoring.finder.GAMES", {Counter: "on"})
    bench("counter", state_dir=tmp_path).tap("black")
    bench(state_dir=tmp_path).tap("green", "black", "black")
    resumed = bench(state_dir=tmp_path)
    resumed.tap("green")

    assert resumed.text == "3"


def test_a_broken_game_over_view_loses_no_score_live_or_in_a_replay(bench, cli, monkeypatch):
    monkeypatch.setattr("arcade.authoring.finder.GAMES", {Counter: "on"})
    game = bench("counter", strict=False)
    game.tap("black", "red")

    assert game.scores == [1]
    assert cli("replay", *game.state_dir.glob("recordings/*"))[1].endswith('"scores": [1]}\n')


def test_the_table_of_a_removed_game_is_only_a_note(bench, cli, tmp_path):
    (config := tmp_path / "arcade.toml").write_text("[games.potato]\nplayers = 2")
    status, _, errors = cli("check", config)

    assert (status, f"note: {config}: line 1: games.potato is not used" in errors) == (0, True)
    assert bench(config=config.read_text()).text.startswith("Simon Says")


def test_check_says_when_a_game_takes_another_s_launcher(cli, tmp_path):
    (tmp_path / "mine.py").write_text(GAME + "    name = 'mine'\n    launcher = 'launch'")
    (config := tmp_path / "arcade.toml").write_text('games.folder = "."')

    assert "launch starts mine from the menu, and not pinball" in cli("check", config)[2]
