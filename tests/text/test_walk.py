"""Every screen that the walk finds, in each language, through each panel's driver and back off its glass."""

import re
import time
import tomllib

import pytest

from arcade.api.settings import Option, settings_of
from arcade.drivers.layout import lay_out
from arcade.drivers.layout.lines import words_fit
from arcade.games import GAMES, fair_games
from arcade.games.lightgame import NOT_ALL_ANSWERED
from arcade.names import INPUTS
from arcade.screens.service.parts import SHORT
from arcade.text.font import printable
from arcade.text.language import languages
from arcade.text.ocr import read_text
from tests.text.game_tours import EXAMPLES
from tests.text.panels import PANELS
from tests.text.walk import walk
from translations.source import messages

pytestmark = pytest.mark.slow


def is_spread_over(word, text):
    return re.search(".*".join(map(re.escape, word)), text, re.DOTALL)


def test_the_walk_meets_every_message_of_the_games_and_the_screens():
    """A setting that is neither an option nor a rule of a score table is named only on the settings page."""
    settings = [setting for game in (*GAMES, *fair_games()) for setting in settings_of(game).values()]
    unseen = [setting for setting in settings if not (setting.scoring or isinstance(setting, Option))]
    on_the_page = {words for setting in unseen for words in (setting.label, *setting.words.values())}
    on_the_page |= {setting.help for setting in settings}
    on_the_page |= {NOT_ALL_ANSWERED, "Horses at home", "Places"}  # what games tell the phones and the TV
    on_the_page |= {"Milliseconds", "{name} was first"}
    shown = "\n".join(walk("en").lines)

    def is_shown(text):
        parts = re.split(r"\{\w+\}", text.partition("\n")[0])
        is_a_line_in_small_letters = text.lower() in walk("en").lines
        return is_a_line_in_small_letters or re.search(
            r"(?<!\w)" + ".+".join(map(re.escape, parts)) + r"(?!\w)", shown
        )

    missed = [
        english
        for english, message in messages().items()
        if any(file.startswith(("games/", "screens/")) for file in message.files)
        and not (english in on_the_page or is_shown(english) or (message.plural and is_shown(message.plural)))
    ]
    assert not missed, "lead a tour of tests/text/walk.py past these"


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("language", languages())
def test_nothing_is_cut_off_or_missing(language, panel, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # RPLCD's waits for the chip
    screen, faults = PANELS[panel](), []
    for frame in walk(language).screens:
        pages = screen.pages(frame)
        seen = "\n".join(line for page in pages for line in page)
        is_short = frame.short and screen.glass.is_small
        rows = frame.short if is_short else frame.text
        words = screen.glass.spell(" ".join([*rows, *frame.hint.splitlines()])).split()
        # A word that is wider than the panel, such as an address, runs on into the next line.
        fitting = [word for word in words if words_fit(word, screen.glass, screen.glass.width)]
        lost = [word for word in fitting if word not in seen]
        lost += [word for word in words if word not in fitting and not is_spread_over(word, seen)]
        if lost:
            faults.append(f"{lost} of {frame.text} is not in {pages}")
        if frame.picture and not (is_short or "lcd" in panel) and not lay_out(frame, screen.glass).picture:
            faults.append(f"there is no room for the picture beside {frame.text} and {frame.hint!r}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", languages())
def test_no_letter_is_cut_by_the_yellow_band(language):
    """A letter that the band cut could be read on neither side of it."""
    screen = PANELS["oled-two-colour"]()
    for frame in walk(language).screens:
        if not frame.picture:
            rows = screen.show(frame).chip.pixels()
            assert read_text(rows[:16]) + read_text(rows[16:]) == read_text(rows), frame.text


@pytest.mark.parametrize("language", languages())
def test_the_font_has_every_letter(language):
    for frame in walk(language).screens:
        for text in (*frame.text, *frame.hint.splitlines()):
            assert printable(text).count("?") == text.count("?"), text


def test_no_english_is_left_on_a_korean_cabinet():
    """Korean shows up every word that was never marked, since it has Latin letters only in names."""
    builders_own = str(tomllib.loads((EXAMPLES / "tables/castle.toml").read_text()))
    kept = {*INPUTS, *SHORT.values(), "audio", "dp", "Homey", "ms", "owner"}
    kept |= {form for word in re.findall("[A-Za-z]+", builders_own) for form in (word, word.capitalize())}
    english = {
        text
        for frame in walk("ko").screens
        for text in (*frame.text, *frame.hint.splitlines())
        if set(re.findall("[A-Za-z]*[a-z]{2}[A-Za-z]*", text)) - kept
    }
    assert not english


@pytest.mark.parametrize("language", languages()[1:])
def test_the_same_presses_make_the_same_scores_in_every_language(language):
    assert any(walk("en").scores)
    assert walk(language).scores == walk("en").scores
