"""A kind of part is one folder: a made-up one is found everywhere, and no real one is named elsewhere."""

import subprocess
import sys
from pathlib import Path

import pytest

import arcade.drivers
from arcade import MS, Frame, Game
from arcade.config.file import dump_config, parse_config
from arcade.config.kinds import part_names
from arcade.names import UserError
from arcade.runtime.door import Controls
from arcade.virtual.board import Board
from arcade.web.settings import live_test
from arcade.web.settings.form import Form
from tests.browser.stand_in import serving
from tests.browser.test_server import get, news, tab
from tests.builder.test_doctor import Pi

PACKAGE = Path(arcade.__file__).parent
GAUGE = "[gauge]\ndegrees = 15\n"


class TwoLamps(Game):
    name, title, needs = "two_lamps", "Two lamps", ("gauge",)

    def handle(self, event, now):
        return None

    def view(self, now):
        return Frame(lamps=["red", "blue"])


@pytest.fixture
def gauge(monkeypatch):
    made_up = str(Path(__file__).with_name("made_up"))
    monkeypatch.setattr(arcade.drivers, "__path__", [*arcade.drivers.__path__, made_up])


def test_the_config_has_its_table_and_leaves_it_out_by_default(gauge):
    config = parse_config(GAUGE)

    assert (config.parts["gauge"].degrees, "gauge" in config.fitted()) == (15, True)
    assert parse_config(dump_config(config, {})).parts["gauge"].degrees == 15
    assert "gauge" not in parse_config("").fitted()


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("gauge.degrees = 90", "gauge.degrees must be a whole number from 1 to 45"),
        ("guage = true", "did you mean gauge?"),
        ("gauge.light = 18", "GPIO18 is used twice, by lamps.red and by gauge.light"),
        ("gauge.address = 0x3C", "oled.address and gauge.address are both 0x3c"),
        ("defaults = false\ngauge = true\ninputs.red = 2", "by the I2C bus of gauge and by inputs.red"),
        ("gauge = true\ninputs.gauge = 15", "inputs.gauge: gauge is the name of another part"),
    ],
)
def test_its_keys_pins_and_address_are_checked(gauge, config, complaint):
    with pytest.raises(UserError, match=complaint):
        parse_config(config)


def test_an_input_keeps_a_name_that_a_new_kind_of_part_takes(gauge):
    assert "gauge" in parse_config("inputs.gauge = 15").inputs


@pytest.mark.parametrize("form", [(), ("--svg",)])
def test_the_wiring_sheet_has_its_circuit(gauge, cli, tmp_path, form):
    (config := tmp_path / "arcade.toml").write_text(GAUGE)

    _, sheet, errors = cli("wiring", "--config", config, *form)

    assert ("Lamp gauge" in sheet, "GLOW" in sheet, errors) == (True, True, "")


def test_the_doctor_probes_it_and_misses_it(gauge, cli, tmp_path, monkeypatch):
    pi = Pi(tmp_path, cli, monkeypatch)
    pi.config.write_text(GAUGE)
    assert any(line.startswith("FAIL gauge") and "0x51" in line for line in pi.doctor()[1])

    pi.board = Board(parse_config(GAUGE), lambda: 0)
    status, findings = pi.doctor()
    assert not status
    assert "ok gauge swings 15 degrees for each lamp" in findings


def test_the_output_test_has_its_step(gauge, bench):
    cabinet = bench(config=GAUGE)
    live_test.begin(Controls(cabinet.machine))
    cabinet.wait(0)
    test = cabinet.machine.scene

    test.light({label: key for key, label in test.report()["outputs"].items()}["Full swing"])
    cabinet.wait(100 * MS)

    assert cabinet.board.models["gauge"].angle == 4 * 15


def test_the_settings_page_offers_it(gauge, tmp_path):
    pages = Form(parse_config(""), tmp_path / "arcade.toml", {}).pages({})

    (item,) = (item for page in pages for item in page["items"] if item["key"] == "gauge")
    assert (item["label"], item["value"]) == ("Lamp gauge", False)
    assert {key["label"]: key["value"] for key in item["items"]}["Degrees for each lamp"] == 10


def test_a_game_moves_it_on_the_virtual_cabinet(gauge, bench):
    with serving(bench(TwoLamps, config=GAUGE).board) as server, tab(server) as client:
        assert news(client)["views.gauge"] == {"angle": 2 * 15}
        assert get(server, "/views/gauge.js") == 200


@pytest.mark.parametrize(("word", "home"), [("lcd", "lcd"), ("tm1637", "digits")])
def test_few_files_outside_its_folder_name_a_chip(word, home):
    sources = (path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".css", ".html"))
    naming = [path for path in sources if word in path.read_text(encoding="utf-8").lower()]

    outside = [path for path in naming if path.parent != PACKAGE / "drivers" / home]
    assert len(outside) <= 4 and len(outside) < len(naming)


@pytest.mark.parametrize(
    ("config", "imported"),
    [
        ("", {"rgb", "digits", "oled", "arduino", "audio"}),
        ("defaults = false\naudio = false\nlcd = true\ninputs = { red = 5, green = 6 }", {"lcd"}),
    ],
)
def test_only_the_parts_that_are_fitted_are_imported(config, imported):
    program = f"""if True:
        import sys, arcade.appliance.daemon, arcade.web.virtual, arcade.testing
        with arcade.testing.Bench(config={config!r}) as bench:
            bench.tap("red")
        print(*sys.modules)"""

    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout

    assert {name for name in part_names() if f"arcade.drivers.{name}" in modules.split()} == imported
