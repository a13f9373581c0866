import pytest

from arcade.names import INPUTS
from tests.browser.driving import LAPTOP, Visitor
from tests.browser.stand_in import StandInBoard, serving


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(url, device=LAPTOP, script=""):
        context = browser.new_context(**device)
        context.add_init_script(script)
        visitors.append(Visitor(context.new_page(), url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def board():
    return StandInBoard(INPUTS)


@pytest.fixture
def server(board):
    with serving(board) as server:
        yield server
