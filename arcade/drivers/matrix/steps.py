"""Figures in a row show a module that is dark, turned or out of order."""

from arcade.api.frame import Frame
from arcade.drivers.matrix import MatrixKeys
from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: MatrixKeys) -> list[Step]:
    return [Step(say("LED matrix"), Frame([("1234567890" * 3)[: (8 * keys.modules + 1) // 6]]))]
