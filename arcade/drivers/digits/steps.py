"""Each digit by itself, each segment on all of them, and then their order."""

from arcade.api.frame import SEGMENTS, Figures, Frame, spell
from arcade.drivers.digits import DigitKeys
from arcade.drivers.steps import Step
from arcade.text.language import say


def steps(keys: DigitKeys) -> list[Step]:
    places = range(keys.count)
    shows = {say("Digit {n}", n=n + 1): [SEGMENTS * (place == n) for place in places] for n in places}
    shows |= {say("Segment {name}", name=s.replace(".", "dp")): [s] * keys.count for s in SEGMENTS}
    shows[say("Order of the digits")] = spell("12345678"[: keys.count])
    return [Step(label, Frame(digits=Figures(digits))) for label, digits in shows.items()]
