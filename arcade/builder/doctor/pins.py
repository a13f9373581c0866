"""The pin factory, who has the pins, and inputs that are stuck or restless."""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import ExitStack, closing
from typing import Any

from arcade.builder.doctor.ports import check_chips
from arcade.config.keys import Config, pins_of
from arcade.config.kinds import Part
from arcade.config.pins import FIXED_PULL_UPS, Pin
from arcade.drivers.buttons import StampedButton
from arcade.drivers.factory import factory_name, kernel_stamps
from arcade.kit.circuit import circuits_of
from arcade.kit.header import BOOT_CONFIG, is_normally_closed, is_slim_spi, part_name, place
from arcade.kit.probe import Finding, Findings, fail, note, ok
from arcade.names import UserError
from arcade.runtime.computer import SPI, Claim, Computer, claims

WATCH_SECONDS = 0.5


def check_pins(config: Config, computer: Computer, running: bool, resting: Collection[str]) -> Findings:
    """`resting` are the inputs that a ball may be lying on."""
    claimed = claims(computer)
    yield from _clashes(config, claimed, running)
    if running:
        yield _stamps(factory_name(config.gpio.factory))
        yield note("inputs", "not checked, since the arcade has them", "service mode shows each one live")
        yield from check_chips(config, computer, None, resting)
        return
    try:
        factory = computer.open_pins(config.gpio.factory).factory
    except UserError as error:
        yield from (Finding("FAIL", "pin factory", problem) for problem in error.problems)
        return
    with closing(factory):
        yield _stamps(factory_name(config.gpio.factory))
        yield from _inputs(config, computer, factory, claimed, resting)
        yield from check_chips(config, computer, factory, resting)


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
    own = {f"{name}.{key}" for name, part in config.parts.items() for key in _kernels(part)}
    for key, pin in pins.items():
        if (claim := claimed.get(pin.gpio)) and not (running and claim.program) and key not in own:
            lost[claim].append(f"GPIO{pin.gpio} ({key})")
    lines = (line for part in config.parts.values() for circuit in circuits_of(part) for line in circuit.boot)
    if SPI in lost and (slim := next(filter(is_slim_spi, lines), None)):
        cure = f"put {slim} in {BOOT_CONFIG}, and reboot"  # since SPI must stay on
        lost[SPI._replace(cure=cure)] = lost.pop(SPI)
    for claim, names in lost.items():
        yield fail("pins", f"{claim.holder} has {', '.join(names)}", f"{claim.cure}; or use other pins")
    if running:
        yield note("pins", "the arcade is running, and holds them", "to check them, stop it and ask again")
    elif not lost:
        yield ok("pins", f"all {len(pins)} are free")


def _kernels(part: Part) -> list[str]:
    """The pins that the kernel has on the part's behalf."""
    return [key for key, pin in part.pins().items() if pin.gpio in part.bus_pins() or key in part.kernel_pins]


def _inputs(
    config: Config, computer: Computer, factory: Any, claimed: dict[int, Claim], resting: Collection[str]
) -> Findings:
    pins = {name: pin for name, pin in pins_of(config.inputs).items() if pin.gpio not in claimed}
    edges: list[str] = []
    switches, faults = {}, []
    with ExitStack() as stack:
        for name, pin in pins.items():
            try:
                switch = StampedButton(
                    name, pin, factory, computer.clock, lambda at, name, closed: edges.append(name)
                )
                switches[name] = stack.enter_context(switch)
            except Exception as error:  # each pin factory has errors of its own
                text = f"{place(pin.gpio)} cannot be claimed for inputs.{name} ({error})"
                faults.append(fail("inputs", text, "stop whatever else uses the pins, or use another pin"))
        computer.sleep(WATCH_SECONDS / 5)  # a new pull resistor makes an edge of its own
        edges.clear()
        computer.sleep(WATCH_SECONDS)
        closed = {name for name, switch in switches.items() if switch.is_closed()}
        moves = Counter(edges[:])
        held = _held_open({name: pins[name] for name in switches.keys() - closed}, switches, computer)

    for name, pin in pins.items():
        key = f"inputs.{name}"
        what = f"the {part_name(key)} on {place(pin.gpio)}"
        if moves[name]:
            pull = "down" if pin.pull == "down" else "up"
            cure = f"if nobody touched it, fit a 10k pull-{pull} and keep its lead away from mains wiring"
            faults.append(
                fail("inputs", f"{what} is restless: {moves[name]} edges in half a second", cure, key)
            )
        elif name in closed and name not in resting:
            faults.append(_stuck(key, what, pin))
        elif name in held:
            faults.append(_pulled_the_same_way(key, what, pin))
    if pins:
        yield from faults or [ok("inputs", f"{len(pins)} are open and quiet")]


def _held_open(pins: dict[str, Pin], switches: dict[str, StampedButton], computer: Computer) -> list[str]:
    """Those that stay open with their pull turned round, as something is holding them there."""
    turned = [name for name, pin in pins.items() if not pin.own_pull and pin.gpio not in FIXED_PULL_UPS]
    for name in turned:
        switches[name].pin.pull = "up" if pins[name].active_high else "down"
    computer.sleep(WATCH_SECONDS / 5)
    return [name for name in turned if not switches[name].is_closed()]


def _stuck(key: str, what: str, pin: Pin) -> Finding:
    if is_normally_closed(pin):
        cure = "it is set up as normally closed: take the ball off it, and look for a loose wire"
        return fail("inputs", f"{what} is open, which counts as pressed", cure, key)
    rail, other = ("3V3", "low") if pin.active_high else ("ground", "high")
    cure = (
        f"free it, and look for a short to {rail}; "
        f'if it is normally closed, set active = "{other}", pull = "{pin.pull}"'
    )
    return fail("inputs", f"{what} is stuck closed", cure, key)


def _pulled_the_same_way(key: str, what: str, pin: Pin) -> Finding:
    if pin.active_high:
        cure = 'set pull = "up", which suits a normally closed contact, and a sensor too'
        return fail(
            "inputs", f"{what} rests at ground and is pulled down, so a contact can never move it", cure, key
        )
    cure = 'that suits a sensor or a resistor; a contact that is normally closed to 3V3 needs pull = "down"'
    return note("inputs", f"{what} is held high by something other than the Pi", cure, key)
