"""A bad config, read back off the chips."""

import pytest

from arcade.appliance.notice import PAGE_TIME, Notice
from arcade.config.file import load_config, parse_config
from arcade.names import UserError
from arcade.text.ocr import read_text
from arcade.virtual.board import Board


class Broken:
    """A cabinet that is wired as `wiring` says, and has `config` in its file."""

    def __init__(self, tmp_path, config, wiring=""):
        self.now = 0
        self.board = Board(parse_config(wiring), lambda: self.now)
        (path := tmp_path / "arcade.toml").write_bytes(config)
        with pytest.raises(UserError) as error:
            load_config(path)
        self.message = str(error.value).removeprefix(f"{path}: ")
        self.notice = Notice(error.value, path, self.board.bus.open, lambda: self.now)
        self.notice.show()

    def oled(self):
        return read_text(self.board.oled.pixels())

    def tft(self):
        return [text.strip() for text, _ in self.board.arduino.rows()]


@pytest.mark.parametrize(
    "config",
    [b"oled.buss = 1", b"inputs.red = 6", b'inputs.red = "BOARD1"', b"zzz = 1", b"[oled", b"# caf\xe9"],
)
@pytest.mark.parametrize("screen", [Broken.oled, Broken.tft])
def test_each_screen_shows_the_whole_message_and_the_file(tmp_path, config, screen):
    cabinet, read = Broken(tmp_path, config), []
    while not cabinet.notice.shown_in_full:
        title, *lines, hint = screen(cabinet)
        assert title == "The config has a mistake"
        assert hint.startswith("arcade.toml")
        read += lines
        cabinet.now += PAGE_TIME
        cabinet.notice.show()

    assert "".join(read).replace(" ", "") == cabinet.message.replace(" ", "")


@pytest.mark.parametrize(
    "config",
    [
        b'[oled]\nmodel = "sh1106"\nupside_down = 7\naddress = 0x3D\n',
        b'\xef\xbb\xbf[OLED]\r\nModel = "sh1106"\r\nthis is not TOML\r\naddress = 0x3D # caf\xe9\r\n',
        b'oled = { model = "sh1106", bus = -1, address = 0x3D }\n[inputs\naddress = 9',
    ],
)
def test_the_screen_is_found_from_the_keys_that_can_be_read(tmp_path, config):
    cabinet = Broken(tmp_path, config, wiring='oled = { model = "sh1106", address = 0x3D }')

    assert cabinet.oled()[0] == "The config has a mistake"


def test_a_screen_that_the_config_leaves_out_is_not_written_to(tmp_path):
    cabinet = Broken(tmp_path, b"arduino = false\nzzz = 1")

    assert cabinet.oled()
    assert cabinet.tft() == ["ARCADE", "Waiting for the Pi"]


def test_a_screen_that_appears_late_gets_the_message_and_clearing_lets_go_of_the_bus(tmp_path):
    cabinet = Broken(tmp_path, b"oled.buss = 1")
    cabinet.notice.clear()
    assert (cabinet.oled(), cabinet.tft(), cabinet.board.bus.handles) == ([], [], 0)

    cabinet.board.bus.present = False
    cabinet.notice.show()
    cabinet.board.bus.present = True
    cabinet.notice.show()

    assert "did you mean bus?" in " ".join(cabinet.oled())
