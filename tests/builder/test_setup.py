import pytest

from arcade import MS, SECOND, spell
from arcade.config.file import load_config
from arcade.config.pins import Pin
from arcade.virtual.board import Board
from tests.builder.scripted import Builder, shuffled
from tests.play import TARGETS, leave, play_ball, play_simon, react

NO_INPUTS = {"let go": ["skip"]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "arcade.toml"


def learn(path, wiring="", says=None):
    builder = Builder(wiring, says)
    builder.set_up(path)
    return builder, load_config(path) if path.exists() else None


def test_a_shuffled_cabinet_is_learnt_and_then_plays_all_four_games(path, bench, monkeypatch):
    builder, _ = learn(path, shuffled(1))
    # The daemon gets the written config, and the cabinet stays wired as it really is.
    monkeypatch.setattr("arcade.testing.Board", lambda config, clock: Board(builder.truth, clock))
    cabinet = bench(config=path.read_text())

    assert cabinet.digits == spell("1   ")
    cabinet.tap("green")
    play_simon(cabinet, 6)
    cabinet.until(lambda: cabinet.scores)
    assert cabinet.scores == [6]
    leave(cabinet)

    cabinet.tap("blue", "green")
    for _ in range(12):
        react(cabinet, 200)
    cabinet.until(lambda: len(cabinet.scores) == 4)
    assert cabinet.scores == [600] * 4
    leave(cabinet)

    cabinet.tap("blue", "green")
    play_ball(cabinet, *TARGETS * 4, seconds=2)
    cabinet.wait(SECOND)
    assert cabinet.scores == [6400 + 20]
    leave(cabinet)

    cabinet.tap("blue", "green", "black")
    cabinet.tap("blue", "black", "blue", "blue", "black", "blue", "blue", "blue", "black", "blue", "red")
    assert (cabinet.digits, cabinet.lamps) == (spell("1230"), ["yellow"])


@pytest.mark.parametrize("seed", range(2, 6))
def test_any_wiring_is_learnt_exactly_and_only_the_named_pins_are_driven(path, seed):
    builder, config = learn(path, shuffled(seed))
    truth = builder.truth

    assert config.pins() == truth.pins()
    assert (config.digits.segments, config.digits.active) == (truth.digits.segments, truth.digits.active)
    assert builder.driven == {pin.gpio for key, pin in truth.pins().items() if not key.startswith("inputs.")}


def test_a_pinball_table_alone(path):
    table = "lamps = false\nrgb = false\ndigits = false\narduino = false\noled.address = 0x3d\n[inputs]\n"
    table += "".join(f"{name} = false\n" for name in ("red", "green", "blue", "yellow", "black"))
    builder, config = learn(path, table + 'launch = { pin = 17, active = "high" }')

    assert config.fitted() == {"launch", "drain", *TARGETS, "oled", "screen", "picture", "audio"}
    assert (config.pins().get("inputs.launch"), config.oled.address) == (Pin(17, True), 0x3D)
    assert builder.driven == set()


def test_with_no_screens_the_bus_pins_can_be_buttons(path):
    _, config = learn(path, "oled = false\narduino = false\ninputs.red = 2\ndigits.enable = false")

    assert (config.pins().get("inputs.red"), config.digits.enable) == (Pin(2, False), None)


def test_a_screen_that_does_not_answer_is_kept_with_a_word(path):
    path.write_text("oled = false")
    builder, config = learn(path, "oled = false", NO_INPUTS | {"OLED": ["yes"]})

    assert "It does not answer" in builder.transcript
    assert config.oled.address == 0x3C


@pytest.mark.parametrize(
    ("chatter", "lasts", "release_ms"),
    [([], 0, 10), ([0.3, 0.2, 0.5, 0.4], 1.4, 10), ([1, 12, 2, 1], 16, 18)],
)
def test_bounce_is_measured_and_a_long_one_lengthens_the_debounce(path, chatter, lasts, release_ms):
    builder = Builder(says={"green button": ["done"]})
    builder.chatter = chatter
    builder.set_up(path)

    assert f"Active low, bounces for {lasts:.1f} ms" in builder.transcript
    assert load_config(path).timing.release_ms == release_ms


def test_a_sensor_that_drives_its_pin_both_ways_is_learnt(path):
    builder = Builder('inputs.launch = { pin = 14, active = "high" }')
    sensor, set_input = builder.board.pins.pin(14), builder.board.set_input
    sensor.force(False)
    builder.board.set_input = lambda name, on: sensor.force(on) if name == "launch" else set_input(name, on)
    builder.set_up(path)

    assert load_config(path).pins().get("inputs.launch") == Pin(14, True)


def fumble(*names):
    """Holds the wrong switches for a second."""

    def hands(builder):
        for name in names:
            builder.move(300, name, True)
            builder.move(1300, name, False)

    return [hands]


@pytest.mark.parametrize(
    ("held", "complaint"),
    [
        (["red"], "That is the red button"),
        (["blue", "green"], "GPIO6 (pin 31) and GPIO7 (pin 26) moved together"),
    ],
)
def test_the_wrong_switches_are_asked_for_again(path, held, complaint):
    builder, config = learn(path, says={"green button": fumble(*held)})

    assert complaint in builder.transcript
    assert config.pins() == builder.truth.pins()


@pytest.mark.parametrize(("active", "pull"), [("high", "up"), ("low", "down")])
def test_a_normally_closed_contact_is_learnt_and_never_driven(path, active, pull):
    path.write_text("[inputs]\ndrain = { pin = 16, ignore_ms = 500 }  # the opto\n")
    wiring = f'inputs.drain = {{ active = "{active}", pull = "{pull}" }}'
    builder, config = learn(path, wiring, {"the lamps": ["16"]})

    assert config.inputs["drain"] == (Pin(16, active == "high", pull), {"ignore_ms": 500})
    assert "ignore_ms = 500.0 }  # the opto" in path.read_text()
    assert "Normally closed, bounces for 1.4 ms" in builder.transcript
    assert "GPIO16 (pin 36) will not be driven" in builder.transcript


@pytest.mark.parametrize("is_wired", [True, False])
def test_an_unwired_pin_is_told_from_a_normally_closed_contact(path, is_wired):
    path.write_text(opto := 'inputs.drain = { active = "high", pull = "up" }')
    builder, _ = learn(path, opto if is_wired else "inputs.drain = false", {"drain": ["done"]})

    assert ("Nothing holds GPIO16" in builder.transcript) != is_wired


def test_a_tm1637_is_learnt_whichever_way_its_pins_are_given(path):
    builder, config = learn(path, 'digits = { model = "tm1637", data = 11, clock = 10 }', NO_INPUTS)

    assert (config.digits.model, config.pins()) == ("tm1637", builder.truth.pins())


def test_the_flippers_relay_is_neither_pulled_nor_driven(path):
    path.write_text(wiring := "inputs.target4 = false\nlamps.flippers = 26")
    builder, config = learn(path, wiring, {"the lamps": ["18 26", "18 19 20 21"]})

    assert "GPIO26 (pin 37) will not be driven: it is the flippers' relay" in builder.transcript
    assert 26 not in builder.claimed | builder.driven
    assert config.lamps["flippers"].gpio == 26


def test_a_games_own_names_are_asked_for_and_lines_of_other_chips_are_kept(path):
    (path.parent / "games").mkdir()
    (path.parent / "games/maze.py").write_text(
        "import arcade\nclass Maze(arcade.Game):\n name = title = 'maze'\n needs = ['exit', 'lamps.torch']"
    )
    path.write_text("games.folder = 'games'\ninputs.red = { chip = 'mcp23017', pin = 1 }")
    _, config = learn(path, "inputs.red = false\ninputs.exit = 14\nlamps.torch = 15")

    assert (config.inputs["exit"].source, config.lamps["torch"]) == (Pin(14, False), Pin(15, True))
    assert str(config.inputs["red"].source) == "line 1 of mcp23017"


def test_a_stuck_switch_and_a_hovering_pin_hinder_no_other(path):
    builder = Builder("inputs.tilt = 14", {"tilt": ["none"]})
    builder.board.set_input("tilt", True)
    hovering = builder.board.pins.pin(15)
    hovering._get_state = lambda: builder.now // (30 * MS) % 3 == 0
    builder.set_up(path)

    assert load_config(path).pins() == Builder().truth.pins()


def test_a_learnt_input_a_bus_or_a_claimed_pin_is_never_driven_even_if_named(path):
    builder = Builder(says={"the lamps": ["18 19 20 BOARD29", "18 2", "14"], "RGB": ["17 27 18"]})
    builder.holders = {14: "fan"}
    builder.set_up(path)

    for refusal in ("the red button", "the I2C bus", "the red lamp"):
        assert f"will not be driven: it is {refusal}" in builder.transcript
    assert "GPIO14 (pin 8) will not be driven: 'fan' has it" in builder.transcript
    assert builder.driven == {18, 19, 20, 21, 17, 27, 22, 9, 10, 11, 4}


def test_a_pin_that_the_config_calls_an_input_comes_with_a_warning_and_no_is_heeded(path):
    builder, _ = learn(path, says=NO_INPUTS | {"the lamps": ["5"], "Drive": ["no"]})

    assert "Careful: the config has the red button on GPIO5 (pin 29)" in builder.transcript
    assert 5 not in builder.driven


def test_a_pin_that_a_bus_has_is_not_even_read(path):
    (path.parent / "proc").mkdir()
    (path.parent / "proc/cmdline").write_text("console=serial0,115200 console=tty1")
    builder = Builder()
    builder.set_up(path)

    assert "GPIO 14, 15: left alone, in use by the serial console" in builder.transcript
    assert builder.claimed == set(range(4, 28)) - {14, 15}


def test_silly_answers_are_asked_again(path):
    silly = ["maybe", "\x1b[A", "é" * 500, "-1"]
    pins = ["GND", "99", "BOARD1", "18 18", "4 9", "1.5", ",", *silly]
    questions = (
        "OLED",
        "let go",
        "red button",
        "Drive",
        "blinking",
        "still blink",
        "lit now",
        "segment",
        "1234",
        "Write",
    )
    builder, config = learn(path, shuffled(6), dict.fromkeys(questions, silly) | {"go to the RGB": pins})

    assert not any(builder.says.values())
    assert config.pins() == builder.truth.pins()


def test_a_slip_is_caught_when_its_answer_comes_twice(path):
    builder, config = learn(path, says=NO_INPUTS | {"lamp is blinking": ["blue"], "segment": ["a"]})

    assert builder.transcript.count("Once more from the start") == 2
    assert config.pins() == builder.truth.pins()
    assert config.digits.segments == "g f a b dp c d e"


def test_a_dead_lamp_is_left_out_and_a_dead_segment_takes_the_name_left_over(path):
    says = NO_INPUTS | {"the lamps": ["18 19 20 14"], "segment": ["none"]}
    builder, config = learn(path, says=says)

    assert "Check the LED on GPIO14" in builder.transcript
    assert (config.pins().get("lamps.blue"), config.pins().get("lamps.yellow")) == (Pin(20, True), None)
    assert config.digits.segments == "g f a b dp c d e"


@pytest.mark.parametrize(
    ("says", "advice"),
    [
        ({"go to the RGB": ["17 27 14"]}, "Nothing lit blue"),
        ({"go to the digits": ["10 11 14"]}, "No order works"),
        ({"1234": ["no"]}, "must feed the leftmost digit"),
    ],
)
def test_a_part_that_does_not_work_is_left_as_it_was(path, says, advice):
    builder, config = learn(path, says=NO_INPUTS | says)

    assert advice in builder.transcript
    assert config.pins() == builder.truth.pins()


def test_every_part_can_be_skipped(path):
    builder, config = learn(path, says={"": ["skip"] * 7})

    assert config is None
    assert builder.driven == builder.claimed == set()
    assert builder.transcript.endswith("arcade.toml is unchanged.\n")


def test_a_skipped_part_gives_way_to_what_was_learnt_on_its_pin(path):
    wiring = "rgb = false\nlamps = false\n[inputs]\nred = 17\ngreen = 18\nblue = 8\nyellow = false"
    builder, config = learn(path, wiring, {"yellow button": ["done"], "Which pins": ["", "", ""]})

    assert (
        config.pins().get("inputs.red").gpio,
        config.pins().get("inputs.black").gpio,
        config.pins().get("lamps.green").gpio,
    ) == (17, 12, 19)
    assert config.rgb is config.pins().get("lamps.red") is config.pins().get("inputs.yellow") is None
    assert "GPIO17 (pin 11) is no longer the RGB LED: red, so rgb is now false" in builder.transcript
