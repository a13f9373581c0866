"""Four to eight digits, on each chip and in any order."""

import json

import pytest

from arcade import SECOND, Frame, Game, spell
from arcade.config.file import dump_config, parse_config
from arcade.names import UserError
from arcade.screens.service.outputs import OutputTest
from tests.builder.scripted import Builder
from tests.builder.test_doctor import Pi

MOST = {"74hc595": 8, "tm1637": 6, "max7219": 8, "ht16k33": 8}
SEVEN = {"1": 0x06, "2": 0x5B, "3": 0x4F, "4": 0x66, "5": 0x6D, "6": 0x7D}  # with A as bit 0


def showing(digits):
    class Still(Game):
        name = title = "still"

        def view(self, now):
            return Frame(digits=digits).replace(lamps=["red"])

    return Still


def wired(model, count, order=()):
    return f'digits = {{ model = "{model}", count = {count}, order = {list(order)} }}'


@pytest.mark.parametrize(
    ("digits", "count", "text"),
    [
        (123456, 6, "123456"),
        (123456, 4, "----"),
        (123456, 8, "  123456"),
        (1234567, 6, "------"),
        (-42, 6, "   -42"),
        (0, 5, "    0"),
        ("1234.56", 8, "  1234.56"),
        ("PLAY", 6, "PLAY  "),
        ("12", 6, "12    "),
        (spell("1.2"), 8, "1.2      "),
    ],
)
def test_a_number_ends_at_the_last_digit_and_all_else_keeps_to_the_first_four(bench, digits, count, text):
    assert bench(showing(digits), config=f"digits.count = {count}").digits == spell(text)


def test_a_replay_has_the_figures_that_four_digits_lack(bench, cli, tmp_path):
    (table := tmp_path / "table.toml").write_text("format = 1\n[switches.target1]\npoints = 123400")
    config = f'digits.count = 6\ngames.pinball = {{ table = "{table}", ms_per_point = 60_000 }}'
    cabinet = bench("pinball", config=config, state_dir=tmp_path, balls=1)
    cabinet.tap("launch", "target1")
    assert cabinet.digits == spell(123400)
    cabinet.tap("drain")
    cabinet.until(lambda: cabinet.scores)
    cabinet.close()

    last = json.loads(cli("replay", *tmp_path.glob("recordings/*"))[1].splitlines()[-1])
    assert (last["digits"], last["all_digits"]) == (spell("----"), spell(123400))


def test_frames_differ_where_four_digits_would_not():
    assert Frame(digits=12345).digits == Frame(digits=12346).digits == tuple(spell("----"))
    assert Frame(digits=12345) != Frame(digits=12346)


@pytest.mark.parametrize(("model", "count"), [(m, n) for m, most in MOST.items() for n in (4, 5, most)])
def test_each_chip_shows_a_number_in_any_order_and_is_dark_after_a_stop(bench, model, count):
    number = "87654321"[:count]
    for order in ((), [*range(2, count + 1), 1]):
        cabinet = bench(showing(int(number)), config=wired(model, count, order))
        assert cabinet.digits == spell(number)
        cabinet.close()
        assert cabinet.digits == [""] * count


@pytest.mark.parametrize("model", MOST)
def test_the_order_is_what_the_builder_reads_in_the_test(bench, model):
    cabinet = bench(showing(123456), config=wired(model, 6))
    module = cabinet.board.models["digits"]
    module._keys = parse_config(wired(model, 6, [2, 3, 1, 6, 4, 5])).digits  # as it is really wired

    assert cabinet.digits == spell("231645")


def test_the_usual_modules_hold_the_bytes_of_their_datasheets(bench):
    def module(*keys, number=123456):
        return bench(showing(number), config=wired(*keys)).board.models["digits"]

    assert module("tm1637", 6, [3, 2, 1, 6, 5, 4])._memory == [SEVEN[n] for n in "321654"]
    assert list(module("ht16k33", 4, number=1234)._memory[:10:2]) == [SEVEN.get(n, 0) for n in "12:34"]
    assert module("max7219", 6).chain.chips[0].registers[1:7] == [0x5F, 0x5B, 0x33, 0x79, 0x6D, 0x30]


@pytest.mark.parametrize("model", ["max7219", "ht16k33"])
def test_a_module_that_lost_its_power_is_healed(bench, model):
    cabinet = bench(showing(1234), config=wired(model, 4))
    module = cabinet.board.models["digits"]
    (module.chain.chips[0] if model == "max7219" else module).power_on()
    assert cabinet.digits == [""] * 4

    cabinet.until(lambda: cabinet.digits == spell("1234"), 3 * SECOND)


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("digits.count = 9", "from 4 to 8"),
        (wired("tm1637", 8), "TM1637 drives up to 6 digits"),
        (wired("max7219", 6, [1, 2, 3, 4]), "6 different numbers from 1 to 6"),
        (wired("max7219", 4, [1, 2, 3, 5]), "4 different numbers from 1 to 4"),
        (wired("ht16k33", 4, [1, 2, 2, 5]), "4 different numbers from 1 to 8"),
        ('digits = { model = "max7219", enable = 4 }', "MAX7219 has no enable pin"),
        ('digits = { model = "max7219", data = false }', "needs a data pin"),
        ('digits = { model = "ht16k33", address = 0x3c }', "are both 0x3c"),
    ],
)
def test_what_cannot_be_wired_is_refused(config, complaint):
    with pytest.raises(UserError, match=complaint):
        parse_config(config)


@pytest.mark.parametrize(("model", "gpios"), [("max7219", {9, 10, 11}), ("ht16k33", set())])
def test_a_chip_takes_only_its_own_pins_also_when_the_config_is_written_out(model, gpios):
    config = parse_config(dump_config(parse_config(wired(model, 6, [3, 2, 1, 6, 5, 4])), {}))

    assert ({pin.gpio for pin in config.digits.pins().values()}, config.digits.places()[0]) == (gpios, 2)


def test_the_output_test_reaches_every_digit(bench):
    steps = OutputTest(parse_config("digits.count = 6"), None, None).steps.values()
    frames = {step.label: step.frame for step in steps}

    for label, text in {"Digit 6": "     8.", "Segment g": "------", "Order of the digits": "123456"}.items():
        assert bench(showing(frames[label].digits), config="digits.count = 6").digits == spell(text)


def test_the_doctor_misses_an_ht16k33(tmp_path, cli, monkeypatch):
    pi = Pi(tmp_path, cli, monkeypatch)
    pi.config.write_text(wired("ht16k33", 4))

    pi.fails("digits no answer at 0x70")


def test_the_set_up_leaves_digits_that_it_cannot_learn(tmp_path):
    (path := tmp_path / "arcade.toml").write_text(config := wired("max7219", 6))
    Builder(config, {"let go": ["skip"]}).set_up(path)

    assert config in path.read_text()
