"""What the screens look like, read back off their pixels."""

import pytest
from arcade.drivers.oled.layout import render
from hypothesis import given
from hypothesis import strategies as st

from arcade.api.frame import Frame
from arcade.text.font import GLYPHS, printable
from arcade.virtual.ocr import read_text

BOX = ["#" * 56, *["#" + "." * 54 + "#"] * 54, "#" * 56]


def draw(*text, **rest):
    image = render(Frame(text, **rest))
    assert len(image) == 1024
    return ["".join(".#"[image[y // 8 * 128 + x] >> y % 8 & 1] for x in range(128)) for y in range(64)]


def test_the_font_is_ascii_and_every_glyph_reads_back():
    assert list(GLYPHS) == [chr(code) for code in range(32, 127)]
    for character, glyph in GLYPHS.items():
        assert len(glyph) == 5
        assert read_text(draw(f"A{character}A", hint=f"x{character}x")) == [
            f"A{character}A",
            f"x{character}x",
        ]


def test_accents_are_dropped_and_the_rest_is_a_question_mark():
    assert printable("Zoë's café\t윷") == "Zoe's cafe??"


@pytest.mark.parametrize("hint", ["", "Green: play", "Red: next, green: play\nHold black for the menu"])
@pytest.mark.parametrize(
    "text",
    [
        ["Hell Yeah!", "Pinball!"],
        ["Score: 19305", "High: 19305"],
        ["Simon Says"],
        ["Results", "Red 213 ms", "Green 1250 ms", "Blue early", "Yellow 300 ms"],
        ["1 Red  19305", "2 Yellow  900", "3 Green  80", "4 Blue  7", "5 Jiggy  3", "6 Quy  0"],
    ],
)
def test_rows_and_hint_read_back_in_order(text, hint):
    assert read_text(draw(*text, hint=hint)) == [" ".join(row.split()) for row in text + hint.splitlines()]


def test_a_long_row_wraps_rather_than_becoming_small_print():
    assert read_text(draw("Good Luck!", "You Will Need It!")) == ["Good Luck!", "You Will", "Need It!"]


@pytest.mark.parametrize("score", ["0", "800", "19300", "8888888888"])
def test_a_score_is_big_and_centred(score):
    rows = [row for row in draw(score) if "#" in row]
    assert len(rows) >= 21
    assert abs(min(row.index("#") for row in rows) - min(row[::-1].index("#") for row in rows)) <= 1


@pytest.mark.parametrize("picture", [(), BOX])
def test_a_number_is_never_cut(picture):
    for length in range(1, 64):
        number = ("1234567890" * 7)[:length]
        lines = read_text(draw(f"Score: {number}", f"High: {number}", hint="Launch", picture=picture))
        assert "".join(lines).replace(" ", "").startswith(f"Score:{number}High:{number}")


def test_a_number_longer_than_the_screen_keeps_its_magnitude():
    assert " ".join(read_text(draw(f"Score: {12345 * 10**296}"))) == "Score: 1.234e300"


def test_text_stands_beside_a_picture():
    pixels = draw("Red", "Mo!", hint="Press red", picture=BOX)
    assert [row[:56] for row in pixels[4:60]] == BOX
    assert read_text(pixels) == ["Red", "Mo!", "Press red"]


@given(
    text=st.lists(st.text(max_size=200), max_size=6),
    hint=st.text(st.characters(exclude_characters="\n"), max_size=200),
    width=st.integers(0, 128),
)
def test_any_frame_can_be_drawn(text, hint, width):
    assert len(render(Frame(text, hint=hint, picture=["#" * width] * 64))) == 1024
