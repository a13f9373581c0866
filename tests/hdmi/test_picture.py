"""What reaches a framebuffer, and what a player sees there."""

import pytest
import segno
from PIL import ImageChops

from arcade import MS, SECOND, Frame, Game, Phase, Row, Start, Timeout
from arcade.config.file import parse_config
from arcade.drivers.fitting import Scorer, Surround
from arcade.drivers.hdmi.framebuffer import Framebuffer
from arcade.kit.probe import Checkup, probe_of
from arcade.testing import Bench
from tests.hdmi import viewer
from tests.hdmi.screens import Memory, picture

NOTHING_WIRED = "defaults = false\nkeyboard = true\nhdmi = true\n"
CONFIG = parse_config(NOTHING_WIRED)
SMALL = (640, 480)
TWO = Surround("Pinball", (Scorer("Ann", "red"), Scorer("Tom", "green")))
BUSY = Frame(
    [Row("Ann is up", "red", role="title")], hint="Blue: go", lamps=["blue"], digits=42, scores=[1, 2]
)


def difference(one, other):
    return max(most for _, most in ImageChops.difference(one, other).getextrema())


# The orders are Pillow's own readers, which name the lowest bits first.
@pytest.mark.parametrize(
    ("bits", "red_at", "order", "rounding"),
    [(32, 0, "RGBX", 0), (24, 16, "BGR", 0), (16, 11, "BGR;16", 7), (16, 0, "RGB;16", 7)],
)
def test_each_kind_of_pixel_gives_the_same_picture_and_leaves_the_ends_of_rows(bits, red_at, order, rounding):
    memory = Memory(SMALL, bits, red_at, spare=24).show(BUSY, TWO, CONFIG)

    assert difference(memory.picture(order), picture(BUSY, TWO, CONFIG, SMALL)) <= rounding
    assert set(memory.bytes[memory.mode.stride - 24 :: memory.mode.stride]) == {0xAA}


def test_a_screen_with_a_palette_is_refused_with_its_reason():
    with pytest.raises(ValueError, match="8 bits a pixel"):
        Memory(SMALL, bits=8)


@pytest.mark.parametrize("game", ["pinball", "snake", "moles", "quiz"])
def test_a_picture_that_was_built_up_by_changes_is_the_one_that_would_be_drawn_afresh(game):
    with Bench(game, config=NOTHING_WIRED) as bench:
        for button in ("launch", "blue", "target1", "green", "red", "drain"):
            bench.tap(button)
            bench.wait(900 * MS)
            afresh = picture(bench.machine.frame, bench.machine.cabinet.surround(), CONFIG, (1280, 720))
            assert difference(bench.hdmi, afresh) == 0


@pytest.mark.parametrize(
    ("change", "share"), [({}, 0), ({"lamps": []}, 0.03), ({"digits": 43}, 0.01), ({"scores": [1, 3]}, 0.01)]
)
def test_only_what_changed_is_written(change, share):
    memory = Memory((1280, 720)).show(BUSY, TWO, CONFIG)
    memory.written = 0

    memory.show(BUSY.replace(**change), TWO, CONFIG)

    assert bool(share) <= memory.written <= share * len(memory.bytes)


def test_a_number_of_six_figures_is_shown_in_full():
    one, other = (picture(Frame(digits=n), Surround(), CONFIG, SMALL) for n in (123456, 923456))

    assert difference(one, other) > 100


def test_simon_is_won_by_looking_at_a_tv_with_nothing_wired():
    with Bench("simon", config=NOTHING_WIRED, length=8) as bench:
        for count in range(1, 9):
            pattern = []
            while len(pattern) < count:
                bench.until(lambda: not viewer.lit(bench.hdmi))
                bench.until(lambda: viewer.lit(bench.hdmi))
                pattern += viewer.lit(bench.hdmi)
            bench.tap(*pattern)
        assert bench.scores == [8]
        assert "You win!" in bench.text


