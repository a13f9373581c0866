"""Each digit by itself, and then each segment on all of them."""

from arcade.api.frame import SEGMENTS, Frame, spell
from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: object) -> list[Step]:
    places = [Step(say("Digit {n}", n=n + 1), Frame(digits=spell(" " * n + "8."))) for n in range(4)]
    bars = [Step(say("Segment {name}", name=s.replace(".", "dp")), Frame(digits=[s] * 4)) for s in SEGMENTS]
    return places + bars
