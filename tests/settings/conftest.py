import io
from contextlib import ExitStack, redirect_stderr, redirect_stdout

import pytest

from arcade.cli import main
from arcade.games import GAMES
from arcade.runtime import config_folder
from arcade.runtime.subcommand import Said
from arcade.web.settings.editor import Editor
from tests.settings.owner import Cabinet


def in_this_process(*arguments):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
        main([str(argument) for argument in arguments])
    return Said(output.getvalue(), [line.removeprefix("arcade: ") for line in errors.getvalue().splitlines()])


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Makes an editor of a config. `arcade check` judges its changes, in this process to save time."""
    monkeypatch.setattr(config_folder, "run_arcade", in_this_process)

    def make(config="", games=GAMES):
        (path := tmp_path / "etc/arcade.toml").parent.mkdir(exist_ok=True)
        path.write_bytes(config if isinstance(config, bytes) else config.encode())
        return Editor(path, dict.fromkeys(games, True))

    return make


@pytest.fixture
def cabinet(tmp_path):
    def start(*args, **kwargs):
        started = Cabinet(tmp_path, *args, **kwargs)
        stack.callback(started.close)
        return started

    with ExitStack() as stack:
        yield start