def test_it_stands_in_for_the_lights_so_that_every_game_is_offered():
    with Bench(config=NOTHING_WIRED) as bench:
        offered = {game.name for game in bench.machine.services.plays.games}

    assert offered >= {"simon", "lightgame", "pinball", "yut", "moles", "snake", "quiz"}


def test_it_goes_dark_with_the_cabinet_and_as_that_stops():
    with Bench(config=NOTHING_WIRED + "menu = { attract_s = 1, dark_s = 2 }") as bench:
        bench.wait(3 * SECOND)
        assert bench.hdmi.getbbox() is None
        bench.tap("blue")
        assert viewer.headline(bench.hdmi) == "red"
    assert bench.hdmi.getbbox() is None


def test_a_game_that_blinks_does_not_flash_the_whole_screen():
    class Blink(Game):
        name, title = "blink", "Blink"

        def handle(self, event, now):
            return Phase("blinking", lasts=SECOND) if isinstance(event, Start | Timeout) else None

        def view(self, now):
            return Frame(rgb="orange") if now.steps(500 * MS) else Frame()

    with Bench(Blink, config=NOTHING_WIRED) as bench:
        dark = bench.hdmi
        bench.wait(600 * MS)
        changed = ImageChops.difference(dark, bench.hdmi).getbbox()

        assert changed[1] > 720 * 3 / 4
        assert bench.hdmi.getpixel((1090, 630)) == (255, 165, 0)


def modules_in(image, count):
    """Reads the one QR code, from the middles of its squares."""
    white = image.convert("L").point(lambda level: 255 * (level == 255)).getbbox()
    if not white:
        return None
    zoom = (white[2] - white[0]) / (count + 8)
    places = [(n + 4.5) * zoom for n in range(count)]
    return [bytes(not image.getpixel((white[0] + x, white[1] + y))[0] for x in places) for y in places]


@pytest.mark.parametrize(
    ("address", "is_shown"),
    [("http://192.168.1.20:8422/", True), ("http://127.0.0.1:8422/", False), ("", False)],
)
def test_the_qr_code_is_shown_between_games_if_a_phone_could_use_it(address, is_shown):
    wanted = [bytes(row) for row in segno.make_qr("http://192.168.1.20:8422/").matrix]
    with Bench(config=NOTHING_WIRED) as bench:
        bench.machine.services.scoreboard.address = lambda: address
        bench.tap("blue", "red")
        assert modules_in(bench.hdmi, len(wanted)) == (wanted if is_shown else None)

        bench.tap("green")
        assert modules_in(bench.hdmi, len(wanted)) is None


def test_the_players_names_and_colours_stand_beside_their_scores():
    with Bench("pinball", config=NOTHING_WIRED, players=2) as bench:
        bench.machine.scene.host.names = {"green": "Zoë"}

        assert bench.machine.cabinet.surround() == ("Pinball", (("Red", "red"), ("Zoë", "green")), ())


def test_a_bench_with_no_tv_says_how_to_fit_one():
    with Bench() as bench, pytest.raises(AssertionError, match=r"\[hdmi\]"):
        bench.hdmi.show()


@pytest.mark.parametrize(("device", "verdict"), [("/dev/fb0", "ok"), ("/dev/fb1", "FAIL")])
def test_the_doctor_looks_for_the_framebuffer(tmp_path, device, verdict):
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/fb0").touch()
    config = parse_config(f'hdmi.device = "{device}"')

    (finding,) = probe_of(config.hdmi).check(config.hdmi, Checkup(config, tmp_path, False, False, None))

    assert finding.verdict == verdict


def test_a_file_that_is_no_framebuffer_is_never_written(tmp_path):
    (file := tmp_path / "arcade.db").write_bytes(b"scores")

    with pytest.raises(OSError, match="is not a framebuffer"):
        Framebuffer(str(file))

    assert file.read_bytes() == b"scores"
