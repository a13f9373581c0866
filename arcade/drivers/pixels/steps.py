"""The strip in each colour by its name, which shows a wrong order, count or supply."""

from arcade.api.frame import Frame, Row
from arcade.drivers.pixels import PixelKeys
from arcade.drivers.steps import Step, in_words
from arcade.text.language import say


def steps(keys: PixelKeys) -> list[Step]:
    return [
        Step(Row(say("Strip {colour}", colour=in_words(colour)), colour), Frame(pixels=[colour] * keys.count))
        for colour in ("red", "green", "blue", "white")
    ]
