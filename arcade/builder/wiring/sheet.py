"""What is on each pin of the header, and how each part is wired."""

import textwrap
from collections.abc import Collection, Iterator

from arcade.builder.expanders import expanders
from arcade.config.keys import Config, pins_of
from arcade.config.parts import RELAY, ports_of
from arcade.config.pins import I2C_PINS, Pin
from arcade.kit.circuit import LED_OHMS, Circuit, From, Leg, circuits_of
from arcade.kit.header import (
    BOOT_CMDLINE,
    BOOT_CONFIG,
    active_at_power_on,
    is_normally_closed,
    part_name,
    pin_names,
    place,
)

LED_MA, HEADER_MA = 4, 50  # what an LED draws through its resistor, and what all the pins may give together


def circuits(config: Config) -> Iterator[Circuit]:
    """Those of the expanders, the USB buttons and every fitted part."""
    for expander in expanders(config):
        yield _on_bus(expander.circuit(), 1, expander.address) if expander.is_known else expander.circuit()
    for port in ports_of(config.inputs, config.lamps):
        if not port.chip:
            keys = [f"{part_name(f'inputs.{name}')}: {key.name}" for name, key in port.inputs.items()]
            yield Circuit(f"USB {port.device}".strip() + ": any socket, at any time", notes=keys)
    for part in config.parts.values():
        for n, circuit in enumerate(circuits_of(part)):  # the first has its chip
            yield _on_bus(circuit, *on_bus) if n == 0 and (on_bus := part.i2c()) else circuit
    if runs := sorted(config.pixel_runs().items(), key=lambda item: item[1]):
        uses = [f"{run}: {part_name(key)}{f', {run.colour}' * bool(run.colour)}" for key, run in runs]
        yield Circuit("Pixels that are lamps", notes=uses)


def _on_bus(circuit: Circuit, bus: int, address: int) -> Circuit:
    wires = " and ".join(f"{wire} is {place(gpio)}" for wire, gpio in _wires(bus).items())
    note = f"{wires}." if wires else "SDA and SCL are the pins that the bus's overlay names."
    title = f"{circuit.title} at {address:#04x}, on I2C bus {bus}"
    return circuit._replace(title=title, notes=[note, *circuit.notes])


def leds(config: Config) -> dict[str, Pin]:
    """The lamps on the header, and the parts' own LEDs, by key."""
    own = [pin for circuit in circuits(config) for pin in circuit.leds]
    return {key: pin for key, pin in config.pins().items() if key.startswith("lamps.") or pin in own}


def leads(config: Config) -> dict[str, tuple[str, str]]:
    """The pins whose wires go on to a chip, by name, each with its use and the chip's leg."""
    known = [expander for expander in expanders(config) if expander.is_known]
    buses = {bus for bus, _ in config.i2c().values()} | ({1} if known else set())
    taken = (pin for part in config.parts.values() for pin in part.bus_pins().items())
    found = {gpio: (f"taken by {bus}", "no wire") for gpio, bus in taken}
    found |= {gpio: (f"I2C {wire}", wire) for bus in buses for wire, gpio in _wires(bus).items()}
    for expander in known:
        if (gpio := expander.interrupt) is not None:
            found[gpio] = f"expander {expander.address:#04x} {expander.interrupt_leg}", expander.interrupt_leg
    for part in config.parts.values():
        own = circuits_of(part)
        legs = {leg.to: leg.name for circuit in own for each in circuit.components for leg in each.legs}
        for gpio, bus in part.bus_pins().items():
            if leg := legs.get(Pin(gpio, True)):
                found[gpio] = f"{part.label}: {bus}", leg.partition(" (")[0]
        for key, pin in part.pins().items():
            if not any(pin in circuit.leds for circuit in own):
                found[pin.gpio] = part_name(f"{part.name}.{key}"), legs.get(pin, key).partition(" (")[0]
    return {f"GPIO{gpio}": lead for gpio, lead in found.items()}


def _wires(bus: int) -> dict[str, int]:
    return dict(zip(("SDA", "SCL"), I2C_PINS.get(bus, ()), strict=False))


def contact(pin: Pin) -> tuple[str, bool]:
    """The rail that an input's switch goes to, and whether it is normally closed."""
    return "3V3" if pin.pull == "down" else "GND", is_normally_closed(pin)


def cautions(config: Config) -> Iterator[str]:
    yield "The pins take 3.3 V: 5 V destroys them. Wire with the power off. Every GND is joined."
    for key, pin in leds(config).items():
        if why := active_at_power_on(pin):
            yield f"{why}, so {key} may glow until the arcade starts."
    if (count := len(leds(config))) * LED_MA > HEADER_MA:
        yield (
            f"{count} LEDs draw about {count * LED_MA} mA, and the header gives {HEADER_MA}: "
            "use a driver chip, or move some to an expander."
        )
    for circuit in circuits(config):
        yield from circuit.cautions


