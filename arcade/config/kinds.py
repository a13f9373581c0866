"""Finds the kinds of part. Each is a folder in `arcade.drivers`, which says what is in one."""

from collections.abc import Collection, Mapping
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from arcade.api.settings import Configurable, Setting, SettingGroup, settings_of
from arcade.config.pins import I2C_PINS, Pin
from arcade.config.pixel_runs import PixelRun
from arcade.config.tables import OptionalTable, as_table, read_section
from arcade.names import PARTS
from arcade.text.language import phrase

PACKAGE = "arcade.drivers"
STANDARD = ("rgb", "digits", "oled", "arduino", "audio")  # fitted unless the config says otherwise
UNWIRED = ("audio",)  # of those, what `defaults = false` leaves fitted
_imported: dict[str, type["Part"]] = {}


class Part(Configurable):
    """A subclass is a kind of part, with the keys of its table. An instance is one that is fitted."""

    name: ClassVar[str]  # of its folder and its table
    label: ClassVar[str]
    role: ClassVar[Literal["output", "screen", "sound"]] = "output"
    shows_pictures: ClassVar[bool] = False
    spare_pins: ClassVar[tuple[str, ...]] = ()  # keys that `defaults = false` leaves out unless given
    kernel_pins: ClassVar[tuple[str, ...]] = ()  # keys of pins that a driver of the kernel's holds for it
    shares_chip_with: ClassVar[str] = ""  # another part, which may have the same I2C address
    entry: ClassVar[type[Configurable] | None] = None  # the keys of each name in a table of `movers.Movers`
    entries: Mapping[str, Any] = {}  # and their values, by name

    def __init_subclass__(cls) -> None:
        cls.name = cls.__module__.rpartition(".")[2]
        _imported[cls.name] = cls

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        """The part that a table describes. Extend it to check one key against another."""
        return read_section(cls, raw, where)

    def written(self) -> dict[str, Any]:
        """Its table as a file holds it."""
        return as_table(self)

    @classmethod
    def module(cls, name: str) -> Any:
        """One of the modules in its folder, such as "wiring", or None if it has no such thing."""
        path = f"{PACKAGE}.{cls.name}.{name}"
        return import_module(path) if find_spec(path) else None

    @classmethod
    def home(cls) -> Path:
        """Its folder."""
        return Path(import_module(f"{PACKAGE}.{cls.name}").__path__[0])

    def pins(self) -> dict[str, Pin]:
        """The pins of the header that it has to itself, by their keys."""
        values = {key: getattr(self, key) for key in settings_of(type(self))}
        return {key: pin for key, pin in values.items() if isinstance(pin, Pin)}

    def i2c(self) -> tuple[int, int] | None:
        """Its bus and its address, if it is on I2C."""
        return None

    def bus_pins(self) -> dict[int, str]:
        """The GPIOs that its bus takes, each with the name of the bus. Other parts may share the bus."""
        place = self.i2c()
        return dict.fromkeys(I2C_PINS.get(place[0], ()), "I2C") if place else {}

    def pixel_count(self) -> int:
        """How many pixels it has, for the lamps and the games."""
        return 0

    def pixel_run(self) -> PixelRun | None:
        """The pixels that stand in for it, if it is not on pins of its own."""
        return None

    def is_small(self) -> bool:
        """Whether it is a screen that takes several pages to show a full frame."""
        return False

    def offers(self) -> Collection[str]:
        """What it gives a game, in the words of `needs`."""
        return [self.name, *["screen"] * (self.role == "screen"), *["picture"] * self.shows_pictures]


class OnI2c(Part):
    bus = Setting(
        1, high=255, label=phrase("I2C bus"), help=phrase("Bus 1 is on pins 3 and 5 of the header.")
    )
    address: Setting[int]

    def i2c(self) -> tuple[int, int]:
        return self.bus, self.address


class PartTable(OptionalTable[Part]):
    """A part's table in the config. It imports the part only once it has to know more than the name."""

    help = ""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def section(self) -> type[Part]:  # type: ignore[override]
        return kind_of(self.name)

    @cached_property
    def label(self) -> str:  # type: ignore[override]
        return self.section.label

    @cached_property
    def default(self) -> Part | None:  # type: ignore[override]
        return self.section() if self.name in STANDARD else None

    def read(self, raw: Any, where: str) -> Part | None:
        return None if raw is False else self.section.read({} if raw is True else raw, where)

    def write(self, value: Part | None) -> Any:
        return value is not None and value.written()


class PartTables(SettingGroup):
    """A table for every kind of part."""

    def settings(self) -> Mapping[str, PartTable]:
        return _tables_in(tuple(import_module(PACKAGE).__path__))

    def values(self, given: Mapping[str, Any]) -> dict[str, Part | None]:
        """A default is looked at only where it is needed, since that imports its part."""
        tables = self.settings().items()
        return {name: given[name] if name in given else table.default for name, table in tables}  # noqa: SIM401


def part_names() -> list[str]:
    """Every kind of part, the standard ones first. It imports none."""
    return list(PartTables().settings())


def is_part(need: str) -> bool:
    """Whether one of a game's `needs` names a part, and not an input."""
    return need in PARTS or need in part_names()


def kind_of(name: str) -> type[Part]:
    import_module(f"{PACKAGE}.{name}")
    return _imported[name]


def kinds() -> dict[str, type[Part]]:
    """Every kind of part, by name. It imports them all, so it is for the tools that offer a choice."""
    return {name: kind_of(name) for name in part_names()}


@cache
def _tables_in(paths: tuple[str, ...]) -> dict[str, PartTable]:
    found = {driver.parent.name for path in paths for driver in Path(path).glob("*/driver.py")}
    return {name: PartTable(name) for name in (*STANDARD, *sorted(found - {*STANDARD}))}
