"""A pupil follows the tutorial with the real commands, in real processes."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import needs
from tests.browser.driving import LAPTOP, Visitor, chromium, until
from tests.writing.manual import blocks, breakages, step, type_in

pytestmark = pytest.mark.slow
# Every command runs without the parts of Python that Windows lacks.
PYTHON_M = [sys.executable, Path(__file__).with_name("without_unix.py")]

SCREENS = """
from arcade import SECOND
from arcade.testing import Bench

for config in ("", "oled = false", "oled = false\\narduino = false\\n[lcd]"):
    with Bench(config=config) as bench:
        bench.wait(SECOND)
        print(bench.text.split()[0])
"""
BOOT = """
import sys
from arcade.appliance import daemon
from arcade.config.file import parse_config
from arcade.runtime.catalogue import Catalogue

assert not Catalogue(parse_config("")).wants_a_workshop
print(*sys.modules)
"""


def commands(number):
    """Those of a step of the tutorial, as the words that follow `python -m`."""
    lines = [
        line for block in blocks(step(number)) if block.language == "sh" for line in block.text.splitlines()
    ]
    return [line.removeprefix("python -m ").split() for line in lines]


def run(words, folder):
    return subprocess.run([*PYTHON_M, *words], cwd=folder, capture_output=True, text=True, timeout=120)


@contextlib.contextmanager
def running(words, folder):
    """Gives the page's URL. The log is beside the game, where it must not be taken for a save."""
    log = folder / "log.txt"
    with log.open("w") as output:
        options = ["--cabinet", "virtual", "--port", "0", "--state-dir", "state"]
        process = subprocess.Popen([*PYTHON_M, *words, *options], cwd=folder, stdout=output, stderr=output)

    def url():
        assert process.poll() is None, log.read_text()
        return re.search(r"cabinet is at (\S+)", log.read_text())

    try:
        yield until(url)[1]
    finally:
        process.terminate()
        try:
            process.wait(30)
        finally:
            process.kill()
    assert process.returncode == 0 and "is not working" not in log.read_text(), log.read_text()


def test_a_game_is_made_broken_in_five_ways_mended_and_tested_with_the_page_open(tmp_path, cli):
    new, play = commands(2)
    assert run(new, tmp_path).returncode == 0
    game = tmp_path / "dash.py"

    with chromium(needs.program("chromium", "chromium")) as browser, running(play, tmp_path) as url:
        pupil = Visitor(browser.new_context(**LAPTOP).new_page(), url)
        mistakes = pupil.page.locator("#mistakes")
        pupil.read("start Score 0")
        pupil.tap("red")
        pupil.read("(play|over) Score")

        type_in(*blocks(step(3)), tmp_path)
        pupil.read("start Score 0")
        mended = game.read_text()
        assert len(list(breakages(mended))) == 5
        for broken, line, cure in breakages(mended):
            game.write_text(broken)
            until(lambda: pupil.tap("red", times=2) or mistakes.is_visible())
            told = mistakes.inner_text()
            assert f"dash.py, line {line}" in told and cure in told
            assert broken.splitlines()[line - 1].strip() in told

            game.write_text(mended)
            until(mistakes.is_hidden)
            pupil.read("Score")

        until(lambda: pupil.tap("red", times=3) or pupil.oled(), lambda text: text.startswith("over"))
        assert "1 passed" in run(*commands(5), tmp_path).stdout
        assert pupil.connected() and pupil.errors == []

    assert "dash" not in cli("scores", "--state-dir", tmp_path / "state")[1].lower()


def test_every_screen_works_on_the_bench_without_unix(tmp_path):
    (tmp_path / "screens.py").write_text(SCREENS)

    assert run(["screens"], tmp_path).stdout.split() == ["Simon"] * 3


def test_a_cabinet_with_no_added_game_starts_without_the_tools_for_writing_one():
    modules = subprocess.run([sys.executable, "-c", BOOT], capture_output=True, text=True, check=True).stdout

    assert "arcade.runtime.catalogue" in modules
    assert re.findall(r"arcade\.runtime\.(?:mistakes\.\w+|workshop|watcher)", modules) == []
