"""Servos and coils, from a game's `fire` to the chips. Above all, what must never move them."""

import json

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Press, Start
from arcade.config.file import dump_config, parse_config
from arcade.drivers.arduino.model import Uno
from arcade.drivers.pwm import FILES, Pwm
from arcade.drivers.servos.driver import Arm, Servos
from arcade.names import UserError
from arcade.runtime.door import Controls
from arcade.screens.service.outputs import OutputTest
from tests.builder.test_doctor import pi  # noqa: F401
from tests.builder.test_wiring import wiring  # noqa: F401

MOVERS = """
[servos]
gate = { pin = 14, rest_deg = 10, active_deg = 100, hold_ms = 3000 }
[coils]
kicker = { pin = 3, pulse_ms = 30, rest_ms = 500 }
tickets = { pin = "a0", pulse_ms = 2000, rest_ms = 500, continuous = true }
"""
UNO = 1, 0x08


class Fires(Game):
    name, title = "fires", "Fires"
    needs = ("servos.gate", "coils.kicker")

    def handle(self, event, now):
        if isinstance(event, Press):
            self.host.fire({"red": "gate", "green": "kicker", "blue": "tickets"}.get(event.button, "bell"))
        return Over([1]) if event == Press("blue") else None

    def view(self, now):
        return Frame(["Fire"])


class Opens(Fires):
    def handle(self, event, now):
        if event == Start():
            self.host.fire("gate")
            self.host.fire("kicker")


@pytest.fixture(params=["", "arduino = false"], ids=["with a TFT", "with none"])
def game(bench, request):
    return bench(Fires, config=request.param + MOVERS)


def test_each_moves_once_and_in_order_even_at_a_games_last_press(game, caplog):
    game.tap("green", "red", "yellow", "blue")
    game.wait(10 * SECOND)

    assert game.fired == ["kicker", "gate", "tickets"]
    assert game.board.coils.shown() == {"kicker": (1, 30), "tickets": (1, 2000)}
    assert "'bell' was not fired" in caplog.text and not game.machine.services.health.faults


def test_a_servo_is_held_for_its_time_goes_back_and_is_let_go(game):
    horn = game.board.servos.servos["gate"]
    game.tap("red")
    game.wait(2900 * MS)
    game.tap("red")
    assert horn.degrees == 100

    game.wait(10 * MS)
    assert (horn.degrees, horn.is_driven) == (10, True)
    game.wait(SECOND)
    assert (game.fired, horn.is_driven) == (["gate"], False)


def test_the_kernel_is_given_the_widths_of_arduinos_servo_library(tmp_path):
    channel = tmp_path / "sys/devices/platform/pwm_gpio@e/pwm/pwmchip0/pwm0"
    channel.mkdir(parents=True)
    for name in FILES:
        (channel / name).write_text("0")
    keys, now = parse_config("servos.gate = { pin = 14, active_deg = 180 }").servos.entries["gate"], 0
    servos = Servos({"gate": Arm(keys, Pwm(keys.pin, tmp_path))}, lambda: now, lambda seconds: None)

    servos.requests.add("gate")
    for width in (2_400_000, 544_000, 0):
        now += servos.update(None) or 0
        assert [(channel / name).read_text() for name in FILES] == ["20000000", str(width), "normal", "1"]
    servos.close()
    assert int((channel / "enable").read_text()) == 0


def test_a_gate_is_shut_as_the_arcade_stops(game):
    game.tap("red")
    game.close()

    assert game.board.servos.shown() == {"gate": 10}


@pytest.mark.parametrize(("gap", "count"), [(100, 1), (520, 1), (540, 2)])
def test_a_request_within_the_rest_is_dropped_and_not_put_off(game, gap, count):
    game.tap("green")
    game.wait((gap - 50) * MS)
    game.hold("green", 30 * MS)
    game.wait(5 * SECOND)

    assert game.fired == ["kicker"] * count


@pytest.mark.parametrize(("dead_ms", "fired"), [(400, ["kicker"]), (460, []), (5000, [])])
def test_one_that_cannot_be_delivered_in_half_a_second_is_dropped(game, dead_ms, fired):
    uno = game.board.bus.chips.pop(UNO)
    game.tap("green")
    game.wait(dead_ms * MS)
    game.board.bus.chips[UNO] = uno
    game.wait(10 * SECOND)

    assert game.fired == fired and not game.machine.services.health.faults


def test_a_message_that_is_sent_again_fires_once(game):
    sent = []
    game.board.bus.tamper = lambda address, data: sent.append(data) or data
    game.tap("green")
    (message,) = (data for data in sent if data[0] == 0x51)
    for _ in range(20):
        game.board.coils.write(message)
        game.wait(100 * MS)

    assert game.fired == ["kicker"]


