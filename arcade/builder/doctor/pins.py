"""The pin factory, who has the pins, and inputs that are stuck or restless."""

import os
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from typing import Any

from arcade.builder.computer import Claim, Computer, claims
from arcade.builder.doctor.finding import Finding, Findings, fail, note, ok
from arcade.builder.header import part_name, place
from arcade.config.keys import Config, pins_of
from arcade.drivers.buttons import Switch
from arcade.drivers.factory import kernel_stamps
from arcade.names import UserError

WATCH_SECONDS = 0.5


def factory_name(config: Config) -> str:
    return (os.environ.get("GPIOZERO_PIN_FACTORY") or config.gpio.factory).lower()


def check_pins(config: Config, computer: Computer, running: bool) -> Findings:
    claimed = claims(computer)
    yield from _clashes(config, claimed, running)
    if running:
        yield _stamps(factory_name(config))
        yield note("inputs", "not checked, since the arcade has them", "service mode shows each one live")
        return
    try:
        factory = computer.open_pins(config.gpio.factory).factory
    except UserError as error:
        text, _, cure = str(error).rpartition("): ")
        yield fail("pin factory", f"{text})" if text else "it did not start", cure)
        return
    with closing(factory):
        yield _stamps(factory_name(config))
        yield from _inputs(config, computer, factory, claimed)


def _stamps(name: str) -> Finding:
    if kernel_stamps(name):
        return ok("pin factory", f"{name}, with edges stamped by the kernel")
    if name == "mock":
        return note("pin factory", "mock, with edges stamped by Python: no real pin is checked")
    return note(
        "pin factory",
        f"{name}, whose stamps are not the kernel's, so reaction times are less exact",
        "on a current system, leave gpio.factory and GPIOZERO_PIN_FACTORY unset",
    )


def _clashes(config: Config, claimed: dict[int, Claim], running: bool) -> Findings:
    pins = config.pins()
    lost: dict[Claim, list[str]] = defaultdict(list)
    for key, pin in pins.items():
        if (claim := claimed.get(pin.gpio)) and not (running and claim.program):
            lost[claim].append(f"GPIO{pin.gpio} ({key})")
    for claim, names in lost.items():
        yield fail("pins", f"{claim.holder} has {', '.join(names)}", f"{claim.cure}; or use other pins")
    if running:
        yield note("pins", "the arcade is running, and holds them", "to check them, stop it and ask again")
    elif not lost:
        yield ok("pins", f"all {len(pins)} are free")


def _inputs(config: Config, computer: Computer, factory: Any, claimed: dict[int, Claim]) -> Findings:
    pins = {name: pin for name, pin in pins_of(config.inputs).items() if pin.gpio not in claimed}
    edges: list[str] = []
    switches, faults = {}, []
    with ExitStack() as stack:
        for name, pin in pins.items():
            try:
                switch = Switch(
                    name, pin, factory, computer.clock, lambda at, name, closed: edges.append(name)
                )
                switches[name] = stack.enter_context(switch)
            except Exception as error:  # each pin factory has errors of its own
                text = f"{place(pin.gpio)} cannot be claimed for inputs.{name} ({error})"
                faults.append(fail("inputs", text, "stop whatever else uses the pins, or use another pin"))
        computer.sleep(WATCH_SECONDS / 5)  # a new pull resistor makes an edge of its own
        edges.clear()
        computer.sleep(WATCH_SECONDS)
        closed = {name for name, switch in switches.items() if switch.is_active}
        moves = Counter(edges[:])

    for name, pin in pins.items():
        what = f"the {part_name(f'inputs.{name}')} on {place(pin.gpio)}"
        pull, rail, other = ("down", "3V3", "low") if pin.active_high else ("up", "ground", "high")
        if moves[name]:
            cure = f"if nobody touched it, fit a 10k pull-{pull} and keep its lead away from mains wiring"
            faults.append(fail("inputs", f"{what} is restless: {moves[name]} edges in half a second", cure))
        elif name in closed:
            cure = (
                f"free it, use its NO terminal, and look for a short to {rail}; "
                f'if it rests at this level, set active = "{other}"'
            )
            faults.append(fail("inputs", f"{what} is stuck closed", cure))
    yield from faults or [ok("inputs", f"{len(pins)} are open and quiet")]
