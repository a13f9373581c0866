"""A servo cannot answer, so it checks the way to each. It moves none."""

from arcade.drivers.pwm import examine
from arcade.drivers.servos import ServoKeys
from arcade.kit.probe import Checkup, Findings, Probe


def check(keys: ServoKeys, checkup: Checkup) -> Findings:
    for pin in keys.pins().values():
        yield examine(keys.name, pin, checkup.root, checkup.failing)


PROBE = Probe(check)
