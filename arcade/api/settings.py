"""Checked values with defaults: the keys of the config file, and the options of a game."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Generic, Self, TypeVar, overload

from arcade.names import UserError

T = TypeVar("T")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


class Setting(Generic[T]):
    """A value that the config can change. Read it as an attribute of the game or section that declares it.

    With `scoring`, scores made with another value go into a table of their own.
    """

    def __init__(
        self,
        default: T,
        *,
        choices: Iterable[T] = (),
        low: float = 0,
        high: float = 1_000_000,
        scoring: bool = False,
    ) -> None:
        self.default = default
        self.choices = tuple(choices)
        self.low = low
        self.high = high
        self.scoring = scoring

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: "Configurable", owner: type) -> T: ...
    def __get__(self, instance: "Configurable | None", owner: type) -> Any:
        return self if instance is None else instance._values.get(self.name, self.default)

    def read(self, raw: Any, where: str) -> T:
        """Turns what a file holds into the value, or says what should be there."""
        kind = type(self.default)
        if self.choices:
            for choice in self.choices:
                if _spelling(choice) == _spelling(raw):
                    return choice
            wanted = "one of " + ", ".join(map(_spelling, self.choices))
        elif kind in (int, float):
            if type(raw) in (int, kind) and self.low <= raw <= self.high:
                return kind(raw)  # type: ignore[call-arg]
            wanted = f"{_KINDS[kind]} from {self.low} to {self.high}"
        elif type(raw) is kind:
            return raw
        else:
            wanted = _KINDS[kind]
        raise UserError(f"{where} must be {wanted}, not {raw!r:.60}")

    def write(self, value: T) -> Any:
        """The value as a file holds it."""
        return value


class Option(Setting[T]):
    """A setting that players can also choose on the cabinet, with yellow.

    With `high`, the config may also give any number from the least choice up to that. With
    `only={"players": [3, 4]}`, it is offered only while those other options have one of those values.
    """

    def __init__(
        self,
        default: T,
        choices: Iterable[T],
        *,
        high: float | None = None,
        scoring: bool = False,
        only: Mapping[str, Collection[Any]] | None = None,
    ) -> None:
        self.offered: tuple[Any, ...] = tuple(choices)
        self.only = dict(only or {})
        if default not in self.offered:
            raise ValueError(f"an option's default, {default!r}, must be one of its choices")
        if high is None:
            super().__init__(default, choices=self.offered, scoring=scoring)
        else:
            super().__init__(default, low=min(self.offered), high=high, scoring=scoring)


class Configurable:
    """Something whose class declares Settings."""

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self._values = dict(values or {})


def settings_of(owner: type) -> dict[str, Setting[Any]]:
    """The settings that a class declares or inherits, in the order that they were written."""
    members = {name: member for base in reversed(owner.__mro__) for name, member in vars(base).items()}
    return {name: member for name, member in members.items() if isinstance(member, Setting)}


def read_settings(owner: type, raw: Any, where: str = "") -> dict[str, Any]:
    """Every setting's value: checked if the table `raw` has it, and the default if not."""
    settings = settings_of(owner)
    given = read_table(raw, settings, where)
    return {
        name: setting.read(given[name], _join(where, name)) if name in given else setting.default
        for name, setting in settings.items()
    }


def read_table(raw: Any, known: Collection[str], where: str = "") -> dict[str, Any]:
    """The table with its keys spelt as in `known`, whatever their case."""
    if not isinstance(raw, dict):
        raise UserError(f"{where} must be a table of keys")  # the value may hold a password
    table = {}
    for key, value in raw.items():
        name = read_name(key, known, f"{_join(where, key):.80} is not a key")
        if name in table:
            raise UserError(f"{_join(where, name)} is given twice, in different letter case: keep one")
        table[name] = value
    return table


def read_name(raw: Any, known: Collection[str], complaint: str) -> str:
    """The name in `known` that `raw` spells, in any case. If there is none, the error suggests one."""
    spelt = str(raw).lower()
    for name in known:
        if name.lower() == spelt:
            return name
    from difflib import get_close_matches

    if near := get_close_matches(spelt[:80], known, n=1):
        raise UserError(f"{complaint}: did you mean {near[0]}?")
    raise UserError(f"{complaint}: use one of {', '.join(known)}" if known else f"{complaint}: remove it")


def _join(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name


def _spelling(value: object) -> str:
    return str(value).lower()
