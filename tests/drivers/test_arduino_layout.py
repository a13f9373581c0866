"""What a board with version 1 of the firmware makes of a frame, read back from its model."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.api.frame import INKS, Frame, Row
from arcade.drivers.arduino.driver import Arduino, ArduinoState
from arcade.virtual.i2c import FakeBus
from tests.firmware.first_uno import FirstUno


def shown(frame):
    bus, uno = FakeBus(), FirstUno()
    bus.chips[1, 8] = uno
    Arduino(bus.open, lambda: 0, bus=1, address=8).update(ArduinoState(frame, None))
    return uno


@pytest.mark.parametrize(("letters", "scale"), [(1, 5), (5, 5), (6, 4), (8, 3), (13, 2), (14, 1), (26, 1)])
def test_a_row_is_centred_and_as_large_as_fits(letters, scale):
    left, top, right, bottom = shown(Frame(["H" * letters])).picture().getbbox()

    assert bottom - top == 7 * scale
    assert abs(left - (160 - right)) <= 1
    assert abs(top - (128 - bottom)) <= scale


@pytest.mark.parametrize(("ink", "bright"), [("red", "R"), ("green", "G"), ("blue", "B"), ("yellow", "RG")])
def test_each_player_has_their_colour(ink, bright):
    (colour,) = {rgb for _, rgb in shown(Frame([Row("8", ink)])).picture().getcolors()} - {(0, 0, 0)}

    assert "".join(name for name, level in zip("RGB", colour, strict=True) if level > 200) == bright


def test_a_long_row_wraps():
    rows = shown(Frame(["The quick brown fox jumps over 1234567"])).rows()

    assert [text for text, _ in rows] == ["The quick brown fox jumps", "over 1234567"]


def test_a_full_screen_gives_up_letters_and_keeps_numbers():
    rows = shown(Frame(["Championship leader 123456789012"] * 6, hint="one\ntwo")).rows()

    assert [text.split()[-1] for text, _ in rows[:6]] == ["123456789012"] * 6


@given(st.lists(st.lists(st.integers(0, 10**20) | st.just("points"), max_size=6), max_size=6))
def test_a_number_is_never_cut(rows):
    texts = [" ".join(map(str, words)) for words in rows]

    seen = " ".join(text for text, _ in shown(Frame(texts)).rows())

    assert set(re.findall(r"\d+", seen)) <= set(" ".join(texts).split())


@given(
    st.lists(st.builds(Row, st.text(max_size=70), st.sampled_from(INKS)), max_size=6),
    st.lists(st.text(st.characters(exclude_characters="\n"), max_size=70), max_size=2),
)
def test_the_board_accepts_any_frame(rows, hint):
    assert shown(Frame(rows, hint="\n".join(hint))).rejected == 0
