import tomllib
from pathlib import Path

import pytest

from arcade import MS, SECOND, spell
from tests.play import play_ball, play_simon, react

EXAMPLES = Path(__file__).parents[1] / "examples" / "configs"


@pytest.fixture
def check(cli, tmp_path):
    def check(content):
        (path := tmp_path / "arcade.toml").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return cli("check", path)

    return check


def example(name):
    return (EXAMPLES / f"{name}.toml").read_text()


def test_an_empty_config_is_the_documented_cabinet(check):
    config = tomllib.loads(check("")[1])

    assert list(config["inputs"].values()) == [5, 6, 7, 8, 12, 13, 16, 23, 24, 25, 26, False]
    assert list(config["lamps"].values())[:4] == [18, 19, 20, 21]
    assert [config["rgb"][leg] for leg in ("red", "green", "blue")] == [17, 27, 22]
    assert [config["digits"][key] for key in ("data", "clock", "latch", "count")] == [10, 11, 9, 4]
    assert (config["oled"]["address"], config["arduino"]["address"]) == (0x3C, 0x08)


def test_what_check_prints_reads_back_the_same(check):
    lines = ["arduino = false", 'menu.quiet_hours = "9:00-15:30"', "games.yut = false"]
    _, printed, _ = check("\n".join([*lines, 'inputs.launch.active = "high"']))

    assert tomllib.loads(printed)["inputs"]["launch"] == {"pin": 13, "active": "high"}
    assert check(printed) == (0, printed, "")


@pytest.mark.parametrize(
    "spelling",
    [
        "14",
        '"14"',
        *(
            f'"{f(s)}"'
            for s in ("GPIO14", "BCM14", "BOARD8", "J8:8", "WPI15")
            for f in (str.upper, str.lower)
        ),
    ],
)
def test_each_of_gpiozero_s_spellings(check, spelling):
    assert check(f"inputs.red = {spelling}") == check("inputs.red = 14")
    assert tomllib.loads(check(f"inputs.red = {spelling}")[1])["inputs"]["red"] == 14


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n \n\n"),
        lambda text: "# Größe 윷놀이 \U0001f3ae\n" + text,
        lambda text: (
            text.replace("oled", "OLED").replace("sh1106", "SH1106").replace("lightgame", "Lightgame")
        ),
    ],
    ids=["BOM", "CRLF", "blank lines", "comment", "letter case"],
)
def test_a_file_as_people_save_it_reads_the_same(check, change):
    text = '[oled]\nmodel = "sh1106"\naddress = 0x3D\n[games.lightgame]\nturns = 2\n'
    clean = check(text)

    assert clean[0] == 0
    assert check(change(text)) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ardiuno = false", "ardiuno is not a key: did you mean arduino?"),
        ("inputs.yelow = 14", "inputs.yelow is not a key: did you mean yellow?"),
        ("games.pinbal.idle_s = 60", "games.pinbal is not a key: did you mean pinball?"),
        ("games.lightgame.turn = 2", "did you mean turns?"),
        ("inputs.red = { pin = 14, activ = 'high' }", "inputs.red.activ is not a key: did you mean active?"),
        ("inputs.red = 14\ninputs.RED = 15", "inputs.red is given twice"),
        ("inputs.red = 'BOARD12'", "GPIO18 is used twice, by inputs.red and by lamps.red"),
        ("inputs.tilt = 2", "by the I2C bus of oled and by inputs.tilt"),
        ("oled = false\narduino = false\ninputs.red = { pin = 3, active = 'high' }", "fixed pull-up"),
        ("inputs.red = 'BOARD6'", "inputs.red: BOARD6 is a GND pin, not a GPIO"),
        ("inputs.red = 28", "inputs.red: 28 is not a GPIO"),
        ("inputs.red = true", "inputs.red: True is not a GPIO"),
        ("rgb.red = false", "rgb.red: False is not a GPIO"),
        ("inputs.tilt.active = 'high'", "inputs.tilt has no default pin"),
        ("audio.volume = 101", "audio.volume must be a whole number from 0 to 100, not 101"),
        ("audio.volume = true", "audio.volume must be a whole number"),
        ("timing.noise_ms = nan", "timing.noise_ms must be a number"),
        ("oled.model = 'ssd1316'", "set oled.height = 32"),
        ("oled = { model = 'sh1107', height = 32 }", "set oled.height = 64"),
        ("oled.model = 'ssd1307'", "oled.model must be one of ssd1306, sh1106"),
        ("oled.address = 0x08", "oled.address and arduino.address are both 0x08"),
        ("oled = 5", "oled must be a table"),
        ("games = 5", "games must be a table"),
        ("digits.segments = 'a b c'", "must name each segment once"),
        ("menu.quiet_hours = '10pm'", 'such as "22:00-07:00"'),
        ("format = 2", "format 2 is from a newer release"),
        ("\n\n[inputs\n", "line 3"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("# Größe".encode("latin-1"), "line 1: this is not UTF-8"),
        ("oled = false".encode("utf-16"), "save the file as UTF-8"),
        ("audio.volume = " + "9" * 5000, "line 1: a number has over 100 digits"),
        ("\naudio.volume = 0x" + "f" * 5000, "line 2: a number has over 100 digits"),
        ("a" + ".a" * 30_000 + " = 1", "line 1: a key has over 32 parts"),
        ("x = { 'a'" + ' . "\\""' * 3000 + " = 1 }", "a key has over 32 parts"),
        ("oled.model = \u201csh1106\u201d", "left double quotation mark"),
        ("\naudio.volume\u00a0= 5\n", "no-break space"),
        ("games.yutnori = false", "did you mean yut?"),
        ("games.foldr = 'games'", "did you mean folder?"),
        ("#" * 65_537, "over the limit of 64 KiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_gets_one_line_with_the_file_the_place_and_the_cure(check, content, message):
    status, out, errors = check(content)

    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert "arcade.toml: " in errors
    assert message in errors


@pytest.mark.parametrize(
    "content",
    ["[[mqtt]]\npassword = 'hunter2'", "mqtt = 'mqtt://me:hunter2@pi'", "[mqtt]\npassword = hunter2"],
)
def test_no_mistake_prints_the_password(check, content):
    status, _, errors = check(content)

    assert (status, "hunter2" in errors) == (1, False)


def test_a_missing_file(cli, tmp_path):
    assert "No such file" in cli("check", tmp_path / "none.toml")[2]


def test_the_full_example_is_the_defaults(check):
    assert check(example("full")) == check("")


def test_the_simon_example_plays(bench):
    simon = bench(config=example("simon"))
    assert simon.lamps == ["green"]
    simon.tap("green")
    play_simon(simon, 2)

    simon.until(lambda: simon.scores == [2])


def test_the_lightgame_example_plays(bench):
    game = bench(config=example("lightgame"))
    game.tap("black")
    for _ in range(12):
        react(game, 200)

    game.until(lambda: game.scores == [600] * 4)


def test_the_pinball_example_plays(bench):
    table = bench(config=example("pinball"))
    play_ball(table, "target1")

    assert table.text.startswith("Score: 120")


def test_the_yut_example_plays(bench):
    yut = bench(config=example("yut"))
    yut.hold("black", 1100 * MS)
    yut.wait(9 * SECOND)
    yut.tap("blue", "black")

    assert (yut.digits, yut.lamps) == (spell("1000"), ["green"])
