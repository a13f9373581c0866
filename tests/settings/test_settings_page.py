"""The settings of a real daemon, through its routes and in Chromium."""

import re
import signal
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.scoreboard.room import Caller
from tests.settings.owner import (
    API,
    CODE,
    PATIENCE,
    PHONE,
    change_a_pin_a_rule_and_the_language,
    sign_in,
    until,
)

pytestmark = pytest.mark.slow

QUESTIONS = Path(__file__).parents[2] / "examples/quiz/questions.csv"
NO_SCREENS = "oled = false\narduino = false\naudio = false\n"

# Each of these runs in the daemon's process before it starts.
# SIGUSR1 starts a game or leaves it, and SIGUSR2 chooses Korean as the service menu would.
AT_THE_CABINET = """
import signal, arcade.appliance.daemon as daemon, arcade.appliance.live_settings as running
running.LAST_SCORE_SECONDS = 0
watching = daemon.Systemd.watching
def watch(service, machine, *args):
    plays, languages = machine.services.plays, machine.services.languages
    play = lambda: machine.go(machine.flow.home() if plays.playing else plays.new_game(plays.games[-1]))
    signal.signal(signal.SIGUSR1, lambda *_: machine.call(play))
    signal.signal(signal.SIGUSR2, lambda *_: machine.call(lambda: languages.choose("ko")))
    return watching(service, machine, *args)
daemon.Systemd.watching = watch
"""
GPIO14_IS_TAKEN = """
from gpiozero.pins.mock import MockFactory
pin = MockFactory.pin
MockFactory.pin = lambda self, name, **more: 1 / 0 if name in (14, "GPIO14") else pin(self, name, **more)
"""


