import pytest

from arcade.runtime import helpers


@pytest.fixture
def dash(cli, tmp_path, monkeypatch):
    """The file of a new game, in the current folder."""
    monkeypatch.chdir(tmp_path)
    helpers.look_in([])  # or the dash.py of the last test would be a module that has taken the name
    cli("new", "dash")
    return tmp_path / "dash.py"
