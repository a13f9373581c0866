"""Checked values with defaults: the keys of the config file, and the options of a game."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar, cast, overload
from zlib import crc32

from arcade.names import Problems, UserError
from arcade.text.language import say

T = TypeVar("T")
MOST_PROBLEMS = 50
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


class Setting(Generic[T]):
    """A value that the config can change. Read it as an attribute of the game or section that declares it.

    With `scoring`, scores made with another value go into a table of their own. A list has up to `most`
    items, each of which is checked as a single value is. `label`, `unit` and `words` are for the screens.
    `help` is a sentence under its field on the settings page.
    """

    def __init__(
        self,
        default: T,
        *,
        choices: Iterable[Any] = (),
        low: float = 0,
        high: float = 1_000_000,
        scoring: bool = False,
        most: int = 1000,
        label: str = "",
        unit: str = "",
        words: Mapping[Any, str] | None = None,
        help: str = "",
    ) -> None:
        # Every play is handed the same value, so a list is kept as a tuple.
        self._wants_a_list = isinstance(default, list)
        self.default = cast(T, tuple(default)) if isinstance(default, list) else default
        self.choices = tuple(choices)
        self.low = low
        self.high = high
        self.scoring = scoring
        self.most = most
        self.label = label
        self.unit = unit
        self.words = dict(words or {})
        self.help = help

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: "Configurable", owner: type) -> T: ...
    def __get__(self, instance: "Configurable | None", owner: type) -> Any:
        if instance is None:
            return self
        value = instance._values.get(self.name, self.default)
        # From now on it is a plain attribute, and a list is the instance's own.
        return vars(instance).setdefault(self.name, self.own(value))

    def own(self, value: Any) -> Any:
        return list(value) if self._wants_a_list else value

    def read(self, raw: Any, where: str) -> T:
        """Turns what a file holds into the value, or says what should be there."""
        if not isinstance(self.default, tuple):
            return cast(T, self._read_one(raw, type(self.default), where, where))
        if not isinstance(raw, list | tuple) or len(raw) > self.most:
            raise UserError(f"{where} must be a list of up to {self.most} in [brackets], not {raw!r:.60}")
        kind = type(self.default[0]) if self.default else str
        items = (
            self._read_one(item, kind, where, f"item {n} of {where}") for n, item in enumerate(raw, start=1)
        )
        return cast(T, tuple(items))

    def write(self, value: T) -> Any:
        """The value as a file holds it."""
        return value

    def title(self) -> str:
        """What the screens call this setting."""
        return say(self.label) or self.name.replace("_", " ").capitalize()

    def show(self, value: Any) -> str:
        """A value as the screens put it."""
        if isinstance(value, list | tuple):
            return ", ".join(map(self.show, value))
        if value in self.words:
            return say(self.words[value])
        if isinstance(value, bool):
            return say("on") if value else say("off")
        if "{n}" in self.unit:
            return say(self.unit, n=value)
        return f"{value} {say(self.unit)}".rstrip()

    def rule(self, value: Any) -> str:
        """What a value adds to the name of a score table: nothing, if it scores as the default does."""
        if not self.scoring or value == self.default:
            return ""
        return f"{self.name}={fingerprint(value) if isinstance(value, tuple) else _spelling(value)}"

    def show_rule(self, spelt: str) -> str:
        """`show`, for what follows the `=` of a rule."""
        known = {_spelling(value): value for value in (True, False, *self.words, *self.choices)}
        return self.show(known.get(spelt, spelt))

    def _read_one(self, raw: Any, kind: type, key: str, what: str) -> Any:
        if self.choices:
            for choice in self.choices:
                if _spelling(choice) == _spelling(raw):
                    return choice
            wanted = "one of " + ", ".join(map(_spelling, self.choices))
        elif kind in (int, float):
            if type(raw) in (int, kind) and self.low <= raw <= self.high:
                return kind(raw)
            wanted = f"{_KINDS[kind]} from {self.low} to {self.high}"
        elif type(raw) is kind:
            return raw
        else:
            wanted = _KINDS[kind]
        raise UserError(f"{what} must be {wanted}, not {raw!r:.60}", key=key)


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
        label: str = "",
        unit: str = "",
        words: Mapping[Any, str] | None = None,
        help: str = "",
    ) -> None:
        if not isinstance(choices, Iterable):
            raise ValueError(f"an option's choices are a list, as in Option(2, [1, 2, 3]), not {choices!r}")
        self.offered: tuple[Any, ...] = tuple(choices)
        self.only = dict(only or {})
        if default not in self.offered:
            raise ValueError(f"an option's default, {default!r}, must be one of its choices: add it to them")
        super().__init__(default, scoring=scoring, label=label, unit=unit, words=words, help=help)
        if high is None:
            self.choices = self.offered
        else:
            self.low, self.high = min(self.offered), high


class Configurable:
    """Something whose class declares Settings."""

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self._values = dict(values or {})


class SettingGroup:
    """Stands in a class for settings that are found only as the program runs."""

    def settings(self) -> Mapping[str, Setting[Any]]:
        raise NotImplementedError


def settings_of(owner: type) -> Mapping[str, Setting[Any]]:
    """The settings that a class declares or inherits, in the order that they were written."""
    settings: dict[str, Setting[Any]] = {}
    for name, member in _declared(owner):
        if isinstance(member, Setting):
            settings[name] = member
        else:
            settings.update(member.settings())
    return settings


@lru_cache(maxsize=32)  # a menu asks hundreds of times. The edit loop's old classes must be let go
def _declared(owner: type) -> list[tuple[str, Setting[Any] | SettingGroup]]:
    members = {name: member for base in reversed(owner.__mro__) for name, member in vars(base).items()}
    return [(name, each) for name, each in members.items() if isinstance(each, (Setting, SettingGroup))]


def read_settings(owner: type, raw: Any, where: str = "") -> dict[str, Any]:
    """Every setting's value: checked if the table `raw` has it, and the default if not."""
    problems = Problems()
    defaults = {name: setting.default for name, setting in settings_of(owner).items()}
    return problems.settle(defaults | read_given(owner, raw, where, problems))


