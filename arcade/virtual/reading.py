"""Reads whichever screen a cabinet has."""

from arcade.drivers.arduino.model import Uno
from arcade.drivers.lcd.model import CharacterDisplay
from arcade.drivers.oled.model import Panel
from arcade.virtual.ocr import read_text


def read_screen(oled: Panel | None, uno: Uno | None, lcd: CharacterDisplay | None) -> str:
    """The words that are on the first of these now, joined by single spaces."""
    if oled:
        lines = read_text(oled.pixels())
    elif uno:
        lines = [text for text, _ in uno.rows()]
    else:
        lines = lcd.lines() if lcd else []
    return " ".join(" ".join(lines).split())
