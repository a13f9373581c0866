import json

import pytest

from tests.play import play_ball, to_the_menu


@pytest.fixture
def used(bench, tmp_path):
    """A store that holds one score, of 120."""
    with bench(state_dir=tmp_path) as table:
        play_ball(table, "target1")
        to_the_menu(table)  # or the signing is offered again
    return tmp_path / "arcade.db"


@pytest.fixture
def kept(cli, tmp_path):
    """The scores that are on the disk, best first."""
    return lambda: [row["score"] for row in json.loads(cli("scores", "--json", "--state-dir", tmp_path)[1])]
