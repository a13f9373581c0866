"""The TFT's colours, each under its own name, and the buzzer."""

from arcade.api.frame import INKS, Frame, Row
from arcade.drivers.steps import Step, in_words
from arcade.text.language import say


def steps(keys: object) -> list[Step]:
    colours = Frame([Row(in_words(ink), ink) for ink in INKS[:5]])
    return [Step(say("Screen colours"), colours), Step(say("Buzzer"), buzzer=True)]
