"""What the kernel needs before it offers an expander as a GPIO chip: an overlay, and an interrupt wire."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.config.clashes import LINES, OUTPUT_ONLY
from arcade.config.keys import Config
from arcade.config.parts import Port, ports_of
from arcade.config.pins import Chip, Pin
from arcade.kit.circuit import Circuit, Component, Leg
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.overlays import overlays_in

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

    def resistor(self, key: str) -> str:
        """The rail to which an input needs 10k, if any. Linux cannot switch an MCP's own pull-ups on."""
        pull = self.pins[key].pull if self.is_known and key.startswith("inputs.") else "none"
        return {"up": "3V3", "down": "GND"}.get(pull, "")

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

    def circuit(self) -> Circuit:
        """All but its lines."""
        name, cautions = self.chip.label.upper(), list(self._cautions())
        if not self.is_known:
            note = "Load its overlay in config.txt. Switches need its interrupt wire."
            return Circuit(str(self.chip), notes=[note], cautions=cautions)
        legs = [Leg("VDD", "3V3"), Leg("VSS", "GND"), Leg("SDA", "SDA"), Leg("SCL", "SCL")]
        legs += [Leg("/RESET", "3V3")] * ("mcp" in self.chip.label)
        legs += [Leg(f"A{bit}", "3V3" if self.address >> bit & 1 else "GND") for bit in range(3)]
        if self.port.inputs:
            legs.append(
                Leg(self.interrupt_leg, "GPIO?" if self.interrupt is None else Pin(self.interrupt, False))
            )
        return Circuit(name, [Component(name, legs)], cautions=cautions, boot=[self.overlay])

    def _cautions(self) -> Iterator[str]:
        chip, port = self.chip, self.port
        if port.inputs:
            yield f"{chip}: {INEXACT}"
        if self.is_known and port.inputs and self.interrupt is None:
            yield f"No pin is spare for the interrupt of {chip}: move something off the header."
        if any(self.resistor(key) == "3V3" for key in self.pins):
            yield f"Each switch on {chip} needs its 10k to 3V3: Linux cannot switch the chip's pull-ups on."
        for name, pin in port.inputs.items():
            if self.is_known and pin.pull == "down":
                yield f"The {chip.label} cannot pull down, so inputs.{name} needs 10k to GND."
            if "mcp" in chip.label and pin.gpio % 8 == 7:
                yield f"Microchip allows {self.leg(pin.gpio)} as an output only: move inputs.{name}."
        if chip.label in OUTPUT_ONLY and any(pin.active_high for pin in port.lamps.values()):
            yield f'The {chip.label} can only sink current, so give its lamps active = "low".'


def expanders(config: Config) -> list[ExpanderWiring]:
    """An interrupt stays on the pin that this Pi's config.txt has for it, for as long as that is spare."""
    used = {pin.gpio for pin in config.pins().values()}
    used |= {gpio for part in config.parts.values() for gpio in part.bus_pins()}
    spare = [gpio for gpio in _INTERRUPT_PINS if gpio not in used]
    found = [ExpanderWiring(p.chip, p, None) for p in ports_of(config.inputs, config.lamps) if p.chip]
    wanting = [each for each in found if each.port.inputs and each.is_known]
    wired, interrupts = _wired_interrupts() if wanting else {}, {}
    for each in sorted(wanting, key=lambda each: wired.get(each.address) not in spare):
        if spare:
            gpio = wired.get(each.address, spare[0])
            interrupts[each.chip] = spare.pop(spare.index(gpio) if gpio in spare else 0)
    return [each._replace(interrupt=interrupts.get(each.chip)) for each in found]


def _wired_interrupts() -> dict[int, int]:
    with suppress(OSError):
        overlays = overlays_in(Path(BOOT_CONFIG).read_text(errors="replace"))
        pins = {key: re.match(r"dtoverlay=mcp23017.*gpiopin=(\d+)", line) for key, line in overlays.items()}
        return {int(key, 16): int(pin[1]) for key, pin in pins.items() if pin and key.startswith("0x")}
    return {}
