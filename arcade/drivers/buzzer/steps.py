"""A tune, which an active buzzer gives away by playing it all on one note."""

from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: object) -> list[Step]:
    return [Step(say("Buzzer"), buzzer=True)]
