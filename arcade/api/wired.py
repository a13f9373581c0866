"""Settings that name a builder's own switches, lamps and movers. Whatever they name, the game needs."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeVar, cast

from arcade.api.roles import label_of
from arcade.api.settings import Setting, fingerprint, read_table, settings_of
from arcade.names import UserError, is_name

T = TypeVar("T")
LONGEST_RULE = 24  # letters of a table's numbers that may head its high scores


class Wired(Setting[T]):
    """Its default gives its shape: one name, a list of names, or a table of names with a whole number each.

    One whose default is empty may be left empty. Otherwise it has from `least` to `most` names.
    """

    tables: ClassVar[tuple[str, ...]]  # of the config, in one of which each name must be

    def __init__(self, default: T, *, least: int = 1, most: int = 128, **keys: Any) -> None:
        super().__init__(default, most=most, **keys)
        self.least = least

    def own(self, value: Any) -> Any:
        return dict(value) if isinstance(value, dict) else super().own(value)

    def read(self, raw: Any, where: str) -> T:
        value: Any
        if isinstance(self.default, dict):
            table = read_table(raw, None, where).items()
            value = {name: self._read_one(n, int, where, f"{where}.{name:.60}") for name, n in table}
        elif isinstance(self.default, tuple):
            value = tuple(name.strip().lower() for name in cast(tuple[str], super().read(raw, where)))
        else:
            value = cast(str, super().read(raw, where)).strip().lower()
        names = self.names(value)
        if (names or self.default) and not self.least <= len(names) <= self.most:
            wanted = "a name" if isinstance(value, str) else f"{self.least} to {self.most} names"
            raise UserError(f"{where} must have {wanted}, and has {len(names) or 'none'}", key=where)
        for name in names:
            if not is_name(name):
                cure = "use up to 32 letters, digits and _"
                raise UserError(f"{where}: {name!r:.60} is not a name", cure, key=where)
            if names.count(name) > 1:
                raise UserError(f"{where} has {name} twice", "keep one", key=where)
        return cast(T, value)

    def names(self, value: Any) -> list[str]:
        return [*filter(None, [value])] if isinstance(value, str) else [*value]

    def ways(self, name: str) -> list[str]:
        """The parts that a name may stand for, in the words of `needs`."""
        return [name if table == "inputs" else f"{table}.{name}" for table in self.tables]

    def needs(self, name: str) -> list[str]:
        return [" or ".join(self.ways(name))]

    def show(self, value: Any) -> str:
        return ", ".join(map(label_of, self.names(value)))

    def rule(self, value: Any) -> str:
        """What a switch is called is no rule. How many there are is one, and so is what they are worth."""
        own = self._worth(value)
        return f"{self.name}={own}" if self.scoring and own != self._worth(self.default) else ""

    def show_rule(self, spelt: str) -> str:
        return spelt.replace(",", ", ")

    def _worth(self, value: Any) -> str:
        if not isinstance(value, dict):
            return str(len(self.names(value)))
        numbers = ",".join(map(str, sorted(value.values())))
        return numbers if len(numbers) <= LONGEST_RULE else fingerprint(numbers)


class Input(Wired[T]):
    """With `lit`, each needs a lamp of its name too. A `shared` one may repeat another setting's input.

    Black is heard only as it is let go, so it is refused unless `black` says that this does not matter.
    """

    tables = ("inputs",)

    def __init__(
        self, default: T, *, lit: bool = False, shared: bool = False, black: bool = False, **keys: Any
    ) -> None:
        super().__init__(default, **keys)
        self.lit, self.shared, self.black = lit, shared, black

    def read(self, raw: Any, where: str) -> T:
        if "black" in self.names(value := super().read(raw, where)) and not self.black:
            raise UserError(f"{where}: black is heard only as it is let go", "use another input", key=where)
        return value

    def needs(self, name: str) -> list[str]:
        return [name, f"lamps.{name}"] if self.lit else [name]


class Lamp(Wired[T]):
    tables = ("lamps",)


class Mover(Wired[T]):
    """A servo or a coil, for `host.fire`."""

    tables = ("servos", "coils")


def named_by(game: type, options: Mapping[str, Any]) -> Iterator[tuple[Wired[Any], str]]:
    """Each name in the game's settings, with the setting that has it."""
    for key, setting in settings_of(game).items():
        if isinstance(setting, Wired):
            yield from ((setting, name) for name in setting.names(options.get(key, setting.default)))


def needs_of(game: Any, options: Mapping[str, Any]) -> list[str]:
    """All that a game needs: what it says itself, and what its settings name."""
    named = (need for setting, name in named_by(game, options) for need in setting.needs(name))
    return list(dict.fromkeys([*game.parts_needed(options), *named]))
