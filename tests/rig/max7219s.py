"""Inside the rig: the digits' MAX7219 on the kernel's GPIO lines, and a matrix on its spidev."""

import time

from arcade import Frame
from arcade.config.file import parse_config
from arcade.drivers.factory import open_pins
from arcade.drivers.fitting import Hardware, Showing
from rig.header import Analyser
from rig.spi import SENT, transfers

WIRES = {10: "DIN", 11: "CLK", 9: "LOAD"}


def _show(name, table, frame, pins=None, before=lambda: None):
    config = parse_config(f"defaults = false\n{name} = {table}")
    keys = config.parts[name]
    part = keys.module("driver").fit(keys, Hardware(pins, None, time.monotonic_ns), config)
    made = before()
    part.device.update(part.state_of(Showing(frame, frame)))
    part.device.close()
    return made


def max7219s():
    """Each edge of the digits' wires, with the kernel's stamp, and each transfer to one module."""
    pins = open_pins("gpiod")
    table = '{ model = "max7219", count = 6 }'
    analyser = _show("digits", table, Frame(digits=123456), pins, lambda: Analyser(*WIRES))
    edges = [(at, WIRES[gpio], high) for at, gpio, high in analyser.read()]
    analyser.close()
    pins.factory.close()
    _show("matrix", "{ modules = 1, rotate = 0 }", Frame(["7"]))
    return {"edges": edges, "spi": [(t.hz, t.mode, t.data.hex()) for t in transfers(SENT.read_bytes())]}
