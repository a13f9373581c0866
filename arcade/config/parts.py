"""The cabinet's switches and lamps under their names."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from arcade.api.settings import Configurable, Setting, read_table, settings_of
from arcade.config.kinds import STANDARD, UNWIRED, kind_of, part_names
from arcade.config.pins import HEADERS, Chip, I2cAddress, Pin, read_gpio
from arcade.config.pixel_runs import LampColour, PixelCount, PixelRun
from arcade.config.tables import false_unless_given
from arcade.names import COLOURS, INPUTS, MAX_PIXELS, PARTS, Problems, UserError, is_name
from arcade.text.language import phrase

RELAY = "flippers"  # the lamp that powers a table's coils, which no test may switch on
MOST = 128  # inputs, and as many lamps
DEFAULT_INPUTS = dict(zip(INPUTS, (5, 6, 7, 8, 12, 13, 16, 23, 24, 25, 26, None), strict=True))
DEFAULT_LAMPS = dict(zip(COLOURS, (18, 19, 20, 21), strict=True))
_TIMING = ("noise_ms", "release_ms", "ignore_ms")
LEVELS = {"low": phrase("Low (0 V)"), "high": phrase("High (3.3 V)")}
P = TypeVar("P")


class Key(NamedTuple):
    """A button of a USB encoder, gamepad or keyboard."""

    name: str  # the kernel's, such as BTN_TRIGGER; or an axis and its direction, such as ABS_X-
    device: str = ""  # a part of the name or the port of the one device that it is read from

    def __str__(self) -> str:
        return f"{self.name} of {self.device}" if self.device else self.name


class Port(NamedTuple):
    """A chip other than the header, or the USB devices of one `device`, with all that is wired to it."""

    chip: Chip | None
    device: str
    inputs: dict[str, Any]  # Pins on a chip, and Keys on USB
    lamps: dict[str, Pin]
    is_spare: bool = False  # its inputs have switches of their own, so it is no fault if it is missing

    def __str__(self) -> str:
        return "keyboard" if self.is_spare else str(self.chip or f"usb {self.device}".strip())


class InputWiring(NamedTuple):
    source: Pin | Key
    timing: Mapping[str, float] = {}  # noise_ms, release_ms and ignore_ms, where they are given


class KeyName(Setting[str]):
    """One of the names in `key_codes`, which is imported only by a config that has a key."""


class LineKeys(Configurable):
    """What may stand in the braces of anything that is on a pin."""

    pin = Setting(0, high=511, label=phrase("Line of the chip"))
    chip = Setting("", label=phrase("Chip"), help=phrase("Such as mcp23017."))
    address = I2cAddress(0x20)
    active = Setting("high", choices=("low", "high"), label=phrase("Lit when the pin is"), words=LEVELS)


class LampKeys(LineKeys):
    """What may stand in the braces of a lamp."""

    pixel = Setting(
        0, high=MAX_PIXELS - 1, label=phrase("First pixel"), help=phrase("The pixel nearest the Pi is 0.")
    )
    count = PixelCount(1)
    colour = LampColour(
        "",
        label=phrase("Colour"),
        help=phrase(
            "A CSS name such as orange, or #rrggbb. As usual, a lamp has its player's colour or white."
        ),
    )


class InputKeys(LineKeys):
    """What may stand in the braces of an input."""

    active = Setting(
        "low",
        choices=("low", "high"),
        label=phrase("Pressed when the pin is"),
        words=LEVELS,
        help=phrase("A switch to ground is low when it is pressed."),
    )
    pull = Setting(
        "up",
        choices=("up", "down", "none"),
        label=phrase("Pull resistor"),
        words={"up": phrase("Pull up"), "down": phrase("Pull down"), "none": phrase("No resistor")},
    )
    key = KeyName("", label=phrase("Key or button"))
    device = Setting(
        "",
        label=phrase("Only from this device"),
        help=phrase("A part of its name. Leave it empty for any device."),
    )
    noise_ms = Setting(
        0.2,
        low=0.01,
        high=5,
        label=phrase("Shortest press"),
        unit=phrase("{n} ms"),
        help=phrase("A shorter press is taken for electrical noise."),
    )
    release_ms = Setting(
        10.0,
        low=1,
        high=200,
        label=phrase("Shortest gap between presses"),
        unit=phrase("{n} ms"),
        help=phrase("Raise it if one press counts twice."),
    )
    ignore_ms = Setting(
        0.0,
        high=60_000,
        label=phrase("Rest after a press"),
        unit=phrase("{n} ms"),
        help=phrase("Further presses are ignored for this long."),
    )


class Named(Setting[dict[str, P]], Generic[P]):
    """A table of parts under any names. Each is a pin, a table of `section`'s keys, or false."""

    section: type[LineKeys]
    standard: Mapping[str, int | None]  # the default cabinet's, with their pins

    def __init__(self, *, label: str, help: str) -> None:
        super().__init__(self.read({}, ""), label=label, help=help)

    def read(self, raw: Any, where: str) -> dict[str, P]:
        raw = {} if raw is True else dict.fromkeys(self.standard, False) if raw is False else raw
        given = read_table(raw, None, where)
        entries = {name: False if gpio is None else gpio for name, gpio in self.standard.items()} | given
        entries = {name: entry for name, entry in entries.items() if entry is not False}
        if len(entries) > MOST:
            raise UserError(f"{where} has {len(entries)} names, and the limit is {MOST}", "remove some")
        parts, problems = {}, Problems()
        for name, entry in entries.items():
            with problems.gathering(key=f"{where}.{name}"):
                parts[name] = self._read_entry(name, entry, f"{where}.{name:.60}")
        return problems.settle(parts)

    def write(self, value: dict[str, P]) -> Any:
        return dict.fromkeys(self.standard, False) | {name: self.spell(part) for name, part in value.items()}

    @abstractmethod
    def spell(self, part: P) -> Any:
        """One part as the file holds it."""

    @abstractmethod
    def _build(self, given: dict[str, Any], where: str, default: int | None) -> P:
        """One part from its checked keys. `default` is its standard pin, if it has one."""

    def _read_entry(self, name: str, entry: Any, where: str) -> P:
        if not is_name(name):
            raise UserError(f"{where}: a name is up to 32 lower-case letters, digits and _", "rename it")
        if name in PARTS:
            raise UserError(f"{where}: {name} is the name of another part of the cabinet", "rename it")
        keys = settings_of(self.section)
        given = read_table(entry, keys, where) if isinstance(entry, dict) else {"pin": entry}
        for key, value in given.items():
            if key != "pin" or given.get("chip"):  # the header's pins have other spellings too
                given[key] = keys[key].read(value, f"{where}.{key}")
        return self._build(given, where, self.standard.get(name))

    def _pin(self, given: dict[str, Any], where: str, default: int | None) -> Pin:
        active_high = given.get("active", self.section.active.default) == "high"
        if "address" in given and not given.get("chip"):
            raise UserError(f"{where} has an address but no chip", 'add one, as in chip = "mcp23017"')
        if "pin" not in given and (default is None or given.get("chip")):
            raise UserError(f"{where} has no default pin", "add one, as in { pin = 14 }")
        if given.get("chip"):
            chip = Chip(given["chip"].strip().lower(), given.get("address"))
            if chip.label in HEADERS:
                raise UserError(f"{where}: {chip.label} is the header itself", "leave out chip")
            return Pin(given["pin"], active_high, given.get("pull"), chip)
        return Pin(read_gpio(given.get("pin", default), where), active_high, given.get("pull"))

    def _spell_pin(self, pin: Pin) -> dict[str, Any]:
        label, address = pin.chip or (None, None)
        active = "high" if pin.active_high else "low"
        table = {"chip": label, "address": address, "pin": pin.gpio}
        table |= {"active": None if active == self.section.active.default else active, "pull": pin.own_pull}
        return {key: value for key, value in table.items() if value is not None}


