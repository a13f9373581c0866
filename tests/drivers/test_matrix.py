"""The MAX7219 matrix, through luma and its chips' model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade import MS, SECOND, Frame, Game, Phase, Timeout
from arcade.config.file import dump_config, parse_config
from arcade.drivers.matrix.ticker import Ticker
from arcade.names import UserError
from arcade.text.font import pixels
from tests.builder.test_doctor import Pi

FREED = "digits = false\ninputs.yellow = false\n"
MATRIX = FREED + "oled = false\narduino = false\n[matrix]\n"
SENTENCE = "Press the green button"


@pytest.fixture
def showing(bench):
    """Starts a game whose frame is a function of the whole seconds."""

    def start(frame_at, keys=""):
        class Shows(Game):
            name = title = "shows"

            def view(self, now):
                return frame_at(now.steps(SECOND))

        return bench(Shows, config=MATRIX + keys)

    return start


def watched(cabinet, seconds, look=lambda cabinet: cabinet.text):
    """Each different thing that was on it in turn, and for how many ms."""
    seen = []
    for _ in range(seconds * 100):
        if not seen or seen[-1][0] != look(cabinet):
            seen.append([look(cabinet), 0])
        seen[-1][1] += 10
        cabinet.wait(10 * MS)
    return [tuple(each) for each in seen]


def leds(cabinet):
    return cabinet.board.matrix.shown()


@pytest.mark.parametrize("score", [0, 1234, 99999, 123456, 90876543])
def test_a_score_stands_still(showing, score):
    assert watched(showing(lambda s: Frame([str(score)])), 5) == [(str(score), 5000)]


def test_words_scroll_past_a_column_at_a_time(showing):
    whole = pixels(SENTENCE)
    windows = [[row[left : left + 32] for row in whole] for left in range(len(whole[0]) - 31)]

    seen = watched(showing(lambda s: Frame([SENTENCE])), 5, leds)

    assert [rows for rows, _ in seen[: len(windows) + 1]] == [*windows, windows[0]]
    assert {ms for _, ms in seen[1 : len(windows) - 1]} == {30}


def test_a_rising_score_takes_the_matrix_once_its_words_have_been_shown(showing):
    seen = watched(showing(lambda s: Frame([f"Score {10 * s}"], hint="Go")), 8)

    assert [text for text, _ in seen] == ["Score", *map(str, range(10, 80, 10))]


def test_a_clock_that_counts_down_does_not_hide_the_words(showing):
    seen = watched(showing(lambda s: Frame(["Who?", str(60 - s)])), 8)

    assert [text for text, _ in seen].count("Who?") == 3


def test_new_words_come_at_once_and_korean_in_latin_letters(showing):
    cabinet = showing(lambda s: Frame([SENTENCE, "One" if s < 1 else "도"]))
    cabinet.wait(SECOND + 10 * MS)

    assert cabinet.text.lower() == "do"


ROWS = st.lists(st.text("019 -_A²Ä도", max_size=9), max_size=3)
FRAMES = st.builds(Frame, ROWS, short=ROWS, hint=st.sampled_from(["", "Go", "A\nB"]), scores=st.just([1]))


@given(st.lists(st.tuples(FRAMES, st.integers(0, 5 * SECOND))), st.sampled_from([8, 32]))
def test_any_frames_fill_the_width_and_never_make_it_spin(frames, width):
    ticker, now = Ticker(width), 0
    for frame, wait in frames:
        columns, changes_in = ticker.view(frame, now := now + wait)
        assert len(columns) == width and max(columns) < 256 and (changes_in is None or changes_in > 0)


def test_a_phase_that_waits_for_its_readers_lasts_until_the_last_letter(bench):
    class Tells(Game):
        name = title = "tells"

        def handle(self, event, now):
            return Phase("told") if isinstance(event, Timeout) else Phase("telling", SECOND, until_read=True)

        def view(self, now):
            return Frame([SENTENCE if now.phase == "telling" else "End"])

    cabinet = bench(Tells, config=MATRIX)

    assert ([row[-32:] for row in pixels(SENTENCE)], 600) in watched(cabinet, 6, leds)
    assert cabinet.text == "End"


def test_pinball_holds_its_score_in_play_and_shows_it_at_the_end(bench):
    cabinet = bench("pinball", config=MATRIX, balls=1)
    cabinet.tap("launch")
    cabinet.wait(6 * SECOND)
    assert watched(cabinet, 5) == [("0", 5000)]
    cabinet.tap("target1")
    assert watched(cabinet, 5) == [("100", 5000)]

    cabinet.tap("drain")
    cabinet.until(lambda: cabinet.scores and cabinet.text == str(cabinet.scores[0]))


@pytest.mark.parametrize("keys", ["rotate = 0", "rotate = 90\nreverse = true", "rotate = 180", "modules = 8"])
def test_it_reads_upright_however_its_modules_are_turned(showing, keys):
    assert showing(lambda s: Frame(["Fun 7"]), keys).text == "Fun 7"


def test_the_usual_module_has_its_rows_on_the_digits_from_the_bottom(showing):
    """As luma's own manual has it for the modules of four, which it turns by -90."""
    chips = showing(lambda s: Frame(["7"])).board.matrix.chain.chips
    seven = [int(row.rjust(8, ".")[::-1].replace(".", "0").replace("#", "1"), 2) for row in pixels("7")]

    assert [chip.lit for chip in chips] == [[0] * 8] * 3 + [seven[::-1]]


