"""The daemon's side: the keys, the screens, and the page, against a stand-in for the root unit."""

import json
import socket
import threading
from contextlib import closing, suppress

import pytest

from arcade.appliance.network.wish import read_wish
from arcade.config.file import parse_config
from arcade.names import UserError
from arcade.runtime.packing import unpack
from arcade.runtime.settings import SettingsService
from arcade.services.wifi import Welcome, WifiStatus
from tests import needs
from tests.browser.driving import chromium
from tests.settings.owner import API, CODE, PHONE, Cabinet, sign_in, until

NAME = '<b>Café "7"'


class Unit:
    """It is a hotspot as soon as one is wished, and every password is wrong."""

    def __init__(self, path):
        self.wishes, self.status = [], WifiStatus(has_radio=True)
        self.listener = socket.create_server(str(path), family=socket.AF_UNIX)
        threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self):
        while self.listener.fileno() != -1:
            with suppress(OSError), self.listener.accept()[0] as caller:
                self.wishes.append(wish := read_wish(caller.recv(4096)))
                self.status = self.status._replace(is_hosting=bool(wish.hotspot))
                if wish.look:
                    self.status = self.status._replace(seen=[NAME, "Next door"])
                if wish.join:
                    self.status = self.status._replace(failed=wish.join.name, why="password")
                caller.sendall(json.dumps(self.status).encode())


@pytest.fixture
def stall(tmp_path):
    unit = Unit(path := tmp_path / "unit")
    before = f"import arcade.appliance.network as n; n.SOCKET = '{path}'"
    (runtime := tmp_path / "arcade").mkdir()
    cabinet = Cabinet(tmp_path, "hotspot = true", before=before, RUNTIME_DIRECTORY=str(runtime))
    yield cabinet, unit
    cabinet.close()
    unit.listener.shutdown(socket.SHUT_RDWR)
    unit.listener.close()


def test_there_is_no_hotspot_unless_it_is_asked_for():
    assert parse_config("").hotspot is None
    assert parse_config("[hotspot]").hotspot.name == "Arcade"


def test_a_short_password_is_refused_and_not_repeated():
    with pytest.raises(UserError, match="8 to 63") as refusal:
        parse_config('hotspot.password = "sesame"')

    assert "sesame" not in str(refusal.value)


def test_the_code_escapes_what_a_camera_would_misread():
    assert Welcome("a;b", 'c:d,"e\\fg').code == r"WIFI:T:WPA;S:a\;b;P:c\:d\,\"e\\fg;;"


@pytest.mark.slow
def test_the_owner_picks_a_network_and_reads_why_it_failed(stall):
    cabinet, unit = stall
    with chromium(needs.program("chromium", "chromium")) as browser:
        sign_in(page := browser.new_context(**PHONE).new_page(), cabinet.url, CODE)
        page.locator("a[href='#wifi']").click()
        page.get_by_role("button", name=NAME).click()
        page.get_by_label("Password").fill("sesame123")
        page.get_by_role("button", name="Join this network").click()
        page.get_by_text(f"Joining {NAME}").wait_for()
        page.get_by_text(f"{NAME} did not take that password.").wait_for()

    assert [wish.join for wish in unit.wishes if wish.join] == [(NAME, "sesame123", "", False)]


@pytest.mark.slow
def test_the_made_up_password_is_kept_even_by_an_arcade_that_cannot_start(stall):
    cabinet, unit = stall
    first = until(lambda: unit.wishes and unit.wishes[-1].hotspot)
    cabinet.close()
    cabinet.path.write_text("oled.buss = 0\n" + cabinet.path.read_text())
    unit.wishes.clear()
    cabinet.start()

    assert until(lambda: unit.wishes and unit.wishes[-1].hotspot) == first
    assert len(first.password) == 8


@pytest.mark.slow
def test_a_mistyped_network_is_refused_and_a_backup_leaves_the_hotspot_alone(stall):
    cabinet, _ = stall
    wifi = f"{API}/wifi"
    assert cabinet.ask("PUT", wifi, {"name": "Home", "password": ""})[0] == 401
    until(lambda: cabinet.sign_in().ask("GET", wifi)[1]["has_radio"])

    assert "8 to 63" in cabinet.ask("PUT", wifi, {"name": "Home", "password": "short"})[1]["error"]
    assert "1 to 32" in cabinet.ask("PUT", wifi, {"name": "a\nb", "password": ""})[1]["error"]
    unpack(settings := SettingsService(cabinet.path), {"hotspot": False, "hotspot.name": "Other"}, {})
    assert settings.config().hotspot.name == "Arcade"


@pytest.mark.slow
def test_a_password_of_the_owners_own_is_in_no_page_backup_or_log(tmp_path):
    with closing(Cabinet(tmp_path, '[hotspot]\npassword = "seven green doors"')) as cabinet:
        opener = cabinet.sign_in().opener
        said = [opener.open(cabinet.url + path).read() for path in (API, f"{API}/doctor", "/api/backup")]

    assert b"hotspot.password" in said[0]
    assert b"seven green" not in b"".join(said) + cabinet.log.encode()
