"""The letters, drawn and read back."""

import subprocess
import sys
import unicodedata

import pytest

from arcade import Frame
from arcade.text.font import GLYPHS, glyph, pixels, printable, spelt_with
from arcade.text.ocr import read_text
from tests.text.panels import OledScreen

HANGUL = [chr(code) for code in range(0xAC00, 0xD7A4)]
ALPHABETS = {
    "German": "äöüßÄÖÜ",
    "French": "àâæçéèêëîïôœùûÿÀÂÆÇÉÈÊËÎÏÔŒÙÛŸ",
    "Spanish and Portuguese": "áíñóúãõÁÍÑÓÚÃÕ¿¡",
    "Nordic": "åøðþýÅØÞÝ",
    "Polish": "ąćęłńśźżĄĆĘŁŃŚŹŻ",
    "Czech and Hungarian": "čďěňřšťůžőűČĎĚŇŘŠŤŮŽŐŰ",
    "Turkish and Romanian": "ğışİĞŞășțĂȘȚ",
    "signs": "×÷±≠≤≥√π°²³½¼¾µ·§€£¥¢₩«»←→↑↓♥★✓",  # noqa: RUF001
}


def test_every_syllable_has_a_shape_of_its_own_that_fits_its_cell():
    shapes = {glyph(syllable) for syllable in HANGUL}

    assert len(shapes) == 11_172
    assert all(len(shape) <= 10 and max(shape) < 1 << 11 for shape in shapes)


def test_a_syllable_is_its_parts_in_their_places():
    assert pixels("한")[:11] == [
        "..#....#..",
        "#####..#..",
        ".###...###",
        "#...#..#..",
        ".###...#..",
        ".......#..",
        "..........",
        ".#........",
        ".#........",
        ".#........",
        ".#######..",
    ]


def test_all_of_hangul_reads_back():
    for start in range(0, len(HANGUL), 49):
        line = " ".join("".join(HANGUL[n : n + 7]) for n in range(start, start + 49, 7))
        assert read_text(pixels(line)) == [line]


@pytest.mark.parametrize("letters", [*ALPHABETS.values(), "".join(GLYPHS)[1:]], ids=[*ALPHABETS, "ASCII"])
def test_every_letter_reads_back_off_the_oled(letters):
    screen = OledScreen()
    for letter in letters:
        assert screen.show(Frame([f"A{letter}A"], hint=f"x{letter}x")).lines() == [
            f"A{letter}A",
            f"x{letter}x",
        ]


def test_letters_typed_in_parts_are_put_together():
    """A Mac's file names and some keyboards give them so."""
    assert printable(unicodedata.normalize("NFD", "Zoë 윷놀이")) == "Zoë 윷놀이"


def test_what_the_font_lacks_is_spelt_as_nearly_as_can_be():
    assert printable("“It’s”\u00a0— ﬁne… Ａ\t字") == '"It\'s" - fine... A??'  # noqa: RUF001
    assert spelt_with("Zoë: 7 × 8, groß, 한글", str.isascii) == "Zoe: 7 x 8, gross, hangeul"  # noqa: RUF001


def test_pixels_come_in_any_size():
    assert pixels("-", size=2)[6:8] == ["########"] * 2
    assert (len(pixels("A")), len(pixels("Ä")), len(pixels("가", size=3))) == (8, 12, 36)


def test_an_english_cabinet_loads_no_other_letters():
    code = (
        "import sys; from arcade.testing import Bench; Bench('simon').wait(10**9);"
        "unwanted = {'arcade.text.hangul', 'arcade.text.latin', 'polib', 'RPLCD'};"
        "sys.exit(' '.join(unwanted & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
