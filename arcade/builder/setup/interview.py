"""The set-up from first question to last. Nothing is written until the last."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import tomlkit

from arcade.builder.setup.draft import LearntConfig
from arcade.builder.setup.inputs import Listener
from arcade.builder.setup.outputs import OutputFinder
from arcade.config.kinds import OnI2c, kinds
from arcade.config.parts import RELAY
from arcade.config.pins import I2C_PINS
from arcade.kit.header import is_normally_closed, part_name, place
from arcade.kit.interview import Console, Skipped, confirm
from arcade.kit.probe import probe_of
from arcade.names import UserError
from arcade.runtime.computer import GPIOS, Computer, answers, claims


def set_up(path: Path, console: Console, computer: Computer) -> None:
    draft = LearntConfig(path)
    draft.check_writable()
    try:
        with closing(computer.open_pins(draft.old.gpio.factory).factory) as factory:
            console.say(f"This learns the cabinet's wiring for {path}. A part that you skip stays as it is.")
            _learn(console, draft, computer, factory)
        agreed = _review(console, draft)
    except KeyboardInterrupt:
        console.say(f"\n{path} is unchanged.")
        raise
    except EOFError:
        console.say("")
        raise UserError(f"the answers ran out, so {path} is unchanged: run it again in a terminal") from None
    if not agreed:
        return console.say(f"{path} is unchanged.")
    if copy := draft.file.save():
        console.say(f"A copy of the old config is {copy}.")
    return console.say(f"Wrote {path}. Check it with arcade doctor, and start the arcade again.")


def _learn(console: Console, draft: LearntConfig, computer: Computer, factory: Any) -> None:
    def skippable(learn: Callable[..., None], *args: Any) -> None:
        try:
            learn(*args)
        except Skipped:
            console.say("  Left as it was.")

    console.say("\nOn the I2C bus")
    for kind in kinds().values():
        if issubclass(kind, OnI2c):
            skippable(_find_on_bus, console, draft, computer, kind)

    claimed = claims(computer)
    barred = {gpio: f"{claim.holder} has it" for gpio, claim in claimed.items()}
    barred |= {gpio: f"it is the {bus} bus" for gpio, bus in draft.bus_pins().items()}
    if relay := draft.pins.get(f"lamps.{RELAY}"):  # even a pull-up might close it
        barred[relay.gpio] = "it is the flippers' relay"
    for claim in dict.fromkeys(claim for gpio, claim in claimed.items() if gpio not in draft.bus_pins()):
        gpios = ", ".join(str(gpio) for gpio in sorted(claimed) if claimed[gpio] == claim)
        console.say(f"\nGPIO {gpios}: left alone, in use by {claim.holder}. If you need them: {claim.cure}.")

    console.say("\nButtons and switches")
    if draft.on_chips:
        console.say(f"These are on other chips, and stay as they are: {', '.join(draft.on_chips)}.")
    # Bus 0 is for a HAT's EEPROM, so its pins are read only for a builder who already uses them.
    reserved = {*I2C_PINS[0]} - {pin.gpio for pin in draft.pins.values()}
    listener = Listener(console, draft, factory, computer)
    skippable(listener.learn, [gpio for gpio in GPIOS if gpio not in barred and gpio not in reserved])
    barred |= dict.fromkeys(listener.switches, "a switch moved it")

    console.say("\nLamps and other outputs")
    console.say("Only the pins that you name are driven. Driving one that goes to a switch can destroy it.")
    console.say("Give GPIO numbers, as in 18 19, or places on the header, as in BOARD12 BOARD35.")
    outputs = OutputFinder(console, draft, factory, barred)
    skippable(outputs.lamps)
    for kind in kinds().values():
        if kind.module("questions") and kind.name not in draft.on_chips:
            skippable(outputs.part, kind)


def _find_on_bus(console: Console, draft: LearntConfig, computer: Computer, kind: type[OnI2c]) -> None:
    if not confirm(console, f"Is the {kind.label} fitted?"):
        return draft.remove(kind.name) if kind.name in draft.buses else None
    part, probe, found = getattr(draft.old, kind.name) or kind(), probe_of(kind), None
    free = [usual for usual in probe.addresses if (part.bus, usual) not in draft.old.i2c().values()]
    with suppress(OSError), closing(computer.open_bus(part.bus)) as bus:
        found = next((address for address in (part.address, *free) if answers(bus, address, probe)), None)
    if found:
        console.say(f"  It answers at {found:#04x}.")
    else:
        console.say("  It does not answer, but goes in the config. arcade doctor will say why.")
    draft.set(f"{kind.name}.address", tomlkit.value(f"{found or part.address:#04x}"))  # as on the module
    draft.buses[kind.name] = part.bus_pins()
    return None


def _review(console: Console, draft: LearntConfig) -> bool:
    console.say("")
    for note in draft.settle():
        console.say(note)
    if not draft.file.changed:
        return False
    sections = ("inputs", "lamps", *kinds())
    for key, pin in sorted(draft.pins.items(), key=lambda item: sections.index(item[0].split(".")[0])):
        kind = "active high" if pin.active_high else "active low"
        if key.startswith("inputs.") and is_normally_closed(pin):
            kind = "normally closed"
        how = "learnt" if key in draft.learnt else "as it was"
        console.say(f"  {part_name(key):20} {place(pin.gpio):17}{kind:17}{how}")
    for key, button in draft.keys.items():
        console.say(f"  {part_name(key):20} {button}")
    with suppress(Skipped):
        return confirm(console, f"Write {draft.path}?")
    return False
