"""Describes the config's own definitions to the page, which draws a field for each."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.roles import label_of
from arcade.api.settings import Configurable, Setting, read_given, settings_of
from arcade.api.title import Title
from arcade.api.wired import Mover, Wired
from arcade.config.bridges import MASK, Password, Tls
from arcade.config.dotted import LOCKED, is_public
from arcade.config.file import switched
from arcade.config.hours import Hours
from arcade.config.key_codes import NAMES
from arcade.config.keys import Config
from arcade.config.kinds import Part, kinds
from arcade.config.parts import LEVELS, RELAY, KeyName, Named
from arcade.config.pins import I2cAddress, PinSetting, header
from arcade.config.pixel_runs import FirstPixel
from arcade.config.prizes import LONGEST, MOST, Prizes, table_of
from arcade.config.tables import OFF, Offering, OptionalTable, Table
from arcade.names import Problems, UserError
from arcade.runtime.needs import named_parts
from arcade.runtime.packing import files_for
from arcade.text.language import Language, phrase, say

Json = dict[str, Any]

NOT_SHOWN = ("format", "defaults")  # they say how the file is written, and nothing about the cabinet

# Each page's title, and the top-level keys that it shows. The last page also takes any that is not named.
PAGES = {
    "games": (phrase("Games and rules"), ()),
    "sound": (phrase("Sound"), ()),
    "language": (phrase("Language"), ("language",)),
    "switches": (phrase("Switches"), ("inputs", "timing")),
    "lights": (phrase("Lamps and digits"), ("lamps",)),
    "screens": (phrase("Screens"), ()),
    "movers": (phrase("Things that move"), ()),
    "menu": (phrase("Menu and quiet hours"), ("menu",)),
    "bridges": (phrase("Home automation"), ("homey", "mqtt")),
    "access": (phrase("Codes and guests"), ("web", "hotspot", "owner")),
    "more": (phrase("More settings"), ()),
}
PAGE_OF_ROLE = {"output": "lights", "screen": "screens", "sound": "sound"}  # where each kind of part goes


class Form:
    """`choices` are those that were made on the cabinet, and are not in the config yet."""

    def __init__(self, config: Config, path: Path, choices: Mapping[str, Any]) -> None:
        self._config = config
        self._path = path
        self._choices = choices

    def pages(self, games: Mapping[type[Game], bool]) -> list[Json]:
        """`games` says whether each one is in the menu."""
        page_of = {key: page for page, (_, keys) in PAGES.items() for key in keys}
        page_of |= {
            name: "movers" if kind.entry else PAGE_OF_ROLE[kind.role] for name, kind in kinds().items()
        }
        items: dict[str, list[Json]] = {page: [] for page in PAGES}
        items["games"] = [self._game(game, is_on) for game, is_on in games.items()]
        for key, top in settings_of(Config).items():
            if key not in NOT_SHOWN:
                items[page_of.get(key, "more")].append(self._item(key, top, getattr(self._config, key)))
        return [{"id": page, "title": say(title), "items": items[page]} for page, (title, _) in PAGES.items()]

    def _item(self, key: str, setting: Setting[Any], value: Any) -> Json:
        about = {"key": key, "label": setting.title(), "help": say(setting.help), "locked": key in LOCKED}
        match setting:
            case Table() | OptionalTable():
                section = value or self._kept(key, setting.section)
                keys = settings_of(setting.section).items()
                items = [self._item(f"{key}.{name}", each, getattr(section, name)) for name, each in keys]
                kind = "part" if isinstance(setting, OptionalTable) else "table"
                if isinstance(section, Part) and section.entry:
                    about |= self._movers(section, section.entry)
                return about | {"kind": kind, "value": value is not None, "items": items}
            case Named():
                details = [
                    self._item(name, each, each.default)
                    for name, each in settings_of(setting.section).items()
                ]
                entries = [
                    {"key": f"{key}.{name}", "name": name, "value": part, "locked": f"{key}.{name}" in LOCKED}
                    for name, part in setting.write(value).items()
                ]
                return about | {"kind": "named", "details": details, "entries": entries}
            case Password():
                return about | {"kind": "secret", "is_set": bool(value.text)}
        typed = self._choices.get(key, value if isinstance(setting, File) else setting.write(value))
        return about | {"value": typed} | self._control(key, setting, typed)

    def _movers(self, part: Part, entry: type[Configurable]) -> Json:
        """Those of a part that is switched off are shown too, for when it is switched on again."""
        table = self._config.tables.get(part.name)
        with suppress(UserError):
            part = (
                part.read(switched(table | {OFF: False}, part.name, Problems()), "")
                if isinstance(table, dict)
                else part
            )
        written = part.written()
        return {
            "details": [self._item(name, each, each.default) for name, each in settings_of(entry).items()],
            "entries": [
                {"key": f"{part.name}.{name}", "name": name, "value": written[name]} for name in part.entries
            ],
        }

    def _kept(self, key: str, section: type[Configurable]) -> Configurable:
        """The keys that a part will have when it is switched on again."""
        table = self._config.tables.get(key)
        return section(read_given(section, table if isinstance(table, dict) else {}, key, Problems()))

    def _control(self, key: str, setting: Setting[Any], value: Any) -> Json:
        if isinstance(setting, PinSetting):
            usual = "high" if setting.active_high else "low"
            level = Setting(usual, choices=LEVELS, words=LEVELS, label=phrase("On when the pin is"))
            return {
                "kind": "wire",
                "required": setting.required,
                "details": [self._item("active", level, usual)],
            }
        if isinstance(setting, Prizes):
            return self._prizes(value)
        if isinstance(setting, Title):
            return {"kind": "text", "blank": "", "value": say(value)}
        if isinstance(setting, FirstPixel):
            return {"kind": "number", "low": 0, "high": setting.high, "step": 1, "unit": "", "blank": False}
        if isinstance(setting, Wired) and type(setting.default) is not tuple:
            return self._names(setting, value)
        if type(setting.default) is tuple:
            is_number = isinstance((*setting.default, *setting.choices, "")[0], int | float)
            return {"kind": "lines", "of_literals": is_number}
        if offered := self._offered(key, setting):
            offered.setdefault(value, setting.show(value))
            return {"kind": "file" if isinstance(setting, File) else "choice", "choices": [*offered.items()]}
        if isinstance(setting.default, bool):
            return {"kind": "switch"}
        if isinstance(setting.default, int | float):
            step = 1 if isinstance(setting.default, int) else "any"
            unit = say(setting.unit).replace("{n}", "").strip()
            return {"kind": "number", "low": setting.low, "high": setting.high, "step": step, "unit": unit}
        return {"kind": "text", "blank": False if isinstance(setting, Hours) else ""}

    def _names(self, setting: Wired[Any], value: Any) -> Json:
        """A choice among the cabinet's own switches, lamps or movers, or a table of such choices."""
        fitted = [name for table, name in named_parts(self._config) if table in setting.tables]
        names = {name: label_of(name) for name in (*fitted, *setting.names(value)) if name != RELAY}
        if isinstance(setting.default, dict):
            limits = {"low": setting.low, "high": setting.high, "step": 1, "unit": ""}
            return {"kind": "worths", "names": [("", say("None")), *names.items()], **limits}
        return {"kind": "choice", "choices": [("", say("None"))] * (not setting.default) + [*names.items()]}

    def _prizes(self, value: list[Json]) -> Json:
        """The fields of one prize. A cabinet with nothing that moves has no choice of that."""
        choices = self._names(Mover(()), {prize["fire"] for prize in value if "fire" in prize})["choices"]
        details: list[Json] = [
            {"name": "at", "label": say("Score"), "kind": "number", "step": 1, "unit": ""},
            {"name": "says", "label": say("The screens say"), "kind": "text", "blank": "", "longest": LONGEST}
            | {"placeholder": say("A prize!")},
        ]
        if choices[1:]:
            details.append(
                {"name": "fire", "label": say("Hand it out with"), "kind": "choice", "choices": choices}
            )
        return {"kind": "prizes", "most": MOST, "details": details}

    def _offered(self, key: str, setting: Setting[Any]) -> dict[Any, str]:
        """The values to choose among, each with its words. A page chooses a path, and never types one."""
        match setting:
            case File():
                return {"": say("The game's own")} | {name: name for name in files_for(setting, self._path)}
            case Offering():
                return setting.offered(self._path.parent)
            case Tls():
                return {False: setting.show(False), True: setting.show(True)}
            case KeyName():
                return {name: name for name in NAMES}
            case I2cAddress():
                values: Iterable[Any] = range(int(setting.low), int(setting.high) + 1)
            case _ if key == "language":
                return {code: _name_of_language(code) for code in setting.choices}
            case _:
                values = () if isinstance(setting.default, bool) and not setting.words else setting.choices
        return {value: setting.show(value) for value in values}

    def _game(self, game: type[Game], is_on: bool) -> Json:
        table = self._config.tables.get(key := f"games.{game.name}")
        typed = {name.lower(): value for name, value in table.items()} if isinstance(table, dict) else {}
        items = [
            self._rule(f"{key}.{name}", setting, typed.get(name.lower()))
            for name, setting in table_of(game).items()
        ]
        is_scored = any(setting.scoring for setting in settings_of(game).values())
        note = (
            say("Scores that are made under other rules go into a table of their own.") if is_scored else ""
        )
        about = {"key": key, "label": say(game.title), "help": note, "locked": False}
        return about | {"kind": "game", "value": is_on, "items": items}

    def _rule(self, key: str, setting: Setting[Any], typed: Any) -> Json:
        if isinstance(setting, File):
            return self._item(key, setting, typed if isinstance(typed, str) else "")
        with suppress(UserError):
            return self._item(key, setting, setting.read(typed, key))
        return self._item(key, setting, setting.default)


def fields(items: Iterable[Json]) -> Iterator[Json]:
    """The items of pages, with all that are nested in them."""
    for item in items:
        if "key" in item:
            yield item
        yield from fields(item.get("items", ()))


def shown(changes: Mapping[str, tuple[Any, Any]]) -> Json:
    """Old and new values as a page may see them."""

    def masked(key: str, value: Any) -> Any:
        return MASK if value and not is_public(key) else json.loads(json.dumps(value, default=str))

    return {key: [masked(key, value) for value in pair] for key, pair in changes.items()}


def header_pins() -> list[tuple[int, int]]:
    """Each GPIO's BCM number, and its place on the header."""
    pins = header().pins.values()
    return sorted(
        (int(pin.name.removeprefix("GPIO")), pin.number) for pin in pins if "gpio" in pin.interfaces
    )


@cache
def _name_of_language(code: str) -> str:
    return Language(code).words.gettext("English")
