"""Solenoids, locks and motors on pins of the Uno, which ends each pulse by its own timer."""

from typing import Any

from arcade.api.settings import Configurable, Setting
from arcade.config.kinds import OnI2c
from arcade.config.movers import Movers
from arcade.config.pins import I2cAddress
from arcade.names import UserError
from arcade.text.language import phrase

PINS = {2: 2, 3: 3, 4: 4, 5: 5, 6: 6, "A0": 14, "A1": 15, "A2": 16, "A3": 17}  # with Arduino's numbers
LONGEST_MS = 250


class Coil(Configurable):
    pin: Setting[int | str] = Setting(3, choices=PINS, label=phrase("Pin of the Uno"))
    pulse_ms = Setting(30, low=1, high=10_000, label=phrase("On for"), unit=phrase("{n} ms"))
    rest_ms = Setting(500, low=50, high=60_000, label=phrase("Then rests for"), unit=phrase("{n} ms"))
    continuous = Setting(
        False,
        label=phrase("Made to stay on"),
        help=phrase("Only such a load may be on for over 250 ms. Any other coil would burn."),
    )

    @property
    def busy_ms(self) -> int:
        return self.pulse_ms + self.rest_ms


class CoilKeys(Movers):
    label = phrase("Coils, locks and motors")
    entry = Coil
    shares_chip_with = "arduino"

    bus = OnI2c.bus
    address = I2cAddress(0x08)

    def read_entry(self, table: dict[str, Any], where: str) -> Any:
        coil = super().read_entry(table, where)
        if coil.pulse_ms > LONGEST_MS and not coil.continuous:
            cure = "shorten pulse_ms, or add continuous = true if its maker says that it may stay on"
            raise UserError(f"{where}: a pulse of over {LONGEST_MS} ms would burn a coil", cure)
        for name, other in self.entries.items():
            if other.pin == coil.pin:
                words = f"pin {coil.pin} of the Uno is used twice, by {self.name}.{name} and by {where}"
                raise UserError(words, "move one of them")
        return coil

    def i2c(self) -> tuple[int, int]:
        return self.bus, self.address
