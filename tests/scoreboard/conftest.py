from contextlib import ExitStack

import pytest

from tests.scoreboard.pages import PHONE
from tests.scoreboard.room import Room


@pytest.fixture
def open_room():
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(Room(*args, **more))


@pytest.fixture
def room(open_room, tmp_path):
    return open_room(state_dir=tmp_path)


@pytest.fixture
def visit(browser):
    errors = []
    with ExitStack() as stack:

        def visit(url, device=PHONE):
            page = stack.enter_context(browser.new_context(**device, reduced_motion="reduce")).new_page()
            page.on("pageerror", errors.append)
            page.goto(url)
            return page

        yield visit
    assert errors == []
