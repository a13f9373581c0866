"""The way in that the screens of an arcade which cannot start give its owner."""

import re

import pytest

from arcade.appliance import recovery
from arcade.appliance.notice import PAGE_TIME
from arcade.config.file import parse_config
from arcade.config.salvage import salvage
from arcade.names import UserError
from arcade.text.ocr import read_text
from arcade.virtual.board import Board
from arcade.web.settings.rescue import Rescue


@pytest.fixture
def screens(tmp_path, monkeypatch):
    """The lines that the OLED shows in two turns of its pages, and whether the last line's code signs in."""
    now = [0]
    board = Board(parse_config(""), lambda: now[0])
    monkeypatch.setattr(recovery, "open_bus", board.bus.open)
    monkeypatch.setattr(recovery, "clock", lambda: now[0])
    monkeypatch.setattr(recovery, "LOOK_SECONDS", 0)

    def show(config, loopback=("127.0.0.1", 0)):
        (path := tmp_path / "arcade.toml").write_text(f"arduino = false\n{config}\n[oled")
        arcade, lines = (
            recovery.RecoveryMode(UserError("no good"), True, path, tmp_path, lambda config: loopback),
            [],
        )

        def look():
            if now[0] and arcade.page and not arcade.page.site.url:
                return False
            lines.extend(read_text(board.oled.pixels()))
            now[0] += PAGE_TIME
            return now[0] > 4 * PAGE_TIME

        arcade.wait(look)
        return arcade, "\n".join(lines)

    return show


def test_the_screen_gives_the_address_and_a_code_that_signs_in(screens):
    arcade, text = screens("")

    assert re.search(r"no good(.|\n)*127\.0\.0\.1:\d+", text)
    assert arcade.page.site.sign_in.enter(re.search(r"Code (\d{6})", text)[1], "a phone", "its secret")


@pytest.mark.parametrize(
    "config",
    [
        'owner.button_code = "red red red blue"',
        'owner.button_code = "red red blue gren"',
        '[owner]\nbuton_code = "red red red blue"',
        "[owner\nbutton_code: red red red blue",
        'web.owner_code = "83741920"',
        "web = { owner_code = 83741920 }",
        "menu.service = false",
        "menu.service = no",
    ],
)
def test_a_mistake_does_not_get_round_the_guard_on_the_code(screens, config):
    _, text = screens(config)

    assert ("127.0.0.1" in text, "Code" in text) == (True, False)


def test_a_web_that_is_off_stays_off(screens):
    arcade, text = screens("", loopback=None)

    assert (arcade.page, "no good" in text) == (None, True)


def test_codes_that_are_left_empty_guard_nothing(screens):
    _, text = screens("web.owner_code = \"\" # 8 digits\nowner.button_code = ''\n# owner_code = 1")

    assert "Code" in text


@pytest.mark.parametrize("bind", ['bind = "127.0.0.l"', "bind = 127.0.0.1", 'bnid = "127.0.0.1"'])
def test_a_wrong_bind_never_means_every_address(tmp_path, bind):
    (path := tmp_path / "arcade.toml").write_text(f"[web]\nenabled = true\n{bind}")
    page = Rescue(
        salvage(path, "web"), path, UserError("no good"), True, tmp_path, None
    )  # it is never opened

    assert page.site.bind == "127.0.0.1"
