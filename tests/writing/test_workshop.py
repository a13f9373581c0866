"""`arcade run --game`, on the bench's machine: starting, reloading, and what is told of mistakes."""

import time
from contextlib import ExitStack

import pytest

from arcade import SECOND, testing
from arcade.appliance.workshop import Workshop
from arcade.authoring import watcher
from arcade.config.file import parse_config
from arcade.names import UserError
from arcade.runtime.catalogue import Catalogue


class Desk:
    """A bench with a workshop, and the mistakes that its page would show."""

    def __init__(self, bench):
        self.bench = bench
        self.mistakes = []

    def show(self, cards):
        self.mistakes = [(card["kind"], card["file"], card["line"], card["cure"]) for card in cards]

    def save(self, file, text):
        """Saves a file, and waits for the watcher's thread to bring a new scene."""
        scene, deadline = self.bench.machine.scene, time.monotonic() + 30
        (spare := file.with_name(".saving")).write_text(text)
        spare.replace(file)
        while self.bench.machine.scene is scene:
            assert time.monotonic() < deadline, "it was not reloaded"
            time.sleep(0.005)
            self.bench.wait(0)

    def edit(self, file, old, new):
        assert old in file.read_text()
        self.save(file, file.read_text().replace(old, new))

    @property
    def tables(self):
        return dict(self.bench.machine.services.scores.tables)


@pytest.fixture
def desk(bench, monkeypatch):
    monkeypatch.setattr(watcher, "LOOK_SECONDS", 0.01)
    with ExitStack() as stack:

        def desk(chosen, config="", has_page=True, **keywords):
            catalogue = Catalogue(parse_config(config), chosen)
            monkeypatch.setattr(testing, "Catalogue", lambda *_, **__: catalogue)
            desk = Desk(bench(config=config, strict=False, **keywords))
            stack.enter_context(Workshop(desk.bench.machine, catalogue, desk.show if has_page else None))
            desk.bench.wait(0)
            return desk

        yield desk


def play(bench):
    bench.tap("red", "red")
    bench.wait(5 * SECOND)
    return bench.scores


def test_a_saved_file_is_played_at_once_and_again_and_its_scores_are_not_kept(desk, dash):
    own = desk(dash)
    assert play(own.bench) == [1]

    own.edit(dash, "+= 1", "+= 7")
    assert play(own.bench) == [7]
    own.bench.tap("green")
    own.bench.scores = None
    assert play(own.bench) == [7]
    assert (own.tables, own.mistakes) == ({}, [])


def test_a_game_chosen_by_name_keeps_its_scores_until_it_is_edited(desk, dash):
    own = desk("Dash", f'games.folder = "{dash.parent}"')
    play(own.bench)
    own.edit(dash, "+= 1", "+= 7")

    assert play(own.bench) == [7]
    assert [row.score for row in own.tables["dash", ""]] == [1]


def test_a_draft_stores_no_checkpoint(desk, dash):
    dash.write_text(dash.read_text().replace("self.score += 1", "self.host.save(1)"))
    own = desk(dash)
    own.bench.tap("red", "red")

    assert not own.bench.machine.services.saved_games.has(type(own.bench.machine.scene))


def test_a_file_that_is_broken_from_the_start_is_named_until_it_is_mended(desk, dash):
    dash.write_text(dash.read_text().replace("(self, now):", "(self, now)"))
    own = desk(dash)
    assert own.mistakes == [("error", "dash.py", 18, "end the line with a colon")]
    assert own.bench.text == "dash.py It has a mistake. Mend it and save it"

    own.edit(dash, "(self, now)", "(self, now):")
    assert (own.mistakes, play(own.bench)) == ([], [1])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ('needs = ["banana"]', "fit that in the config, or take it out"),
        ("def __init__(self, host): raise SystemExit", "end a game with return Over([score])"),
    ],
)
def test_a_game_that_cannot_begin_is_told_with_its_line(desk, dash, line, cure):
    own = desk(dash)
    own.edit(dash, "score = 0", line)

    assert own.mistakes == [("error", "dash.py", 7, cure)]


def test_a_game_that_no_longer_fits_the_config_says_so(desk, dash):
    dash.write_text("from arcade import *\n" + dash.read_text().replace("score = 0", "score = Setting(0)"))
    own = desk(dash, "games.dash.score = 5")
    own.edit(dash, "Setting(0)", "0")
    assert [kind for kind, *_ in own.mistakes] == ["error"]

    own.edit(dash, "score = 0", "score = Setting(0)")
    assert play(own.bench) == [6]


def test_helpers_and_data_files_are_reloaded_too(desk, dash):
    helper, data = dash.with_name("points.py"), dash.with_name("first.txt")
    source = dash.read_text().replace("score = 0", 'score = File(int, file="first.txt")')
    dash.write_text("from arcade import File\nfrom points import TAP\n" + source.replace("+= 1", "+= TAP"))
    data.write_text("10")
    own = desk(dash)
    assert own.mistakes == [("error", "dash.py", 2, "check the spelling, or put points.py beside the game")]

    own.save(helper, "TAP = 2")
    assert play(own.bench) == [12]
    own.save(helper, "TAP = 3")
    assert play(own.bench) == [13]
    own.save(data, "20")
    assert play(own.bench) == [23]


def test_a_real_cabinet_names_the_game_that_failed_and_logs_the_cure(desk, dash, caplog):
    dash.write_text(dash.read_text().replace("self.score += 1", "self.scroe += 1"))
    own = desk(None, f'games.folder = "{dash.parent}"', has_page=False)
    own.bench.machine.go(own.bench.machine.services.plays.new_game(own.bench.machine.services.plays.games[4]))
    own.bench.tap("red", "red")

    assert own.bench.text.startswith("Dash This game failed.")
    assert "dash.py: line 14: " in caplog.messages[-1]
    assert caplog.messages[-1].endswith("did you mean score?")


def test_one_of_our_games_can_be_chosen_and_keeps_its_scores(desk):
    own = desk("moles")
    own.bench.until(lambda: own.bench.scores)

    assert list(own.tables) == [("moles", "")]


@pytest.mark.parametrize(
    ("name", "config", "message"),
    [
        ("simmon", "", "did you mean simon"),
        ("dash", "", "write --game dash.py"),
        ("simon", "games.simon = false", "put games.simon = true"),
        ("snake", "oled = false\narduino = false", "snake needs picture"),
    ],
)
def test_a_game_that_cannot_be_chosen_is_refused_with_the_reason(dash, name, config, message):
    with pytest.raises(UserError, match=message):
        Catalogue(parse_config(config), name)


def test_a_file_that_is_not_there_is_refused(cli, dash, capsys):
    with pytest.raises(SystemExit):
        cli("run", "--game", "dsah.py")

    assert "there is no file dsah.py" in capsys.readouterr().err
