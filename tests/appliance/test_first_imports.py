"""What the daemon has imported by the time that its buttons answer, on the default cabinet."""

import re
import subprocess
import sys

import pytest

# Only the chip is made up. gpiozero's mock pins would import importlib.metadata themselves.
START = """
import logging, os, sys
from arcade import cli
from arcade.appliance.first_imports import sparingly

def tell(record):
    if record.msg.startswith("ready"):
        print(*sys.modules, flush=True)
        os._exit(0)

with sparingly():
    sys.modules["importlib_metadata"] = type("Unused", (), {"entry_points": None})
    from gpiozero.pins.mock import MockFactory, MockPin
    del sys.modules["importlib_metadata"]
    from arcade.drivers import factory
factory._gpiod = lambda: factory.Pins(MockFactory(pin_class=MockPin), 0)
logging.getLogger("arcade.appliance.daemon").addFilter(tell)
cli.main(["run", "--cabinet", "pi", "--config", "arcade.toml", "--state-dir", "state"])
"""
LATER = {
    "the screens' libraries": r"luma|PIL|smbus2|RPLCD|segno",
    "sound": r"alsaaudio|simpleaudio|miniaudio|audioop|arcade\.sounds\.(mixer|synth|files)",
    "the pages and bridges": r"aiohttp|asyncio|ssl|hashlib|paho|tomlkit|arcade\.(web|bridges|runtime\.door)",
    "the search of packages": r"importlib\.metadata|email|zipfile",
    "files that nobody gave": r"openpyxl|csv|polib|zoneinfo|difflib|arcade\.sheets",
    "parts that are not fitted": r"arcade\.drivers\.(hdmi|lcd|matrix|pixels|servos|coils|buzzer|usb)",
    "games that are not chosen": r"arcade\.games\.(yut\.(referee|computer|rules)|fair\.(throws|goals))",
    "tools": r"arcade\.(builder|virtual|testing|screens\.service)",
}


def python(program, folder):
    (folder / "arcade.toml").write_text("")
    command = ["env", "-u", "GPIOZERO_PIN_FACTORY", sys.executable, "-c", program]
    return subprocess.check_output(command, cwd=folder, text=True, timeout=120).split()


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    return python(START, tmp_path_factory.mktemp("start"))


@pytest.mark.parametrize("what", LATER)
def test_the_buttons_do_not_wait_for(what, imported):
    assert "arcade.drivers.oled.driver" in imported
    assert [name for name in imported if re.match(rf"({LATER[what]})\b", name)] == []


def test_the_pages_do_without_the_config_s_writer_until_something_is_saved(tmp_path):
    program = """
import sys
import arcade.appliance.live_settings, arcade.web.scoreboard.routes, arcade.web.settings.routes
print(*sys.modules)"""

    assert {"tomlkit", "openpyxl"}.isdisjoint(python(program, tmp_path))


def test_gpiozero_still_finds_a_factory_by_its_name_and_nobody_else_meets_the_loan(tmp_path):
    program = """
import os, sys
from arcade.appliance.first_imports import sparingly
with sparingly():
    from gpiozero import Device
print("importlib_metadata" in sys.modules)
os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
print(type(Device._default_pin_factory()).__name__)"""

    assert python(program, tmp_path) == ["False", "MockFactory"]
