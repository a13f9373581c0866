"""Each colour that a game can ask for."""

from arcade.api.frame import Frame, Row
from arcade.drivers.steps import Step, in_words
from arcade.names import COLOURS


def steps(keys: object) -> list[Step]:
    return [Step(Row(f"RGB {in_words(colour)}", colour), Frame(rgb=colour)) for colour in COLOURS]
