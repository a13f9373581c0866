from arcade.api.frame import Frame
from arcade.drivers.steps import Step
from arcade.names import COLOURS


def steps(keys):
    return [Step("Full swing", Frame(lamps=COLOURS))]
