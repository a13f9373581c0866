"""What lies beyond the header: other GPIO chips, USB devices and the I2C buses."""

import errno
import os
from collections.abc import Collection
from contextlib import closing
from typing import Any

from arcade.builder.expanders import INEXACT, ExpanderWiring, expanders
from arcade.config.keys import Config
from arcade.config.kinds import Part
from arcade.config.parts import Port, ports_of
from arcade.config.pins import I2C_PINS
from arcade.drivers.chips import find_chip
from arcade.drivers.evdev import nodes
from arcade.drivers.i2c import Bus
from arcade.drivers.ports import PortQueue
from arcade.kit.circuit import circuits_of
from arcade.kit.header import BOOT_CONFIG, part_name, place
from arcade.kit.probe import Finding, Findings, fail, note, ok, probe_of
from arcade.runtime.cabinet import port_driver
from arcade.runtime.computer import Computer, answers

ADDRESSES = range(0x08, 0x78)


def check_chips(config: Config, computer: Computer, factory: Any, resting: Collection[str]) -> Findings:
    """With no `factory`, the arcade has the lines, and they are not read. Lamps are never driven."""
    for expander in expanders(config):
        try:
            chip = find_chip(expander.chip, list(computer.chips()))
        except OSError as error:
            yield fail("expander", str(error), _bring_up(expander, computer))
            continue
        port = expander.port
        if (last := max(pin.gpio for pin in expander.pins.values())) >= chip.lines:
            yield fail("expander", f"{port} has no line {last}", f"give lines from 0 to {chip.lines - 1}")
            continue
        faults = list(_read_inputs(expander, computer, factory, resting)) if factory and port.inputs else []
        yield from faults or [ok("expander", f"{port} is {chip.path}")]
        if port.inputs:
            yield note("expander", f"{port}: {INEXACT}", "keep the buttons of reaction games on the header")
        if any(map(expander.resistor, expander.pins)):
            cure = "fit each switch with the 10k that the wiring sheet draws"
            yield note("expander", f"{port}: Linux cannot pull its inputs up or down", cure)


def _bring_up(expander: ExpanderWiring, computer: Computer) -> str:
    if not expander.is_known:
        labels = ", ".join(chip.label for chip in computer.chips()) or "none"
        return f"load its overlay, or correct its label or address. The kernel has: {labels}"
    wires = "check its 3V3, ground, SDA, SCL and address pins" + " and /RESET" * (
        "mcp" in expander.chip.label
    )
    wire = f"; {_interrupt_wire(expander)}" if expander.port.inputs else ""
    return f"{wires}{wire}; put {expander.overlay} in {BOOT_CONFIG}, and reboot"


def _interrupt_wire(expander: ExpanderWiring) -> str:
    pin = "a spare GPIO, N" if expander.interrupt is None else place(expander.interrupt)
    return f"wire {expander.interrupt_leg} to {pin}"


def _read_inputs(
    expander: ExpanderWiring, computer: Computer, factory: Any, resting: Collection[str]
) -> Findings:
    port, closed = expander.port, set()
    queues: list[PortQueue] = []

    def on_edge(at: int, name: str, is_closed: bool, ignored: bool = False) -> None:
        if is_closed:
            closed.add(name)

    try:
        with closing(
            port_driver(port._replace(lamps={}), factory, computer.clock, on_edge, queues)
        ) as driver:
            driver.update(())
            for queue in queues:
                queue.deliver()
    except OSError as error:
        yield _unreadable(expander, error)
    for name in sorted(closed.difference(resting)):
        text = (
            f"the {part_name(f'inputs.{name}')} on {expander.leg(port.inputs[name].gpio)} of {port} is closed"
        )
        cure = 'free it; if it is normally closed to ground, set active = "high", pull = "up"'
        if rail := expander.resistor(f"inputs.{name}"):
            cure = f"fit its 10k to {rail}, without which it floats. Or else {cure}"
        yield fail("expander", text, cure)


def _unreadable(expander: ExpanderWiring, error: OSError) -> Finding:
    if error.errno == errno.EBUSY:
        return fail(
            "expander", f"a line of {expander.chip} is in use", "stop that program: gpioinfo names it"
        )
    if error.errno not in (errno.ENXIO, errno.ENODEV):
        return fail("expander", f"{expander.chip} cannot be read ({error})", "check its power and its wires")
    cure = "give it one in its overlay, or use it for lamps only"
    if expander.is_known:
        cure = f"{_interrupt_wire(expander)}; put {expander.overlay} in {BOOT_CONFIG}, and reboot"
    return fail("expander", f"{expander.chip} has no interrupt, so its switches cannot be read", cure)


