"""A buzzer cannot answer, so it checks the way to it."""

from arcade.drivers.buzzer import BuzzerKeys
from arcade.drivers.pwm import examine
from arcade.kit.probe import Checkup, Findings, Probe


def check(keys: BuzzerKeys, checkup: Checkup) -> Findings:
    assert keys.pin
    yield examine(keys.name, keys.pin, checkup.root, checkup.failing)


PROBE = Probe(check)
