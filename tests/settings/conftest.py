from contextlib import ExitStack

import pytest

from arcade.runtime.settings import SettingsService
from arcade.web.settings.editor import Editor
from tests.settings.live import Live
from tests.settings.owner import Cabinet


@pytest.fixture
def editor(tmp_path):
    """Makes an editor of a config."""

    def make(config=""):
        (path := tmp_path / "etc/arcade.toml").parent.mkdir(exist_ok=True)
        path.write_bytes(config if isinstance(config, bytes) else config.encode())
        return Editor(SettingsService(path))

    return make


@pytest.fixture
def live(tmp_path):
    with ExitStack() as stack:
        yield lambda config=None: stack.enter_context(Live(tmp_path, config))


@pytest.fixture
def cabinet(tmp_path):
    def start(*args, **kwargs):
        started = Cabinet(tmp_path, *args, **kwargs)
        stack.callback(started.close)
        return started

    with ExitStack() as stack:
        yield start