def test_it_heals_after_a_loss_of_power_and_is_dark_after_a_stop(showing):
    cabinet = showing(lambda s: Frame(["12"]))
    cabinet.board.matrix.chain.chips[3].power_on()
    assert cabinet.text != "12"
    cabinet.until(lambda: cabinet.text == "12", 3 * SECOND)

    cabinet.close()
    assert leds(cabinet) == ["." * 32] * 8


@pytest.mark.parametrize(
    ("config", "cures"),
    [
        ("[matrix]", ["digits = false", "inputs.yellow = false"]),
        ("defaults = false\npixels = true\nmatrix.modules = 4", ["matrix.bus = 1"]),
    ],
)
def test_a_clash_has_a_cure_that_works(config, cures):
    with pytest.raises(UserError) as error:
        parse_config(config)
    assert all(any(cure in problem.cure for cure in cures) for problem in error.value.problems)

    cured = parse_config("\n".join([*cures, config]))
    assert parse_config(dump_config(cured, {})).parts["matrix"].select == cured.parts["matrix"].select


def test_the_sheet_wires_its_bus_and_leaves_the_spare_pin(cli, tmp_path):
    (config := tmp_path / "arcade.toml").write_text("lamps = false\nmatrix.bus = 1")
    sheet = " ".join(cli("wiring", "--config", config)[1].split())

    assert "GPIO20 LED matrix: SPI" in sheet and "taken by SPI GPIO19" in sheet
    assert "1A (2) GPIO20" in sheet and "dtoverlay=spi1-1cs,cs0_pin=18" in sheet


def test_the_doctor_asks_for_the_overlay_that_keeps_its_select_pin(tmp_path, cli, monkeypatch):
    pi, overlay = Pi(tmp_path, cli, monkeypatch), "dtoverlay=spi0-1cs,cs0_pin=4,no_miso"
    pi.config.write_text("digits = false\nmatrix.select = 4")
    pi.fails("there is no /dev/spidev0.0", overlay)

    pi.file("dev/spidev0.0").chmod(0o666)
    pi.fails("SPI has GPIO8 (inputs.yellow)", overlay)

    pi.file("boot/firmware/config.txt", overlay)
    pi.holders = {4: "spi0 CS0"}
    pi.passes("/dev/spidev0.0 is ready")