def test_older_firmware_is_told_to_be_flashed_and_its_screen_goes_on(bench):
    game = bench(Fires, config="oled = false" + MOVERS)
    game.board.bus.chips[UNO] = game.board.arduino
    game.tap("green")
    game.wait(6 * SECOND)

    faults = game.machine.services.health.faults
    assert (game.fired, game.text, [*faults]) == ([], "Fire", ["coils"]) and "make flash" in faults["coils"]


def test_no_show_or_test_of_the_outputs_fires(bench):
    cabinet = bench(config=MOVERS)
    services = cabinet.machine.services
    cabinet.wait(700 * SECOND)
    steps = OutputTest(cabinet.machine.config, services.sound, services.health).steps

    assert cabinet.fired == [] and not [key for key in steps if key.startswith(("servos", "coils"))]


def test_a_game_that_a_page_or_a_bridge_starts_moves_nothing_until_somebody_presses(bench):
    cabinet = bench(Opens, config=MOVERS)
    assert sorted(cabinet.fired) == ["gate", "kicker"]
    cabinet.hold("black", 3 * SECOND)
    cabinet.wait(100 * SECOND)
    cabinet.fired.clear()

    Controls(cabinet.machine).start_game("fires")
    cabinet.wait(10 * SECOND)
    assert cabinet.fired == []
    cabinet.tap("yellow")
    assert sorted(cabinet.fired) == ["gate", "kicker"]


def test_a_game_that_is_over_fires_nothing(game):
    host = game.machine.scene.host
    game.tap("blue")
    host.fire("kicker")
    game.wait(SECOND)

    assert game.fired == ["tickets"]


def test_the_service_menu_fires_one_for_one_press(bench):
    cabinet = bench(config=MOVERS)
    for words in ("Service", "Test movers", "kicker"):
        for _ in range(20):
            if words not in cabinet.text:
                cabinet.tap("blue")
        assert cabinet.fired == []
        cabinet.hold("green", 5 * SECOND)

    assert cabinet.fired == ["kicker"]


def test_a_replay_prints_each_and_fires_none(bench, cli, tmp_path):
    rules = '[games.throws]\nballs = 1\nfire = "gate"'
    with bench("throws", config=MOVERS + rules, state_dir=tmp_path) as game:
        game.wait(SECOND)
        game.tap("target1")
        game.wait(10 * SECOND)
    lines = map(json.loads, cli("replay", *(tmp_path / "recordings").iterdir())[1].splitlines())

    assert [line for line in lines if "fire" in line] == [{"ms": 0, "fire": "gate"}]
    assert game.fired == ["gate"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("coils.a = { pin = 3, pulse_ms = 251 }", "over 250 ms would burn"),
        ("coils.a = { pin = 3, pulse_ms = 10001, continuous = true }", "from 1 to 10000"),
        ("coils.a = { pin = 3, rest_ms = 0 }", "from 50 to"),
        ("coils.a = 9", "one of 2, 3, 4, 5, 6, a0"),
        ("coils.a = { pulse_ms = 20 }", "has no pin"),
        ("coils = { a = 3, b = 3 }", "pin 3 of the Uno is used twice"),
        ("coils.a = 3\nservos.a = 14", "same name"),
        ("coils.address = 0x3C", "are both 0x3c"),
        ("servos.a = 5", "GPIO5 is used twice"),
        ("servos.a = { pin = 14, active_deg = 181 }", "from 0 to 180"),
        ('servos."a b" = 14', "rename it"),
    ],
)
def test_a_config_is_refused(text, words):
    with pytest.raises(UserError, match=words):
        parse_config(text)


def test_a_config_is_written_back_whole():
    again = parse_config(dump_config(parse_config(MOVERS), {}))

    assert (again.servos.entries["gate"].active_deg, again.coils.entries["tickets"].pin) == (100, "A0")


def test_the_sheet_has_all_that_keeps_a_coil_from_burning(wiring):  # noqa: F811
    sheet = " ".join(wiring(MOVERS).split())

    assert "gate Uno D3, through a 220 ohm resistor, with a 10 kohm resistor to source" in sheet
    assert "+ +V in, through a slow fuse, with a 1N5404 diode to -, its cathode on this leg" in sheet
    assert all(words in sheet for words in ("supply of the loads' own", "no mains", "pwm-gpio,gpio=14"))


def test_the_doctor_knows_older_firmware(pi):  # noqa: F811
    pi.config.write_text("coils.kicker = 3")
    pi.board.bus.chips[UNO] = Uno()

    pi.fails("knows no coils", "make flash")
