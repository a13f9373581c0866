"""A level shifter, a supply, and the overlay that turns its bus on."""

from arcade.config.pins import Pin
from arcade.drivers.matrix import BUSES, MatrixKeys
from arcade.drivers.max7219_wiring import max7219_circuit
from arcade.kit.circuit import Circuit


def boot_line(keys: MatrixKeys) -> str:
    assert keys.select
    return f"dtoverlay=spi{keys.bus}-1cs,cs0_pin={keys.select.gpio}" + ("" if keys.bus else ",no_miso")


def circuits(keys: MatrixKeys) -> list[Circuit]:
    assert keys.select
    spi = BUSES[keys.bus]
    pins = Pin(spi.data, True), Pin(spi.clock, True), keys.select
    circuit = max7219_circuit("LED matrix", f"{keys.modules} of 8 by 8", *pins, chips=keys.modules)
    notes = [
        *circuit.notes,
        f"Mount it with DIN at the {'right' if keys.reverse else 'left'}. Each DOUT feeds the next DIN.",
        *(f"SPI takes GPIO{gpio} too: leave it unconnected." for gpio in spi.idle),
    ]
    return [circuit._replace(notes=notes, boot=[boot_line(keys)])]
