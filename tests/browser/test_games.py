"""Chromium plays the real daemon, and knows only what the page shows."""

from urllib.parse import urlsplit

import pytest

from tests.browser import plays
from tests.browser.driving import daemon, until, until_equal

pytestmark = pytest.mark.slow


@pytest.fixture
def visitor(tmp_path, visit):
    with daemon(tmp_path, plays.SHORT_GAMES) as url:
        yield visit(url)


def test_simon(visitor):
    assert "1" in plays.simon(visitor).split()


def test_lightgame(visitor):
    assert sorted(plays.lightgame(visitor)) == ["green", "red"]
    visitor.read("win|tie", visitor.tft)


def test_pinball(visitor):
    assert 2000 < plays.pinball(visitor) < 3000


def test_yut(visitor):
    plays.yut(visitor)

    with visitor.holding("black"):  # the places stand until a fresh hold
        until_equal(visitor.digits, ["4", "dark", "dark", "dark"])  # its number in the menu
    visitor.read("Yut")


def test_the_page_outlives_a_restart_with_other_parts(tmp_path, visit):
    with daemon(tmp_path) as url:
        visitor = visit(url)
        visitor.read("Simon")
        assert visitor.page.get_by_alt_text("TFT").is_visible()
    until(visitor.page.get_by_text("Disconnected").is_visible)
    assert visitor.oled() == ""

    with daemon(tmp_path, "arduino = false", urlsplit(url).port):
        until(visitor.connected)
        visitor.read("Simon")
        visitor.tap("blue")

        until_equal(lambda: visitor.digits()[0], "2")
        assert not visitor.page.get_by_alt_text("TFT").is_visible()