def read_given(owner: type, raw: Any, where: str, problems: Problems) -> dict[str, Any]:
    """The values that the table `raw` gives, as far as they are right. What is wrong joins `problems`."""
    settings, values = settings_of(owner), {}
    for name, value in read_table(raw, settings, where, problems).items():
        try:
            values[name] = settings[name].read(value, key_in(where, name))
        except UserError as error:
            problems += error.at(key=key_in(where, name)).problems
            if error.rest is not None:
                values[name] = error.rest
    return values


def read_table(
    raw: Any, known: Collection[str] | None, where: str = "", problems: Problems | None = None
) -> dict[str, Any]:
    """The table with its keys spelt as in `known`, whatever their case. With None, any key is taken.

    A strange key is refused. Given `problems`, it joins those instead, and is left out.
    """
    if not isinstance(raw, dict):
        raise UserError(f"{where} must be a table of keys", key=where)  # the value may hold a password
    table, found = {}, Problems() if problems is None else problems
    for key, value in raw.items():
        if len(found) >= MOST_PROBLEMS:  # it is some other file, and each suggestion takes time
            break
        with found.gathering(key=(dotted := key_in(where, key))):
            name = key.lower() if known is None else read_name(key, known, f"{dotted:.80} is not a key")
            if name in table:
                raise UserError(f"{key_in(where, name)} is given twice, in different letter case", "keep one")
            table[name] = value
    if problems is None and found:
        raise UserError(found)
    return table


def read_name(raw: Any, known: Collection[str], complaint: str) -> str:
    """The name in `known` that `raw` spells, in any case. If there is none, the error suggests one."""
    spelt = str(raw).lower()
    for name in known:
        if name.lower() == spelt:
            return name
    from difflib import get_close_matches

    if near := get_close_matches(spelt[:80], known, n=1):
        raise UserError(complaint, f"did you mean {near[0]}?")
    raise UserError(complaint, f"use one of {', '.join(known)}" if known else "remove it")


def fingerprint(value: object) -> str:
    """A short name for a value that is too long to stand in the name of a score table."""
    return f"{crc32(ascii(value).encode()):08x}"


def key_in(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name


def _spelling(value: object) -> str:
    return str(value).lower()
