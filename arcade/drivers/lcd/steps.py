"""A full screen shows the contrast, and whether the config has the right size."""

from arcade.api.frame import Frame, Row
from arcade.drivers.lcd import LcdKeys
from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: LcdKeys) -> list[Step]:
    return [Step(say("Every character"), Frame([Row("#" * keys.columns, role="text")] * keys.rows))]
