"""Up to eight digits on an HT16K33, on the I2C bus."""

from arcade.api.frame import SEGMENTS
from arcade.drivers.i2c import CHECK_AFTER_A_CHANGE, I2cLink

MEMORY, OSCILLATOR_ON, DISPLAY_ON, DIMMING = 0x00, 0x21, 0x81, 0xE0


class Ht16k33:
    def __init__(self, link: I2cLink, brightness: int) -> None:
        self._link, self._dimming = link, 2 * brightness - 1

    def update(self, state: tuple[str, ...]) -> int | None:
        """Says it all each time, and again while anything is lit, which heals a loss of power."""
        memory = [0] * 16
        memory[::2] = [sum(1 << SEGMENTS.index(segment) for segment in lit) for lit in state]
        with self._link.talking() as bus:
            bus.write_byte(self._link.address, OSCILLATOR_ON)
            bus.write_i2c_block_data(self._link.address, MEMORY, memory)
            bus.write_byte(self._link.address, DIMMING | self._dimming)
            bus.write_byte(self._link.address, DISPLAY_ON)
        return CHECK_AFTER_A_CHANGE if any(state) else None

    def close(self) -> None:
        self._link.close()