def check_usb(config: Config, computer: Computer) -> Findings:
    """It opens no device."""
    for port in ports_of(config.inputs, config.lamps):
        if not port.chip:
            yield _usb(port, computer)


def _usb(port: Port, computer: Computer) -> Finding:
    wanted = {key.name for key in port.inputs.values()}
    plugged = [node for node in nodes(computer.root) if node.buttons]
    found = [node for node in plugged if node.matches(port.device) and node.buttons & wanted]
    if lacking := sorted(wanted.difference(*(node.buttons for node in found))):
        seen = "; ".join(f"{node.name} at {node.port}" for node in plugged) or "nothing"
        device = f"device called {port.device}" if port.device else "device"
        cure = f"plug it in, or let arcade setup find its buttons. Plugged in: {seen}"
        return fail("usb", f"no {device} has {', '.join(lacking)}", cure)
    for node in found:
        if not computer.access(computer.root / node.path.lstrip("/"), os.R_OK):
            return fail("usb", f"{node.path} is closed to you", "sudo adduser $USER input, and log in again")
    return ok("usb", f"{', '.join(node.name for node in found)}: all {len(wanted)} buttons are there")


def check_i2c(config: Config, computer: Computer) -> Findings:
    for number in sorted({bus for bus, _ in config.i2c().values()}):
        try:
            bus = computer.open_bus(number)
        except PermissionError:
            yield fail(
                "i2c", f"/dev/i2c-{number} is closed to you", "sudo adduser $USER i2c, and log in again"
            )
        except OSError as error:
            turn_on = (
                "sudo raspi-config nonint do_i2c 0" if number == 1 else f"add its overlay to {BOOT_CONFIG}"
            )
            yield fail("i2c", f"/dev/i2c-{number}: {error.strerror}", f"{turn_on}, and reboot")
        else:
            with closing(bus):
                yield from _check_bus(config, bus, number)


def _check_bus(config: Config, bus: Bus, number: int) -> Findings:
    names = {address: name for name, (on, address) in config.i2c().items() if on == number}
    probes = {address: probe_of(config.parts[name]) for address, name in names.items()}
    wires = "SDA and SCL"
    if number in I2C_PINS:
        wires = "SDA on {} and SCL on {}".format(*map(place, I2C_PINS[number]))
    try:
        replies = {a: answers(bus, a, probes.get(a)) for a in ADDRESSES}
    except TimeoutError:
        replies = dict.fromkeys(ADDRESSES)
    # A sound bus has empty addresses. With SCL low every one fails, and with SDA low each seems to answer.
    if False not in replies.values():
        cure = (
            f"look for a short on {wires}, and check that both sides of the level shifter have power: "
            "a board that is switched off holds the bus down too"
        )
        yield fail("i2c", f"bus {number} is held low", cure)
        return
    found = [address for address, reply in replies.items() if reply]
    listed = ", ".join(f"{address:#04x}" for address in found) or "nothing"
    yield ok("i2c", f"bus {number}: {listed} answered")

    for address, name in names.items():
        strays = [a for a in probes[address].addresses if a in found and a not in names]
        if identify := probes[address].identify:
            yield identify(bus, address)
        elif address in found:
            yield ok(name, f"answers at {address:#04x}")
        elif strays:
            text = f"no answer at {address:#04x}, but one at {strays[0]:#04x}"
            yield fail(name, text, f"set {name}.address = {strays[0]:#04x}", f"{name}.address")
        else:
            cure = f"check {_supply(config.parts[name])}its ground, {wires}; or set {name} = false"
            yield fail(name, f"no answer at {address:#04x}", cure, name)


def _supply(part: Part) -> str:
    """Such as "its 5V, its level shifter, "."""
    needs = []
    for *between, chip in filter(None, (circuit.components for circuit in circuits_of(part))):
        needs += [leg.to for leg in chip.legs if leg.to in ("3V3", "5V")]
        needs += [component.name.lower() for component in between]
    return "".join(f"its {need}, " for need in needs)
