"""What the kernel needs before it offers an expander as a GPIO chip: an overlay, and an interrupt wire."""

from typing import NamedTuple

from arcade.config.clashes import LINES, OUTPUT_ONLY
from arcade.config.keys import Config
from arcade.config.parts import Port, ports_of
from arcade.config.pins import Chip, Pin

# The best first: 14 and 15 may have the serial console, and 0 and 1 a HAT's memory.
_INTERRUPT_PINS = (*range(4, 14), *range(16, 28), 14, 15, 0, 1)
INEXACT = "its switches are stamped late, once the chip has been read, and a pulse of a few ms can be missed."


class ExpanderWiring(NamedTuple):
    chip: Chip
    port: Port
    interrupt: int | None  # a spare pin of the header, if it needs one and there is one

    @property
    def is_known(self) -> bool:
        """Whether it is one of the I2C chips that we can give the wiring of."""
        return self.chip.label in LINES

    @property
    def address(self) -> int:
        return self.chip.address or (0x38 if self.chip.label == "pcf8574a" else 0x20)

    @property
    def overlay(self) -> str:
        """The line for config.txt."""
        label, address = self.chip.label, f"addr={self.address:#04x}"
        if label in OUTPUT_ONLY:
            return f"dtoverlay=pcf857x,{label},{address}"
        small = ",mcp23008" if label == "mcp23008" else ""
        interrupt = f"gpiopin={'N' if self.interrupt is None else self.interrupt}"
        return f"dtoverlay=mcp23017{small},{address},{interrupt if self.port.inputs else 'noints'}"

    @property
    def pins(self) -> dict[str, Pin]:
        """What is on its lines, by key."""
        inputs = {f"inputs.{name}": pin for name, pin in self.port.inputs.items()}
        return inputs | {f"lamps.{name}": pin for name, pin in self.port.lamps.items()}

    @property
    def supply(self) -> dict[str, str]:
        """Where its other legs go, but for the interrupt."""
        legs = {"VDD": "3V3", "VSS": "GND", "SDA": "SDA", "SCL": "SCL"}
        legs |= {"/RESET": "3V3"} if "mcp" in self.chip.label else {}
        return legs | {f"A{bit}": "3V3" if self.address >> bit & 1 else "GND" for bit in range(3)}

    @property
    def interrupt_leg(self) -> str:
        return "INTA" if self.chip.label == "mcp23017" else "INT"

    def leg(self, line: int) -> str:
        """What the datasheet calls a line."""
        legs = {
            "mcp23017": f"GP{'AB'[line // 8 % 2]}{line % 8}",
            "mcp23008": f"GP{line}",
            "pcf8575": f"P{line // 8}{line % 8}",
        }
        return legs.get(self.chip.label, f"P{line}" if self.is_known else f"line {line}")


def expanders(config: Config) -> list[ExpanderWiring]:
    used = {pin.gpio for pin in config.pins().values()}
    spare = (gpio for gpio in _INTERRUPT_PINS if gpio not in used)
    return [
        ExpanderWiring(
            port.chip, port, next(spare, None) if port.inputs and port.chip.label in LINES else None
        )
        for port in ports_of(config.inputs, config.lamps)
        if port.chip
    ]
