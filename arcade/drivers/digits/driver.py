"""Chooses the driver of the digits by their chip."""

import time

from arcade.config.keys import Config
from arcade.drivers.digits import DigitKeys
from arcade.drivers.fitting import Direct, Hardware, Slow, claim


def fit(keys: DigitKeys, hardware: Hardware, config: Config) -> Direct | Slow:
    pins, factory = keys.pins(), hardware.pins.factory
    if keys.model == "tm1637":
        from arcade.drivers.digits.tm1637 import Tm1637

        sleep = (lambda seconds: None) if hardware.models else time.sleep  # a model's wires need no settling
        module = claim(keys.name, Tm1637, pins, keys.brightness, factory, sleep)
        return Slow(module, lambda showing: showing.frame.digits)
    from arcade.drivers.digits.hc595 import Digits

    digits = claim(keys.name, Digits, pins, keys.segments, keys.active == "high", factory)
    return Direct(lambda frame: digits.show(frame.digits), digits.close)
