"""A step of the output test. The `steps.py` of a part has `steps(keys)`, which lists its own."""

from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.api.roles import COLOUR_NAMES
from arcade.text.language import phrase, say


class Step(NamedTuple):
    label: str
    frame: Frame = Frame()  # if it fills the screens with text or a picture, it takes turns with the label
    buzzer: bool | None = None  # where a tune is played: None is nowhere, and False the speaker


def in_words(name: str) -> str:
    """A colour in the cabinet's language. Any other name is the builder's own."""
    colours = COLOUR_NAMES | {"white": phrase("White")}
    return say(colours[name]).lower() if name in colours else name
