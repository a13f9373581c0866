"""Chooses the driver of the digits by their chip, and gives it each digit in the chip's own order."""

import time
from typing import Any

from arcade.api.frame import Frame, on_digits
from arcade.config.keys import Config
from arcade.drivers.digits import OUTPUTS, DigitKeys
from arcade.drivers.fitting import Device, Direct, Hardware, Slow, claim


def fit(keys: DigitKeys, hardware: Hardware, config: Config) -> Direct | Slow:
    count, places = keys.count, keys.places()
    # For each of the chip's outputs, its digit. The one beyond the last is dark.
    wired = [places.index(n) if n in places else count for n in range(OUTPUTS.get(keys.model, count))]

    def outputs(frame: Frame) -> tuple[str, ...]:
        return tuple(map((*on_digits(count, frame.digits), "").__getitem__, wired))

    if keys.model != "74hc595":
        return Slow(_module(keys, hardware), lambda showing: outputs(showing.frame))
    from arcade.drivers.digits.hc595 import Digits

    is_high = keys.active == "high"
    digits = claim(keys.name, Digits, keys.pins(), keys.segments, is_high, hardware.pins.factory, count)
    return Direct(lambda frame: digits.show(outputs(frame)), digits.close)


def _module(keys: DigitKeys, hardware: Hardware) -> Device[Any]:
    pins, factory = keys.pins(), hardware.pins.factory
    if keys.model == "ht16k33":
        from arcade.drivers.digits.ht16k33 import Ht16k33
        from arcade.drivers.i2c import I2cLink

        return Ht16k33(I2cLink(hardware.open_bus, keys.bus, keys.address), keys.brightness)
    if keys.model == "max7219":
        from arcade.drivers.digits.max7219 import Max7219

        return claim(keys.name, Max7219, pins, keys.brightness, factory, hardware.clock)
    from arcade.drivers.digits.tm1637 import Tm1637

    sleep = (lambda seconds: None) if hardware.models else time.sleep  # a model's wires need no settling
    return claim(keys.name, Tm1637, pins, keys.brightness, factory, sleep)
