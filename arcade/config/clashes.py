"""Parts of a config that cannot all be wired as it says."""

from collections.abc import Iterator
from typing import Any

from arcade.config.keys import Config
from arcade.config.parts import Key
from arcade.config.pins import FIXED_PULL_UPS, I2C_PINS, Pin
from arcade.config.pixel_runs import misplaced_runs
from arcade.config.roles import wrong_roles
from arcade.names import Problem

OUTPUT_ONLY = ("pcf8574", "pcf8574a", "pcf8575")  # the Pi's overlay gives these no interrupt
SPARE_FIRST = (*range(16, 28), *range(4, 16))  # the serial console may have 14 and 15
LINES = {"mcp23008": 8, "mcp23017": 16, "pcf8574": 8, "pcf8574a": 8, "pcf8575": 16}


def sources(config: Config) -> dict[str, Pin | Key]:
    """What every part is wired to, on the header or beyond it, by its key."""
    inputs = {f"inputs.{name}": part.source for name, part in config.inputs.items()}
    lamps = {f"lamps.{name}": pin for name, pin in config.lamps.items() if isinstance(pin, Pin)}
    return inputs | lamps | config.pins()


def clashes(config: Config, typed: dict[str, Any]) -> Iterator[Problem]:
    """`typed` is the file's own table, which tells a pin that was chosen from one that is a default."""
    yield from _shared_pins(config, typed)
    yield from _shared_addresses(config)
    yield from _shared_spi(config)
    yield from misplaced_runs(config.pixel_runs(), config.pixel_count())
    yield from wrong_roles(config.menu.given_roles(), config.inputs)
    for name in sorted(config.inputs.keys() & config.parts.keys()):  # a game's `needs` could mean either
        key = f"inputs.{name}"
        yield Problem(f"{key}: {name} is the name of another part of the cabinet", "rename it", key=key)
    movers: dict[str, str] = {}
    for name, key in (
        (name, f"{part.name}.{name}") for part in config.parts.values() for name in part.entries
    ):
        if movers.setdefault(name, key) != key:  # nor could `fire` tell these apart
            yield Problem(f"{key} has the same name as {movers[name]}", "rename one of them", key=key)
    for key, pin in sources(config).items():
        if isinstance(pin, Pin) and (fault := _unfit(pin, key.startswith("inputs."))):
            yield Problem(f"{key}: {fault[0]}", fault[1], key=key)


def _shared_pins(config: Config, typed: dict[str, Any]) -> Iterator[Problem]:
    users = {
        f"GPIO{gpio}": (f"the {bus} bus of {name}", name)
        for name, part in sorted(config.parts.items())
        for gpio, bus in part.bus_pins().items()
    }
    for key, pin in sources(config).items():
        if isinstance(pin, Pin) and pin.chip and pin.chip.label in LINES:
            users = {f"GPIO{gpio}": ("the I2C bus of the expander", key) for gpio in I2C_PINS[1]} | users
    taken = {*users, *map(str, sources(config).values())}
    free = (gpio for gpio in SPARE_FIRST if f"GPIO{gpio}" not in taken)
    for key, source in sources(config).items():
        place = str(source)
        user, other = users.setdefault(place, (key, key))
        if other in (key, key.partition(".")[0]):  # a part may name a pin of its own bus
            continue
        cure = "move one of them, or set it to false"
        if defaults := [name for name in (other, key) if not _is_typed(name, typed)]:
            whole = defaults[0].partition(".")[0]  # a part cannot do without one of its pins
            unwanted = whole if whole in config.parts else defaults[0]
            cure = f"{unwanted} is a default, so begin the file with {unwanted} = false, or defaults = false"
        if user != other and (gpio := next(free, None)):  # a bus cannot move
            move = f"move {key} to a free pin, such as {gpio}"
            cure = f"{cure}; or {move}" if defaults else move
        chosen, rival = (key, other) if _is_typed(key, typed) else (other, key)
        yield Problem(f"{place} is used twice, by {user} and by {key}", cure, key=chosen, rival=rival)


def _is_typed(key: str, typed: dict[str, Any]) -> bool:
    table, _, name = key.partition(".")
    if table in ("inputs", "lamps") and isinstance(typed.get(table), dict):
        return name in map(str.lower, typed[table])
    return table in typed


def _shared_spi(config: Config) -> Iterator[Problem]:
    """Pixels have no pin that selects them, so they would take another part's data for their own."""
    strip = {pin for part in config.parts.values() if part.pixel_count() for pin in part.bus_pins().items()}
    for name, part in config.parts.items():
        if not part.pixel_count() and strip & part.bus_pins().items():
            words = f"{name} is on the SPI bus that the pixels need to themselves"
            yield Problem(words, f"set {name}.bus = 1", key=f"{name}.bus")


def _shared_addresses(config: Config) -> Iterator[Problem]:
    own = {
        name: place
        for name, place in config.i2c().items()
        if place != config.i2c().get(config.parts[name].shares_chip_with)
    }
    places = {f"{name}.address": place for name, place in sorted(own.items())}
    chips = {pin.chip: None for pin in sources(config).values() if isinstance(pin, Pin) and pin.chip}
    users: dict[tuple[int, int], str] = {}
    for chip in chips:
        if chip.address is not None and chip.label in LINES:
            places[f"the address of the {chip.label}"] = 1, chip.address
        elif chip.address is None and [other.label for other in chips].count(chip.label) > 1:
            yield Problem(
                f"some lines of {chip.label} have an address and some have none", "give each of them one"
            )
    for key, place in places.items():
        if users.setdefault(place, key) != key:
            words = f"{key} and {users[place]} are both {place[1]:#04x}"
            yield Problem(
                words, "change one", key=users[place], rival=key if key.endswith(".address") else ""
            )


def _unfit(pin: Pin, is_input: bool) -> tuple[str, str] | None:
    if pin.chip and pin.gpio >= LINES.get(pin.chip.label, pin.gpio + 1):
        return f"the {pin.chip.label} has lines 0 to {LINES[pin.chip.label] - 1}, and no line {pin.gpio}", ""
    if is_input and pin.chip and pin.chip.label in OUTPUT_ONLY:
        return f"the Pi gives a {pin.chip.label} no interrupt, so it is for lamps only", "use an MCP23017"
    if is_input and not pin.chip and pin.gpio in FIXED_PULL_UPS and pin.pull == "down":
        return f"{pin} has a fixed pull-up, so it cannot be pulled down", 'move it, or give it pull = "up"'
    return None
