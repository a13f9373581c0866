"""Nothing on a TV is cut off, left out, too small, or on top of other words."""

from itertools import combinations

import pytest

from arcade import Frame, Row
from arcade.config.file import parse_config
from arcade.drivers.fitting import Invitation, Scorer, Surround
from arcade.drivers.hdmi import deck, fonts, panels
from arcade.drivers.hdmi.design import design
from arcade.drivers.hdmi.words import BAR
from arcade.text.language import languages
from tests import needs
from tests.hdmi import screens

OVERSCAN = 1 / 32


@pytest.fixture
def read(monkeypatch):
    """Gives the words of a screen, each with its size and its edges. It fails if any has no room."""
    needs.program("fc-match", "fontconfig")
    said, draw = {}, fonts._drawn

    def overheard(text, face, size):
        said[shape := draw(text, face, size)] = text, size
        return shape

    monkeypatch.setattr(fonts, "_drawn", overheard)
    for kept in (deck._lamp, panels._card, panels.legend, panels.invitations):
        kept.cache_clear()

    def read(frame, surround, config, size):
        (width, height), (_, marks) = size, design(frame, surround, config, *size)
        for left, top, right, bottom in (mark.edges for mark in marks):
            assert OVERSCAN * width <= left <= right <= (1 - OVERSCAN) * width, frame
            assert OVERSCAN * height <= top <= bottom <= (1 - OVERSCAN) * height, frame
        words = [mark for mark in marks if mark.shape in said]
        for one, other in combinations(words, 2):
            assert one.y == other.y or not overlap(one.edges, other.edges), frame
        text = "".join(said[mark.shape][0] for mark in words)
        names = [player.name for player in surround.players]
        for line in (*frame.text, *frame.hint.splitlines(), surround.title, *names):
            assert "".join(line.split()) in text or BAR.fullmatch(line), frame
        return min(said[mark.shape][1] for mark in words)

    return read


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_every_screen_of_the_walk_fits(read, language):
    for screen in screens.every(language):
        for size in screens.SIZES:
            assert read(*screen, size) >= size[1] / 50, screen[0]


@pytest.mark.parametrize(
    "size", [(640, 480), (1024, 768), (1280, 720), (2560, 1080), (3840, 2160), (1080, 1920)]
)
def test_a_crowded_screen_fits_at_any_size(read, size):
    lamps = "".join(f'lamps.pad{n} = {{ chip = "wall", pin = {n} }}\n' for n in range(32))
    config = parse_config(f"keyboard = true\n{lamps}")
    rows = [Row("Skee-ball", role="title"), *(Row(f"Team {n}  {n}00", role="table") for n in range(4))]
    frame = Frame(rows, hint="Green: right\nRed: wrong", pixels=["orange"] * 300, picture=["#" * 128] * 64)
    teams = Surround("Buzzers", tuple(Scorer(f"Team {n}") for n in range(12)))
    vars(frame)["scores"] = tuple(range(-5, 12_000, 1001))
    codes = (Invitation("Wi-Fi", "WIFI:T:WPA;S:Arcade;P:12345678;;", "12345678"),) * 2

    read(frame, teams, config, size)
    read(frame, Surround(invitations=codes), config, size)


def test_names_are_set_in_any_script_that_has_a_font(read):
    names = ("Дмитрий", "Ελένη", "민준", "نور")

    read(
        Frame(names, scores=[1, 2, 3, 4]),
        Surround("", tuple(map(Scorer, names))),
        parse_config(""),
        (1280, 720),
    )


def test_a_letter_that_no_font_has_is_a_question_mark():
    assert fonts.spelt("a\U000e0fffb\x07") == "a?b?"
