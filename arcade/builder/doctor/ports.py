"""The GPIO chips beyond the header, and the USB devices."""

import errno
import os
from collections.abc import Collection
from contextlib import closing
from typing import Any

from arcade.builder.computer import Computer
from arcade.builder.expanders import INEXACT, ExpanderWiring, expanders
from arcade.config.keys import Config
from arcade.config.parts import Port, ports_of
from arcade.drivers.chips import find_chip
from arcade.drivers.evdev import nodes
from arcade.kit.header import BOOT_CONFIG, part_name, place
from arcade.kit.probe import Finding, Findings, fail, note, ok
from arcade.runtime.fittings import PortDrivers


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
    port, drivers, closed = expander.port, PortDrivers(factory, computer.clock), set()

    def on_edge(at: int, name: str, is_closed: bool, ignored: bool = False) -> None:
        if is_closed:
            closed.add(name)

    try:
        with closing(drivers.open(port._replace(lamps={}), on_edge)) as driver:
            driver.update(())
            for queue in drivers.queues:
                queue.deliver()
    except OSError as error:
        yield _unreadable(expander, error)
    for name in sorted(closed.difference(resting)):
        text = (
            f"the {part_name(f'inputs.{name}')} on {expander.leg(port.inputs[name].gpio)} of {port} is closed"
        )
        yield fail(
            "expander", text, 'free it; if it is normally closed to ground, set active = "high", pull = "up"'
        )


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
