import warnings

import pytest

from arcade import SECOND, Game
from arcade.authoring.advice import advice_on
from arcade.authoring.explain import explain
from arcade.authoring.source import code_at
from arcade.config.file import parse_config
from arcade.games import GAMES
from arcade.runtime.catalogue import Catalogue
from tests.writing.slips import ERRORS, WARNINGS


def edited(file, old, new):
    source = file.read_text()
    assert source.count(old) == 1
    file.write_text(source.replace(old, new))
    return Catalogue(parse_config(""), file)


def warnings_of(bench, game):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)  # the collector gives these whenever it runs
        bench(game)
    return [str(each.message) for each in warned]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("slip", ERRORS)
def test_an_error_is_told_with_its_line_and_its_cure(bench, dash, slip):
    old, new, line, cure = ERRORS[slip]
    found = edited(dash, old, new).found
    if not (mistakes := found.mistakes):
        with pytest.raises(BaseException) as raised:
            game = bench(found.chosen)
            game.tap("red", "red")
            game.wait(6 * SECOND)
        mistakes = [explain(raised.value)]
        assert raised.value.__notes__ == [str(mistakes[0])]

    [mistake] = mistakes
    assert (mistake.file, mistake.line) == (str(dash), line)
    assert code_at(mistake.file, mistake.line) == dash.read_text().splitlines()[line - 1].strip()
    assert cure in (mistake.cure or mistake.words)


@pytest.mark.parametrize("slip", WARNINGS)
def test_what_python_takes_in_silence_is_warned_of(bench, dash, slip):
    old, new, line, cure = WARNINGS[slip]
    catalogue = edited(dash, old, new)

    assert any(each.line == line and cure in each.cure for each in catalogue.advice())
    assert warnings_of(bench, catalogue.found.chosen) == list(map(str, catalogue.advice()))


@pytest.mark.parametrize("game", GAMES)
def test_our_own_games_draw_no_warning(game):
    assert advice_on(game, ()) == []


def test_a_phase_that_a_helper_enters_or_that_is_worked_out_draws_no_warning(dash):
    (dash.parent / "_steps.py").write_text("from arcade import *\nBEGIN = Phase('play', lasts=SECOND)")
    dash.write_text("from _steps import BEGIN\n" + dash.read_text())

    assert edited(dash, 'Phase("play", lasts=5 * SECOND)', "BEGIN").advice() == []
    assert (
        edited(dash, "from _steps import BEGIN", "BEGIN = Phase('PLAY'.lower(), SECOND) if 0 else 0").advice()
        == []
    )


def test_the_bench_warns_of_what_a_cabinet_would_refuse(bench):
    class Mine(Game):
        name = "MyGame"
        title = "Mine"
        needs = ("scren",)

    assert [each.rpartition(": ")[2] for each in warnings_of(bench, Mine)] == [
        'write name = "mygame"',
        'did you mean "screen"?',
    ]


def test_the_bench_warns_of_a_need_that_its_cabinet_lacks(bench):
    class Mine(Game):
        name = title = "mine"
        needs = ("banana",)

    with pytest.warns(UserWarning, match="this cabinet has no banana"):
        bench(Mine)


def test_check_gives_each_broken_game_a_line_and_each_warning_a_note(cli, dash):
    edited(dash, '"play", Timeout', '"paly", Timeout')
    for name in ("one", "two"):
        (dash.parent / f"{name}.py").write_text("\noops(")
    (config := dash.parent / "arcade.toml").write_text('games.folder = "."')
    note, *broken = cli("check", config)[2].splitlines()

    assert "dash.py: line 15: this can never match" in note
    assert [line.split("/")[-1][:14] for line in broken] == ["one.py: line 2", "two.py: line 2"]
