"""Turning the scoreboard on, and proving that one is the owner."""

import os
import re
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from arcade import SECOND
from arcade.web import sign_in
from arcade.web.sign_in import Codes, SignIn
from tests.browser.driving import until
from tests.play import go_to

CODE = 'owner.button_code = "red red blue green"\n'
NO_SCREEN = "oled = false\narduino = false\n"


def service(room, entry):
    go_to(room, "Service").tap("green")
    return go_to(room, entry)


def is_owner(caller):
    return caller.get("/api/session")["signed_in"]


def test_the_code_on_the_cabinet_works_once(open_room):
    room = open_room(is_new=True)
    service(room, "Owner's code").tap("green")
    code = re.match(r"\d{6}", room.text.replace(" ", ""))[0]
    first, second = room.guest(), room.guest()
    first.ok("POST", "/api/session", code=code)

    assert second.ask("POST", "/api/session", code=code).status == 403
    assert (is_owner(first), is_owner(second)) == (True, False)


def test_the_command_line_gives_a_code(room, cli, tmp_path):
    laptop = room.guest()
    laptop.ok("POST", "/api/session", code=cli("code", "--state-dir", tmp_path)[1].split()[0])

    assert is_owner(laptop)


def test_five_wrong_guesses_use_a_code_up(room):
    code, laptop = room.code(), room.guest()
    for guess in ["", "x", "0", "00", "000", code]:
        assert laptop.ask("POST", "/api/session", code=guess).status == 403

    laptop.ok("POST", "/api/session", code=room.code())


def test_guesses_are_limited_for_each_address_and_for_all(tmp_path):
    door = SignIn(tmp_path, Codes(buttons="red red blue green"))
    for pranksters, is_still_good in ((1, True), (5, False)):
        code = door.new_code()
        assert not any(
            door.enter("wrong", f"phone {n}", "theirs") for n in range(pranksters) for _ in range(9)
        )
        assert door.enter(code, "the owner", "mine") == is_still_good


def test_a_code_lasts_five_minutes_and_a_sign_in_a_day(tmp_path, monkeypatch):
    door = SignIn(tmp_path, Codes(buttons="red red blue green"))
    code = door.new_code()
    door.admit("secret")

    def later(seconds):
        clock = SimpleNamespace(
            monotonic=lambda: time.monotonic() + seconds, time=lambda: time.time() + seconds
        )
        monkeypatch.setattr(sign_in, "time", clock)

    later(301)
    assert (door.enter(code, "laptop", "another"), door.is_owner("secret")) == (False, True)
    later(24 * 3600 + 1)
    assert not door.is_owner("secret")


def test_the_configs_code_always_works_but_cannot_be_guessed_at(open_room):
    room = open_room(config='web.owner_code = "12345678"')
    for _ in range(2):
        room.guest().ok("POST", "/api/session", code="1234 5678")
    guesses = ["1", "2", "3", "4", "12345678"]

    assert {room.guest().ask("POST", "/api/session", code=guess).status for guess in guesses} == {403}


def test_a_sign_in_outlasts_a_restart_but_not_signing_out(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        cookies = room.owner().cookies
    laptop = open_room(state_dir=tmp_path).guest()
    laptop.cookies = cookies
    assert is_owner(laptop)
    laptop.ok("DELETE", "/api/session")

    assert not is_owner(laptop)


@pytest.mark.parametrize("entry", ["Scoreboard", "Owner's code", "Clear scores"])
def test_the_button_code_guards_an_entry(open_room, entry):
    room = service(open_room(config=CODE), entry)
    room.tap("green", "red", "red", "red", "green")
    assert room.text.startswith("That is not the code")
    room.wait(3 * SECOND)
    room.tap("green", "red", "red", "blue", "green")

    expected = {"Scoreboard": "It is off", "Owner's code": "Type it in", "Clear scores": "Clear all?"}
    assert expected[entry] in room.text


def test_after_three_wrong_button_codes_the_cabinet_waits_a_minute(open_room):
    room = service(open_room(config=f"{CODE}menu.list_idle_s = 120"), "Owner's code")
    for _ in range(3):
        room.tap("green", "red", "red", "red", "red")
        room.wait(3 * SECOND)
    room.tap("green")
    assert room.text.startswith("Too many wrong codes")
    room.wait(60 * SECOND)
    room.tap("green", "red", "red", "blue", "green")

    assert "Type it in" in room.text


def test_with_no_screen_the_owner_presses_the_buttons_that_the_page_names(open_room):
    room = open_room(config=CODE + NO_SCREEN)
    stranger, owner = room.guest(), room.guest()
    room.tap("red", "red", "red", "red", *stranger.ok("POST", "/api/session/buttons")["buttons"])
    room.tap("red", "red", "blue", "green", *owner.ok("POST", "/api/session/buttons")["buttons"])

    until(lambda: is_owner(owner))
    assert not is_owner(stranger)


def test_with_a_screen_the_buttons_sign_nobody_in(room):
    assert room.guest().ask("POST", "/api/session/buttons").status == 403


def test_the_service_menu_shows_the_address_and_turns_it_off_and_on(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        guest = room.guest()
        assert guest.address in service(room, "Scoreboard").text.replace(" ", "")
        room.tap("green")
        until(lambda: not room.switch.site.url)
        room.tap("green")
        until(lambda: room.switch.site.url)
        assert guest.get("/api/now")["game"] is None


@pytest.mark.slow
def test_a_cabinet_with_no_page_and_no_bridge_imports_none_of_them(tmp_path):
    program = """if True:
        import atexit, os, signal, sys
        from arcade.runtime.machine import Machine

        def step(machine, step=Machine.step):
            due = step(machine)
            os.kill(os.getpid(), signal.SIGTERM)
            return due

        Machine.step = step
        unwanted = ("aiohttp", "asyncio", "segno", "paho", "arcade.web", "arcade.bridges")
        unwanted += ("arcade.runtime.door",)
        atexit.register(lambda: print([name for name in sys.modules if name.startswith(unwanted)]))
        import arcade.__main__
    """
    (config := tmp_path / "arcade.toml").write_text(f"{NO_SCREEN}audio = false")
    run = ["run", "--cabinet", "pi", "--config", config, "--state-dir", tmp_path]
    env = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}

    assert subprocess.check_output([sys.executable, "-c", program, *run], text=True, env=env) == "[]\n"