@pytest.fixture
def phone(browser):
    page, errors = browser.new_context(**PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.context.close()
    assert errors == []


def language_shown(cabinet):
    pages = cabinet.ask("GET", API)[1]["pages"]
    return next(page["items"][0]["value"] for page in pages if page["id"] == "language")


def test_only_a_moved_pin_waits_for_the_game_and_restarts(cabinet):
    arcade = cabinet("games = { moles = false, snake = false, quiz = false }", before=AT_THE_CABINET)
    routes = "GET , PATCH , GET /status, POST /undo, PUT /files/a/b.csv, PUT /sounds/a.wav, "
    routes += "DELETE /sounds/a.wav, GET /wiring, GET /wiring.svg, GET /doctor, POST /test, PUT /test"
    routes += ", GET /machine, POST /machine"
    guests = (route.split(" ") for route in routes.split(", "))
    assert {arcade.ask(method, API + path)[0] for method, path in guests} == {401}
    run = arcade.sign_in().status()["run"]
    arcade.process.send_signal(signal.SIGUSR2)
    until(lambda: 'language = "ko"' in arcade.path.read_text())
    arcade.process.send_signal(signal.SIGUSR1)
    until(lambda: arcade.status()["playing"])

    status = arcade.ask("PATCH", API, {"changes": {"language": "en", "audio.volume": 5}})[1]
    assert (status["language"], status["waiting"], status["playing"]) == ("en", False, True)
    assert arcade.ask("PATCH", API, {"changes": {"inputs.red": 14}})[0] == 200

    assert "board" in [each["topic"] for each in arcade.ask("GET", f"{API}/doctor")[1]]  # which takes a while
    assert arcade.status().items() >= {"run": run, "waiting": True, "playing": True}.items()
    arcade.process.send_signal(signal.SIGUSR1)
    assert not arcade.after_restart(run)["waiting"]
    assert language_shown(arcade) == "en"
    assert len(set(re.findall(r"the virtual cabinet is at (\S+)", arcade.log))) == 1


def test_the_service_ends_to_be_restarted_and_a_pin_that_is_taken_has_a_way_back(cabinet, tmp_path):
    (runtime := tmp_path / "arcade").mkdir()
    env = {"GPIOZERO_PIN_FACTORY": "mock", "RUNTIME_DIRECTORY": str(runtime)}
    arcade = cabinet(NO_SCREENS, "pi", GPIO14_IS_TAKEN, **env).sign_in()
    good = arcade.path.read_text()

    assert arcade.ask("PATCH", API, {"changes": {"inputs.red": 14}})[0] == 200
    assert arcade.process.wait(PATIENCE) == 0
    arcade.start()

    assert arcade.status()["problems"][0]["words"].startswith("inputs.red: cannot claim the pin")
    assert arcade.status()["way_back"] == {"keys": {"inputs.red": [14, None]}}
    assert arcade.ask("POST", f"{API}/back")[0] == 200
    arcade.process.wait(PATIENCE)
    assert arcade.path.read_text() == good


def test_a_phone_mends_a_broken_config_and_then_sets_the_cabinet_up(cabinet, phone, tmp_path):
    (runtime := tmp_path / "arcade").mkdir()
    arcade = cabinet("# Ours\n", RUNTIME_DIRECTORY=str(runtime))
    until((arcade.state / "last-good.toml").exists)
    arcade.close()
    arcade.path.write_text("language = 'xx'\n[oled\n" + arcade.path.read_text())
    arcade.start()
    sign_in(phone, arcade.url, CODE)
    phone.get_by_text("not valid TOML").wait_for()
    phone.get_by_text("xx → Default").wait_for()
    phone.get_by_role("button", name="Go back to them").click()
    phone.get_by_role("link", name="Test switches and lamps").wait_for()
    arcade.close()

    arcade = cabinet("# Ours\n")  # with no systemd, it restarts by itself
    phone.goto(f"{arcade.url}/settings")
    phone.get_by_role("link", name="Sound").wait_for()
    for link in phone.locator(".links a").evaluate_all("links => links.map((link) => link.hash)"):
        phone.evaluate("hash => (location.hash = hash)", link)
        phone.get_by_role("link", name="Back").wait_for()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        phone.get_by_role("link", name="Back").click()

    phone.locator("a[href='#switches']").click()
    phone.locator('[data-key="inputs.red"] select').select_option(label="GPIO6 (pin 31)")
    phone.get_by_role("button", name="Save").click()
    phone.get_by_text(re.compile("GPIO6 is used twice, by .Switches . Red. and")).wait_for()
    phone.get_by_role("button", name="Discard").click()

    phone.evaluate("location.hash = 'games/quiz'")
    phone.locator('[data-key="games.quiz.questions"] input').set_input_files(QUESTIONS)
    phone.get_by_role("button", name="Use these").click()
    phone.get_by_text("The change is in use.").wait_for()

    phone.evaluate("location.hash = ''")
    change_a_pin_a_rule_and_the_language(phone)

    saved = tomllib.loads(text := arcade.path.read_text())
    assert (saved["language"], saved["lamps"], text[:7]) == ("de", {"green": 14}, "# Ours\n")
    assert saved["games"] == {"quiz": {"questions": "questions.csv"}, "pinball": {"balls": 3}}


def test_a_bridge_comes_and_goes_with_no_restart(cabinet):
    def is_listening():
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    arcade = cabinet(f'homey = {{ bind = "127.0.0.1", port = {port}, stay = true }}').sign_in()
    run = arcade.status()["run"]

    for is_on in (True, False, True):
        assert arcade.ask("PATCH", API, {"changes": {"homey.enabled": is_on}})[0] == 200
        until(lambda is_on=is_on: is_listening() == is_on)

    assert (arcade.status()["run"], "Traceback" in arcade.log) == (run, False)


def test_a_phone_adds_the_switch_that_its_table_lacks_and_undoes_step_by_step(cabinet, phone):
    arcade = cabinet("").sign_in()
    arcade.ask("PATCH", API, {"changes": {"audio.volume": 30}})
    sign_in(phone, arcade.url, CODE)
    phone.get_by_text("70% → 30%").wait_for()
    phone.evaluate("location.hash = 'games/pinball'")
    table = {"name": "moat.toml", "mimeType": "text/plain", "buffer": b"switches.moat.points = 5"}
    phone.locator('[data-key="games.pinball.table"] input').set_input_files(table)
    phone.get_by_text("Not fitted → GPIO").wait_for()
    phone.get_by_role("button", name="Add them").click()
    phone.get_by_text("The change is in use.").wait_for()
    phone.evaluate("location.hash = ''")

    for left in (1, 0):
        phone.get_by_role("button", name="Undo").click()
        phone.locator("dialog").get_by_role("button", name="Undo").click()
        until(
            lambda left=left: (
                len(arcade.ask("GET", API)[1]["steps"]) == left and not arcade.status()["waiting"]
            )
        )
        phone.reload()

    assert tomllib.loads(arcade.path.read_text()).keys() <= {"web", "inputs", "games"}
    assert "moat" not in arcade.path.read_text()


def test_with_the_web_off_none_of_it_is_imported():
    look = "import sys, arcade.appliance.daemon; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", look], text=True)

    assert re.findall(r"aiohttp|tomlkit|arcade\.web|runtime\.settings|recovery", loaded) == []


def test_changing_a_code_signs_every_other_phone_out_at_once(cabinet):
    arcade = cabinet("").sign_in()
    other = Caller(arcade.url)
    other.ok("POST", "/api/session", code=CODE)

    assert arcade.ask("PATCH", API, {"changes": {"web.owner_code": "20240229"}})[0] == 200

    assert other.ask("GET", "/api/players").status == 401
    arcade.close()
    arcade.start()
    assert (arcade.ask("GET", "/api/players")[0], other.ask("GET", "/api/players").status) == (200, 401)


def test_the_page_asks_for_a_reboot_for_as_long_as_one_is_due(cabinet, phone, tmp_path):
    note = tmp_path / "reboot"
    before = f"import pathlib, arcade.services.health as h; h.REBOOT_NOTE = pathlib.Path({str(note)!r})"
    sign_in(phone, cabinet(NO_SCREENS, before=before).url, CODE)
    asking = phone.locator("#news .note", has_text="off and on again")

    note.touch()
    asking.wait_for()
    note.unlink()
    asking.wait_for(state="detached")