def write_sheet(config: Config) -> str:
    sections = [["The header from above, with the SD card at the top", "", *_header(config)]]
    sections += [[title, *(f"  {line}" for line in lines)] for title, lines in _parts(config) if lines]
    sheet = "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections)
    return sheet.replace("Ω", "ohm").replace("µ", "u")  # for any terminal


def boot_lines(config: Config) -> Iterator[str]:
    """All that the parts need on the boot partition, each after the name of its file."""
    for circuit in circuits(config):
        # An expander with no pin to spare for its interrupt has a line that is only to be read.
        yield from (f"config.txt: {line}" for line in circuit.boot if not line.endswith("=N"))
        yield from (f"cmdline.txt: {word}" for word in circuit.cmdline)


def _header(config: Config) -> Iterator[str]:
    uses = {name: use for name, (use, _) in leads(config).items()}
    uses |= {f"GPIO{pin.gpio}": part_name(key) for key, pin in config.pins().items()}
    names, width = pin_names(), max([18, *map(len, uses.values())])
    for odd in range(1, len(names), 2):
        left, right = names[odd], names[odd + 1]
        marks = " ".join("*" if name in uses else "." for name in (left, right))
        middle = f"{left:>6} {odd:2} {marks} {odd + 1:<2} {right:6}"
        yield f"{uses.get(left, ''):>{width}}  {middle}  {uses.get(right, '')}"


def _parts(config: Config) -> Iterator[tuple[str, list[str]]]:
    def rows(pins: Collection[Pin]) -> list[str]:
        return [_row(key, place(pin.gpio), pin) for key, pin in config.pins().items() if pin in pins]

    inputs, lamps = pins_of(config.inputs).values(), pins_of(config.lamps).values()
    yield "Inputs: a long lead wants a 10k pull resistor, and a button 100 nF across it", rows(inputs)
    yield "Lamps: an arcade lamp needs a driver in place of the LED", rows(lamps)
    for expander in expanders(config):
        lines = [
            _row(key, expander.leg(pin.gpio), pin)
            + (f", and 10k to {rail}" if (rail := expander.resistor(key)) else "")
            for key, pin in expander.pins.items()
        ]
        yield f"Expander: {expander.chip}", lines
    for circuit in circuits(config):
        yield circuit.title, [*rows(circuit.leds), *_circuit(circuit)]
    yield "Take care", [line for words in cautions(config) for line in _wrapped(words)]


def _wrapped(words: str) -> list[str]:
    return textwrap.wrap(words, 76, subsequent_indent="  ")


def _row(key: str, where: str, pin: Pin) -> str:
    return f"{part_name(key):15} {where:17}{_on_pin(key, pin)}"


def _on_pin(key: str, pin: Pin) -> str:
    if key.startswith("inputs."):
        if pin.pull == "none":
            return f"a sensor that goes {'to 3.3 V' if pin.active_high else 'low'}, with no pull"
        end, rests_closed = contact(pin)
        return f"{'normally closed ' * rests_closed}switch to {end}"
    if key == f"lamps.{RELAY}":
        return "the relay's driver, with 10k to GND; never a coil"
    legs = "anode; cathode to GND" if pin.active_high else "cathode; anode to 3V3"
    return f"{LED_OHMS} ohms, then {legs}"


def _circuit(circuit: Circuit) -> Iterator[str]:
    before = ""
    for component in circuit.components:
        yield ", ".join(filter(None, (component.name, component.about)))
        for n, leg in enumerate(component.legs):
            words = [_source(leg, before), leg.note]
            if leg.through:
                words.append(f"through a {leg.through.value} {leg.through.kind}")
            if leg.across:
                words.append(f"with a {leg.across.value} {leg.across.kind} to {component.legs[n + 1].name}")
            if any(part and part.kind == "diode" for part in (leg.through, leg.across)):
                words.append("its cathode on this leg")
            yield f"  {leg.name:15} {', '.join(filter(None, words))}"
        before = component.name
    for note in circuit.notes:
        yield from _wrapped(note)
    for n, line in enumerate(circuit.boot):
        yield f"{'' if n else f'In {BOOT_CONFIG}:':{len(BOOT_CONFIG) + 4}} {line}"
    yield from (f"In the one line of {BOOT_CMDLINE}: {word}" for word in circuit.cmdline)


def _source(leg: Leg, before: str) -> str:
    if isinstance(leg.to, From):
        return f"{before}: {leg.to.name}"
    return place(leg.to.gpio) if isinstance(leg.to, Pin) else leg.to
