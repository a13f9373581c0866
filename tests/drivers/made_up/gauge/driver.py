from contextlib import closing

from arcade.drivers.fitting import Slow


class Gauge:
    def __init__(self, keys, open_bus):
        self._keys, self._open_bus = keys, open_bus

    def update(self, lamps):
        with closing(self._open_bus(self._keys.bus)) as bus:
            bus.write_byte(self._keys.address, lamps * self._keys.degrees)

    def close(self):
        pass


def fit(keys, hardware, config):
    return Slow(Gauge(keys, hardware.open_bus), lambda showing: len(showing.frame.lamps))
