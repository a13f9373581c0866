"""Every screen that the walk finds, in each language, through each panel's driver and back off its glass."""

import re
import time

import pytest

from arcade.drivers.layout import lay_out
from arcade.text.catalogue import read, translations_of
from arcade.text.font import printable
from arcade.text.language import CATALOGUES, languages
from arcade.virtual.ocr import read_text
from tests.text.panels import PANELS
from tests.text.walk import walk

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("language", languages())
def test_nothing_is_cut_off_or_missing(language, panel, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # RPLCD's waits for the chip
    screen, faults = PANELS[panel](), []
    for frame in walk(language).screens.values():
        pages = screen.pages(frame)
        seen = "\n".join(line for page in pages for line in page)
        words = screen.glass.spell(" ".join([*frame.text, *frame.hint.splitlines()])).split()
        if lost := [word for word in words if word not in seen]:
            # An LCD spells Korean out in Latin letters, and a word of that may run over two lines.
            if not ("lcd" in panel and all(len(word) > screen.glass.width for word in lost)):
                faults.append(f"{lost} of {frame.text} is not in {pages}")
        if frame.picture and "lcd" not in panel and not lay_out(frame, screen.glass).picture:
            faults.append(f"there is no room for the picture beside {frame.text} and {frame.hint!r}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", languages())
def test_no_letter_is_cut_by_the_yellow_band(language):
    """A letter that the band cut could be read on neither side of it."""
    screen = PANELS["oled-two-colour"]()
    for frame in walk(language).screens.values():
        if not frame.picture:
            rows = screen.show(frame).chip.pixels()
            assert read_text(rows[:16]) + read_text(rows[16:]) == read_text(rows), frame.text


@pytest.mark.parametrize("language", languages())
def test_the_font_has_every_letter(language):
    for frame in walk(language).screens.values():
        for text in (*frame.text, *frame.hint.splitlines()):
            assert printable(text).count("?") == text.count("?"), text


def test_no_english_is_left_on_a_korean_cabinet():
    """Korean shows up every word that was never marked, since it has no use for Latin letters."""
    korean = " ".join(text for entry in read(CATALOGUES / "ko.po")[0] for text in translations_of(entry))
    kept = set(re.findall("[A-Za-z]+", re.sub(r"\{.*?\}", "", korean)))
    english = {
        text
        for frame in walk("ko").screens.values()
        for text in (*frame.text, *frame.hint.splitlines())
        if set(re.findall("[A-Za-z]*[a-z]{2}[A-Za-z]*", text)) - kept
    }
    assert not english


@pytest.mark.parametrize("language", languages()[1:])
def test_the_same_presses_make_the_same_scores_in_every_language(language):
    assert any(walk("en").scores)
    assert walk(language).scores == walk("en").scores
