"""Settings that are themselves tables of keys."""

from typing import Any, Generic, TypeVar

from arcade.api.settings import Configurable, Setting, read_settings, settings_of

S = TypeVar("S", bound=Configurable)


class Table(Setting[S]):
    """A `[table]` of keys."""

    def __init__(self, section: type[S]) -> None:
        super().__init__(section())
        self.section = section

    def read(self, raw: Any, where: str) -> S:
        return self.section(read_settings(self.section, raw, where))

    def write(self, value: S) -> Any:
        return as_table(value)


class Part(Setting[S | None], Generic[S]):
    """A table for a part that `false` leaves out."""

    def __init__(self, section: type[S]) -> None:
        super().__init__(section())
        self.table = Table(section)

    def read(self, raw: Any, where: str) -> S | None:
        return None if raw is False else self.table.read({} if raw is True else raw, where)

    def write(self, value: S | None) -> Any:
        return value is not None and as_table(value)


def as_table(section: Configurable) -> dict[str, Any]:
    return {name: key.write(getattr(section, name)) for name, key in settings_of(type(section)).items()}
