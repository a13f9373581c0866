"""Settings that are themselves tables of keys."""

from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

from arcade.api.settings import Configurable, Setting, read_given, settings_of
from arcade.names import Problems

S = TypeVar("S", bound=Configurable)
OFF = "switched_off"  # in the table of a part or a game, it leaves that out and keeps its keys


class Table(Setting[S]):
    """A `[table]` of keys."""

    def __init__(self, section: type[S], *, label: str = "", help: str = "") -> None:
        super().__init__(section(), label=label, help=help)
        self.section = section

    def read(self, raw: Any, where: str) -> S:
        return read_section(self.section, raw, where)

    def write(self, value: S) -> Any:
        return as_table(value)


class OptionalTable(Setting[S | None], Generic[S]):
    """A table that `false` leaves out. `is_on` is for a config that does not mention it."""

    def __init__(self, section: type[S], *, label: str = "", help: str = "", is_on: bool = True) -> None:
        super().__init__(section() if is_on else None, label=label, help=help)
        self.section = section

    def read(self, raw: Any, where: str) -> S | None:
        return None if raw is False else read_section(self.section, {} if raw is True else raw, where)

    def write(self, value: S | None) -> Any:
        return value is not None and as_table(value)


class Offering(Setting[str]):
    """A setting whose choices depend on what is plugged in, or on what lies beside the config."""

    @abstractmethod
    def offered(self, beside: Path) -> dict[str, str]:
        """The values that the settings page offers, each with its words."""


def read_section(section: type[S], raw: Any, where: str = "") -> S:
    """Reads every key, even after one that is wrong."""
    problems = Problems()
    return problems.settle(section(read_given(section, raw, where, problems)))


def as_table(section: Configurable) -> dict[str, Any]:
    return {name: key.write(getattr(section, name)) for name, key in settings_of(type(section)).items()}


def false_unless_given(keys: Iterable[str], table: dict[str, Any]) -> dict[str, Any]:
    return {key: False for key in keys if key not in lowered(table)} | table


def lowered(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}
