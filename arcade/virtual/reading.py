"""Reads whichever screen a cabinet has."""

from arcade.virtual.arduino import Uno
from arcade.virtual.lcd import CharacterDisplay
from arcade.virtual.ocr import read_text
from arcade.virtual.oled import Panel


def read_screen(oled: Panel | None, uno: Uno | None, lcd: CharacterDisplay | None) -> str:
    """The words that are on the first of these now, joined by single spaces."""
    if oled:
        lines = read_text(oled.pixels())
    elif uno:
        lines = [text for text, _ in uno.rows()]
    else:
        lines = lcd.lines() if lcd else []
    return " ".join(" ".join(lines).split())
