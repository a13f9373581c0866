"""What `[servos]` and `[coils]` have in common: a table of things that move, under the builder's names."""

from collections.abc import Collection
from typing import Any, Self

from arcade.api.settings import read_table, settings_of
from arcade.config.kinds import Part
from arcade.config.tables import as_table, lowered, read_section
from arcade.names import Problems, UserError, is_name

MOST = 28


class Movers(Part):
    """Any key but its own settings names a mover: a pin, a table of `entry`'s keys, or false."""

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        table, problems = read_table(raw, None, where), Problems()
        own = {key: table.pop(key) for key in settings_of(cls) if key in table}
        part = read_section(cls, own, where)
        if len(table) > MOST:
            raise UserError(f"{where} has {len(table)} names, and the limit is {MOST}", "remove some")
        part.entries = entries = {}
        for name, entry in table.items():
            with problems.gathering(key=(key := f"{where}.{name:.60}")):
                if not is_name(name):
                    raise UserError(
                        f"{key}: a name is up to 32 lower-case letters, digits and _", "rename it"
                    )
                if entry is not False:
                    entries[name] = part.read_entry(entry if isinstance(entry, dict) else {"pin": entry}, key)
        return problems.settle(part)

    def read_entry(self, table: dict[str, Any], where: str) -> Any:
        """Extend it to check one key against another, or against the `entries` so far."""
        assert self.entry
        if "pin" not in lowered(table):
            raise UserError(f"{where} has no pin", "add the one that it is wired to")
        return read_section(self.entry, table, where)

    def written(self) -> dict[str, Any]:
        return super().written() | {name: as_table(entry) for name, entry in self.entries.items()}

    def offers(self) -> Collection[str]:
        return [self.name, *(f"{self.name}.{name}" for name in self.entries)]
