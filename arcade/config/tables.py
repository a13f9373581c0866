"""Settings that are themselves tables of keys."""

from collections.abc import Collection
from types import TracebackType
from typing import Any, Generic, TypeVar

from arcade.api.settings import Configurable, Setting, read_table, settings_of
from arcade.names import UserError

MOST_PROBLEMS = 50
S = TypeVar("S", bound=Configurable)
T = TypeVar("T")


class Mistakes(UserError):
    """Several mistakes, one to a line, with what could be read in spite of them."""

    def __init__(self, lines: list[str], rest: Any) -> None:
        super().__init__("\n".join(lines))
        self.rest = rest


class Problems:
    """Gathers the mistake of each `with` block, so that the user hears of them all at once."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if isinstance(error, UserError):
            self.lines += str(error).split("\n")
        return isinstance(error, UserError)

    def settle(self, value: T) -> T:
        """Returns the value if nothing was wrong."""
        if self.lines:
            raise Mistakes(self.lines, value)
        return value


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
    """A table that `false` leaves out."""

    def __init__(self, section: type[S], *, label: str = "", help: str = "") -> None:
        super().__init__(section(), label=label, help=help)
        self.section = section

    def read(self, raw: Any, where: str) -> S | None:
        return None if raw is False else read_section(self.section, {} if raw is True else raw, where)

    def write(self, value: S | None) -> Any:
        return value is not None and as_table(value)


Part = OptionalTable


def read_section(section: type[S], raw: Any, where: str = "") -> S:
    """Reads every key, even after one that is wrong."""
    settings, problems = settings_of(section), Problems()
    values = {}
    for name, value in known_keys(raw, settings, where, problems).items():
        with problems:
            try:
                values[name] = settings[name].read(value, f"{where}.{name}" if where else name)
            except Mistakes as mistakes:
                values[name] = mistakes.rest
                raise
    return problems.settle(section(values))


def known_keys(raw: Any, known: Collection[str], where: str, problems: Problems) -> dict[str, Any]:
    """`read_table`, with a problem for each strange key."""
    if not isinstance(raw, dict):
        return read_table(raw, known, where)
    table: dict[str, Any] = {}
    for key, value in raw.items():
        if len(problems.lines) >= MOST_PROBLEMS:  # it is some other file, and each suggestion takes time
            break
        with problems:
            read_table(table | {key: value}, known, where)
            table[key] = value
    return read_table(table, known, where)


def as_table(section: Configurable) -> dict[str, Any]:
    return {name: key.write(getattr(section, name)) for name, key in settings_of(type(section)).items()}
