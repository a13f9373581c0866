"""Every example in the tutorial and the reference is run."""

import inspect
import re
import runpy
import sys

import pytest

import arcade
from arcade import SECOND, spell
from arcade.testing import Bench
from tests.play import go_to
from tests.writing.manual import REFERENCE, TUTORIAL, blocks, step, type_in

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
PRELUDE, *EXAMPLES = [block for block in blocks(REFERENCE) if block.language == "python"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a file of the reader's, with the modules beside it read afresh."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(name):
        try:
            names = runpy.run_path(str(tmp_path / name), run_name="example")
            tests = [test for name, test in names.items() if name.startswith("test_")]
            return [test() for test in tests]
        finally:
            for file in tmp_path.glob("*.py"):
                sys.modules.pop(file.stem, None)

    return run


def test_the_tutorial_shows_the_15_lines_that_arcade_new_writes(dash):
    [game, test] = [block for block in blocks(TUTORIAL) if block.language == "python"]

    assert (game.text, test.text) == (dash.read_text(), dash.with_name(test.file).read_text())
    assert len([line for line in game.text.splitlines() if line]) == 15


def test_the_tutorial_s_game_passes_its_test_after_every_step(run, bench, tmp_path):
    for number in range(2, 10):
        for block in blocks(step(number)):
            if block.file:
                type_in(block, tmp_path)
        if number >= 5:
            assert len(run("test_dash.py")) == 1

    config = (tmp_path / "arcade.toml").read_text().replace('"."', f'"{tmp_path}"')
    cabinet = go_to(bench(config=config), "Dash")
    cabinet.tap("green")
    assert cabinet.text == "Dash Red: start"
    cabinet.tap("red", "blue", "red")
    assert cabinet.digits == spell("   3")
    assert [cabinet.picture.is_lit(8, y) for y in (57, 58)] == [False, True]
    cabinet.wait(3 * SECOND)
    assert cabinet.text.startswith("Time is up! Score 1")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda block: block.text[:20])
def test_each_example_of_the_reference_runs(run, tmp_path, example):
    for block in blocks(REFERENCE):
        if block.file:
            type_in(block, tmp_path)
    name = example.file or "example.py"
    (tmp_path / name).write_text(PRELUDE.text + example.text)

    run(name)
    assert "assert" in example.text or name.startswith("_")


@pytest.mark.parametrize("name", [*arcade.__all__, "Bench"])
def test_the_reference_has_an_example_of_each_name_and_describes_its_parts(name):
    assert any(re.search(rf"\b{name}\b", example.text) for example in EXAMPLES)

    item = Bench if name == "Bench" else getattr(arcade, name)
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))))
    assert {name, *parts_of(item)} - words == set()


def parts_of(item):
    """Its arguments and members, without those that only the cabinet uses."""
    if not (inspect.isclass(item) or inspect.isfunction(item)):
        return []
    names = [] if item is arcade.Game else [*inspect.signature(item).parameters]
    if inspect.isclass(item) and not issubclass(item, arcade.Setting):
        names += vars(item)
    return [name for name in names if not name.startswith(("_", "on_")) and name not in ("values", "title")]