class NamedInputs(Named[InputWiring]):
    section, standard = InputKeys, DEFAULT_INPUTS

    def spell(self, part: InputWiring) -> Any:
        if isinstance(source := part.source, Key):
            table = {"key": source.name} | ({"device": source.device} if source.device else {})
            return table | dict(part.timing)
        return _shortest(self._spell_pin(source) | dict(part.timing))

    def _build(self, given: dict[str, Any], where: str, default: int | None) -> InputWiring:
        timing = {key: given[key] for key in _TIMING if key in given}
        if "key" not in given:
            if "device" in given:
                raise UserError(f"{where} has a device but no key", 'add one, as in key = "BTN_TRIGGER"')
            return InputWiring(self._pin(given, where, default), timing)
        from arcade.config.key_codes import read_key

        if wired := [key for key in given if key not in ("key", "device", *_TIMING)]:
            raise UserError(f"{where} is a key, so it has no {wired[0]}", "remove one of them")
        return InputWiring(Key(read_key(given["key"], f"{where}.key"), given.get("device", "")), timing)


class NamedLamps(Named[Pin | PixelRun]):
    section, standard = LampKeys, DEFAULT_LAMPS

    def spell(self, part: Pin | PixelRun) -> Any:
        if isinstance(part, Pin):
            return _shortest(self._spell_pin(part))
        table: dict[str, Any] = {"pixel": part.first} | ({"count": part.length} if part.length > 1 else {})
        return table | ({"colour": part.colour} if part.colour else {})

    def _build(self, given: dict[str, Any], where: str, default: int | None) -> Pin | PixelRun:
        if "pixel" not in given:
            if strays := [key for key in given if key in ("count", "colour")]:
                raise UserError(f"{where} has a {strays[0]} but no pixel", "add one, as in pixel = 0")
            return self._pin(given, where, default)
        if wired := [key for key in given if key in settings_of(LineKeys)]:
            raise UserError(f"{where} is on a pixel, so it has no {wired[0]}", "remove one of them")
        return PixelRun(given["pixel"], given.get("count", 1), given.get("colour", ""))


def ports_of(inputs: Mapping[str, InputWiring], lamps: Mapping[str, Pin | PixelRun]) -> list[Port]:
    ports: dict[tuple[Chip | None, str], Port] = {}

    def port_at(chip: Chip | None, device: str = "") -> Port:
        return ports.setdefault((chip, device), Port(chip, device, {}, {}))

    for name, (source, _) in inputs.items():
        if isinstance(source, Key):
            port_at(None, source.device).inputs[name] = source
        elif source.chip:
            port_at(source.chip).inputs[name] = source
    for name, pin in lamps.items():
        if isinstance(pin, Pin) and pin.chip:
            port_at(pin.chip).lamps[name] = pin
    return list(ports.values())


def without_defaults(raw: dict[str, Any]) -> dict[str, Any]:
    """What a config with `defaults = false` stands for: every pin and screen that it omits is false."""
    whole = dict.fromkeys({"inputs", "lamps", *STANDARD} - {*UNWIRED}, False) | raw
    for key, table in whole.items():
        if isinstance(table, dict):
            spare = kind_of(key).spare_pins if key in part_names() else ()
            whole[key] = false_unless_given({"inputs": INPUTS, "lamps": COLOURS}.get(key, spare), table)
    return whole


def _shortest(table: dict[str, Any]) -> Any:
    return table["pin"] if len(table) == 1 else table
