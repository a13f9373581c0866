"""A white screen shows any pixel that is dead."""

from arcade.api.frame import Frame
from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: object) -> list[Step]:
    return [Step(say("Every pixel"), Frame(picture=["#" * 128] * 64))]
