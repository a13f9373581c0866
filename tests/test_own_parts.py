"""A cabinet of the builder's own: its names, its kinds of switch, and what is wired beyond the header."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from arcade import MS, SECOND, Frame, Game, Press, Release, spell
from arcade.config.file import parse_config
from arcade.config.key_codes import AXES, KEYS
from tests import needs
from tests.play import go_to, play_ball

GAME = """
from arcade import *

class Whack(Game):
    name, title, launcher = "whack", "Whack", "hole0"
    needs = [*(f"hole{n}" for n in range(20)), *(f"lamps.mole{n}" for n in range(12))]
    hit = ()

    def handle(self, event, now):
        if isinstance(event, Press):
            self.hit += (int(event.button[4:]),)
        return Over([sum(self.hit)], again=["hole0"]) if len({*self.hit}) == 20 else None

    def view(self, now):
        return Frame(lamps=[f"mole{n % 12}" for n in self.hit[-1:]])
"""


def big_cabinet(folder):
    """Twenty switches and twelve lamps, on the header, an MCP23017, a PCF8574 and USB."""
    (folder / "whack.py").write_text(GAME)
    holes = [f"{{ pin = {n}, ignore_ms = 500 }}" for n in (4, 5, 6, 7, 8)]
    holes += [f'{{ chip = "mcp23017", pin = {n} }}' for n in (0, 1, 2, 3, 4, 5, 6, 8, 9, 10)]
    holes += ['{ pin = 16, active = "high", pull = "up" }', '{ pin = 17, active = "high", pull = "none" }']
    holes += [f'{{ key = "{key}" }}' for key in ("BTN_TRIGGER", "ABS_X-", "KEY_A")]
    moles = [18, 19, 20, 21, '{ chip = "mcp23017", pin = 15 }']
    moles += [f'{{ chip = "pcf8574", address = 0x21, pin = {n}, active = "low" }}' for n in range(7)]
    lines = ["defaults = false", "oled = true", f"games.folder = '{folder}'", "digits.model = 'tm1637'"]
    lines += ["[inputs]", "red = 22", "green = 23", "blue = 24", "black = 25"]
    lines += [f"hole{n} = {hole}" for n, hole in enumerate(holes)]
    return "\n".join([*lines, "[lamps]", *(f"mole{n} = {mole}" for n, mole in enumerate(moles))])


@pytest.fixture
def check(cli, tmp_path):
    def check(text):
        (path := tmp_path / "arcade.toml").write_text(text)
        status, printed, errors = cli("check", path)
        return status, printed, [line.removeprefix(f"arcade: {path}: ") for line in errors.splitlines()]

    return check


class Listener(Game):
    name, title = "listener", "Listener"

    def __init__(self, host):
        super().__init__(host)
        self.heard = []

    def handle(self, event, now):
        if isinstance(event, Press | Release):
            self.heard.append((event, now.time / MS))

    def view(self, now):
        return Frame(digits=spell(f"{len(self.heard) % 10}.234"))


def presses(cabinet):
    return [ms for event, ms in cabinet.machine.scene.heard if isinstance(event, Press)]


def open_in_service(cabinet, title):
    for entry in ("Service", title):
        go_to(cabinet, entry)
        cabinet.tap("green")


def replayed(cli, cabinet, *flags):
    cabinet.wait(SECOND)
    status, out, errors = cli("replay", max(cabinet.state_dir.glob("recordings/*")), *flags)
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def test_an_added_game_with_its_own_names_is_played_recorded_and_replayed(bench, cli, check, tmp_path):
    cabinet = bench(config=big_cabinet(tmp_path))
    for n in range(19):
        cabinet.tap(f"hole{n}")
        assert cabinet.lamps == [f"mole{n % 12}"]
        if n == 1:
            cabinet.tap("hole1", "hole0")  # both are still being ignored
    cabinet.tap("hole19")

    assert cabinet.scores == [sum(range(20))]
    assert check(big_cabinet(tmp_path))[::2] == (0, [])
    (bare := tmp_path / "bare.toml").write_text(f"games.folder = '{tmp_path}'")
    lines = replayed(cli, cabinet, "--config", bare)
    assert [line["lamps"] for line in lines] == [[f"mole{n % 12}"] for n in range(20)]
    assert lines[-1]["scores"] == cabinet.scores


def test_service_mode_leads_through_every_switch_and_lamp_but_never_the_relay(bench, tmp_path):
    cabinet = bench(config=big_cabinet(tmp_path) + "\nflippers = 26")
    open_in_service(cabinet, "Test inputs")
    cabinet.tap("red", "green", "blue", "black")
    for n in range(20):
        assert f"{4 + n} of 24 pressed" in cabinet.text and f"Next: hole{n} " in cabinet.text
        cabinet.tap(f"hole{n}")
        cabinet.wait(100 * MS)
        assert f"hole{n}:1" in cabinet.text
    cabinet.hold("black", 2100 * MS)

    open_in_service(cabinet, "Test outputs")
    for n in range(12):
        assert (cabinet.lamps, f"Lamp mole{n} " in cabinet.text) == ([f"mole{n}"], True)
        cabinet.tap("blue")
    assert "Digit 1" in cabinet.text


def test_what_check_prints_reads_back_the_same(check, tmp_path):
    _, printed, _ = check(big_cabinet(tmp_path))

    assert check(printed) == (0, printed, [])
    assert tomllib.loads(printed)["inputs"]["hole15"] == {"pin": 16, "active": "high", "pull": "up"}


def test_a_normally_closed_drain_ends_the_ball_as_it_opens(bench):
    table = bench("pinball", config='inputs.drain = { pin = 16, active = "high", pull = "up" }')
    opto = table.board.pins.pin(16)
    assert (opto.pull, opto.state) == ("up", False)
    table.hold("launch", 30 * MS)
    table.wait(5 * SECOND)
    opto.force(None)

    table.until(lambda: table.scores == [50])


@pytest.mark.parametrize(("own", "turns"), [("", 1), (", release_ms = 2", 50)])
def test_a_spinner_counts_each_turn_with_its_own_release(bench, own, turns):
    table = bench(Listener, config=f"inputs.tilt = {{ pin = 14{own} }}")
    for _ in range(50):
        for move in (table.down, table.up):
            move("tilt")
            table.wait(8 * MS)

    assert len(presses(table)) == turns


def test_noise_is_each_inputs_own(bench):
    table = bench(Listener, config="inputs.tilt = { pin = 14, noise_ms = 3 }")
    for name, span in (("tilt", 2.9), ("red", 0.3), ("tilt", 3.1)):
        table.hold(name, round(span * MS))

    assert [event.button for event, _ in table.machine.scene.heard[::2]] == ["red", "tilt"]


def test_an_ignore_window_runs_from_the_press_and_is_not_extended(bench):
    table = bench(Listener, config="inputs.target1.ignore_ms = 500")
    for ms in (100, 400, 599, 650, 1150):
        table.wait(ms * MS - table.now)
        table.hold("target1", 5 * MS)

    assert presses(table) == [100, 650, 1150]
    assert len(table.machine.scene.heard) == 6, "a dropped press has no release"


def test_an_ignore_window_that_began_before_the_game_is_replayed_too(bench, cli):
    table = bench(config="inputs.target1.ignore_ms = 5000")
    table.tap("target1")
    play_ball(table, "target1", "target2")

    assert table.scores == replayed(cli, table)[-1]["scores"] == [100 + 20]


@pytest.mark.parametrize(("config", "score"), [("", 350), ("inputs.target1.ignore_ms = 500", 150)])
def test_a_typed_recording_takes_an_inputs_timing_from_the_config(cli, tmp_path, config, score):
    edges = [(1000, "down", "launch"), (3000, "down", "target1"), (3030, "up", "target1")]
    edges += [(3400, "down", "target1"), (6000, "down", "drain")]
    lines = [{"format": 1, "game": "pinball", "seed": 1}, *({"ms": ms, way: n} for ms, way, n in edges)]
    (tmp_path / "shot.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "arcade.toml").write_text(config)
    _, out, _ = cli("replay", tmp_path / "shot.jsonl", "--config", tmp_path / "arcade.toml")

    assert json.loads(out.splitlines()[-1])["scores"] == [score]


def test_an_input_that_a_ball_rests_on_is_pressed_as_it_opens(bench):
    class Lane(Listener):
        parts_opening = classmethod(lambda game, options: ["launch"])

    table = bench(Lane)
    table.down("launch")
    table.wait(SECOND)
    table.up("launch")
    table.wait(SECOND)

    assert presses(table) == [1000]


def test_a_missing_chip_holds_nothing_up_and_is_picked_up_later(bench):
    table = bench("pinball", config='lamps.red = { chip = "pcf8574", pin = 0 }')
    table.board.ports.unplugged.add("pcf8574")
    table.wait(SECOND)
    table.tap("launch")
    assert table.lamps == ["green", "blue", "yellow"]
    assert list(table.machine.services.health.faults) == ["pcf8574"]

    table.board.ports.unplugged.clear()
    table.until(lambda: "red" in table.lamps, limit=SECOND)


def test_unplugging_releases_a_button_and_plugging_in_presses_none(bench):
    pad = bench(Listener, config="inputs.red.key = 'BTN_TOP'\ninputs.black.key = 'BTN_TOP2'")
    pad.wait(900 * MS)
    pad.down("red")
    pad.down("black")
    for change in (pad.board.ports.unplugged.add, pad.board.ports.unplugged.remove):
        change("usb")
        pad.wait(3 * SECOND)

    assert [event for event, _ in pad.machine.scene.heard] == [Press("red"), Release("red")]


def test_a_tm1637_shows_the_digits_and_is_missed_when_unplugged(bench):
    cabinet = bench(Listener, config='digits = { model = "tm1637", brightness = 8 }\ninputs.tilt = 9')
    assert (cabinet.digits, cabinet.board.models["digits"].brightness) == (spell("0.234"), 8)

    cabinet.board.models["digits"].plugged = False
    cabinet.tap("red")
    assert list(cabinet.machine.services.health.faults) == ["digits"]
    cabinet.board.models["digits"].plugged = True
    cabinet.until(lambda: cabinet.digits == spell("2.234"), limit=SECOND)


def test_a_pin_list_in_an_empty_config_gets_every_clash_at_once_and_the_cure(check):
    pins = "[inputs]\nred = 17\ngreen = 27\nblue = 22\nyellow = 23\n"
    pins += "[lamps]\nred = 5\ngreen = 6\nblue = 13\nyellow = 19"
    status, _, errors = check(pins)

    assert (status, [line.partition(" is used")[0] for line in errors]) == (
        1,
        ["line 2: GPIO17", "line 3: GPIO27", "line 4: GPIO22", "line 5: GPIO23", "line 9: GPIO13"],
    )
    assert all("defaults = false" in line for line in errors)
    assert check("defaults = false\n" + pins)[::2] == (0, [])
    assert len(parse_config("defaults = false\n" + pins).pins()) == 8


def test_mistakes_of_every_kind_come_together(check):
    _, _, errors = check(
        "ardiuno = 1\naudio.volume = 101\n[inputs]\ngren = 14\ntilt = 99\nred = 6\n"
        "[oled]\nbus = -1\nmodle = 1\n"
        "[games]\nsimon.mood = 1\npinball.balls = 0"
    )
    lines = {1: "ardiuno", 2: "audio.volume", 4: "inputs.gren", 5: "inputs.tilt:", 6: "GPIO6", 8: "oled.bus"}
    lines |= {9: "oled.modle", 11: "games.simon.mood", 12: "games.pinball.balls"}

    assert [error.split()[:3] for error in errors] == [["line", f"{n}:", key] for n, key in lines.items()]


@pytest.mark.parametrize("name", ["inputs.bumper", "inputs.target5", "lamps.lane"])
def test_a_name_that_no_game_uses_is_a_note(check, name):
    status, _, [note] = check(f"{name} = 14")

    assert status == 0
    assert note.startswith("arcade: note: ") and note.endswith(f"line 1: {name} is not used by any game")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("inputs.'lane 1' = 14", "letters, digits and _"),
        ("inputs.rgb = 14", "another part"),
        ("lamps.gren = 14", "did you mean green?"),
        ("inputs.red.pull = 'sideways'", "one of up, down, none"),
        ("inputs.red.ignore_ms = -1", "from 0 to 60000"),
        ("lamps.red.pull = 'up'", "lamps.red.pull is not a key"),
        ("inputs.red.key = 'BTN_TRIGER'", "did you mean BTN_TRIGGER?"),
        ("inputs.red.key = 'a'", "did you mean KEY_A?"),
        ("inputs.red = { key = 'KEY_A', pin = 5 }", "so it has no pin"),
        ("inputs.red.key = 'KEY_A'\ninputs.blue.key = 'key_a'", "KEY_A is used twice"),
        ("inputs.red.chip = 'mcp23017'", "has no default pin"),
        ("inputs.red.address = 0x21", "no chip"),
        ("inputs.red = { chip = 'mcp23017', pin = 16 }", "lines 0 to 15"),
        ("inputs.red = { chip = 'pcf8574', pin = 1 }", "for lamps only"),
        ("lamps.red = { chip = 'pinctrl-bcm2711', pin = 5 }", "the header itself"),
        ("lamps.red = { chip = 'mcp23017', address = 0x3c, pin = 1 }", "are both 0x3c"),
        ("lamps.red = { chip = 'x', pin = 1 }\nlamps.blue = { chip = 'X', pin = 1 }", "used twice"),
        ("digits = { model = 'tm1637', latch = 9 }", "TM1637 has no latch pin"),
        ("digits.latch = false", "needs a latch"),
        ("".join(f"lamps.l{n} = {{ chip = 'x', pin = {n} }}\n" for n in range(125)), "the limit is 128"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_a_part(check, text, message):
    status, _, errors = check(text)

    assert (status, [message in line for line in errors]) == (1, [True]), errors


def test_the_codes_of_the_keys_are_the_kernels():
    needs.program("gcc", "gcc")  # which brings the kernel's headers
    text = Path("/usr/include/linux/input-event-codes.h").read_text()
    kernels = {name: int(code, 0) for name, code in re.findall(r"#define (\w+)\s+(0x\w+|\d+)\b", text)}

    assert {name: kernels.get(name) for name in KEYS | AXES} == KEYS | AXES
