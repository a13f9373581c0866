import pytest

from arcade.authoring import game_imports


@pytest.fixture
def dash(cli, tmp_path, monkeypatch):
    """The file of a new game, in the current folder."""
    monkeypatch.chdir(tmp_path)
    game_imports.look_in([])  # or the dash.py of the last test would be a module that has taken the name
    cli("new", "dash")
    return tmp_path / "dash.py"
