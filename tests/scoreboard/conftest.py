from contextlib import ExitStack

import pytest

from tests.scoreboard.room import Room


@pytest.fixture
def open_room():
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(Room(*args, **more))


@pytest.fixture
def room(open_room, tmp_path):
    return open_room(state_dir=tmp_path)
