"""A tune on the speaker."""

from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: object) -> list[Step]:
    return [Step(say("Speaker"), buzzer=False)]
