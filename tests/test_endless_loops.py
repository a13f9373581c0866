"""The real process, with a game that never comes back."""

import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

GAME = """
import sys, time
from arcade import *

def spin():
    print("spinning", file=sys.stderr, flush=True)
    while True:
        {body}

class Spin(Game):
    name = title = "spin"
    def handle(self, event, now):
        spin()
{at_import}
"""
START_IT = """
import sys, arcade.runtime.flow as flow, arcade.runtime.loop_guard as guard, arcade.runtime.machine as machine
guard.LIMIT_SECONDS = {limit}
run = machine.Machine.run
def start_and_run(self, *args):
    plays = self.services.plays
    for game in plays.games:
        if game.name == "spin":
            self.call(lambda game=game: self.go(plays.new_game(game)))
    run(self, *args)
machine.Machine.run = start_and_run
import arcade.__main__
"""
SWALLOWS = "try: time.sleep(1)\n        except: pass"


@pytest.fixture
def spinning(tmp_path, request):
    def start(body="pass", at_import="", limit=1000):
        (tmp_path / "spin.py").write_text(GAME.format(body=body, at_import=at_import))
        (config := tmp_path / "arcade.toml").write_text('games.folder = "."')
        args = ["run", "--cabinet", "virtual", "--port", "0", "--config", config, "--state-dir", tmp_path]
        command = [sys.executable, "-c", START_IT.format(limit=limit), *args]
        daemon = subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
        request.addfinalizer(daemon.kill)
        assert "spinning\n" in daemon.stderr
        return daemon

    return start


@pytest.mark.parametrize(
    ("stop", "how", "line"),
    [
        (signal.SIGINT, {}, "in spin"),
        (signal.SIGTERM, {"body": "time.sleep(1)"}, "line 8, in spin"),
        (signal.SIGINT, {"body": SWALLOWS}, "in spin"),
        (signal.SIGTERM, {"body": "time.sleep(1)", "at_import": "spin()"}, "spin.py: line 8: the game never"),
    ],
    ids=["busy", "asleep", "bare except", "at import"],
)
def test_it_stops_when_asked_and_names_the_line(spinning, stop, how, line):
    daemon = spinning(**how)
    daemon.send_signal(stop)

    assert line in daemon.communicate(timeout=120)[1]
    assert daemon.returncode == 0


def test_left_alone_it_ends_only_the_game(spinning):
    daemon = spinning(limit=1)
    assert "arcade: Spin failed, and the menu is back\n" in daemon.stderr
    assert daemon.poll() is None

    daemon.terminate()
    daemon.communicate(timeout=120)
    assert daemon.returncode == 0
