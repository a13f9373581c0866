"""Writes keys.md from the Settings of the config and of every built-in game. `make keys` runs it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arcade.api.settings import Option, Setting, settings_of
from arcade.config.keys import Config
from arcade.games import GAMES, fair_games

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """\
# Every key

These are the keys of [the config file](settings.md#the-config-file). `make keys` writes this page.

After each key come its default, its values in brackets, and in *italics* its name on the settings page, if
that differs. Players can choose a key in **bold** on the cabinet, and each value of a key marked † has its
own high scores. An optional table is fitted only if the file names it. Every game also takes
[`prizes`](games.md#prizes).
"""


def page() -> str:
    games = (text for game in (*GAMES, *fair_games()) for text in sections(game, f"games.{game.name}"))
    return "\n".join([INTRODUCTION, *sections(Config, ""), *games])


def sections(owner: type, where: str, about: str = "") -> Iterator[str]:
    """The section of the owner's own keys, and then one for each table among them."""
    settings = settings_of(owner)
    tables = {name: key for name, key in settings.items() if hasattr(key, "section")}
    rows = [row(name, key) for name, key in settings.items() if name not in tables]
    heading = f"## `[{where}]`" if where else "## Before any table"
    yield "\n\n".join(filter(None, [heading, about, "\n".join(rows)])) + "\n"
    for name, table in tables.items():
        yield from sections(table.section, f"{where}.{name}".lstrip("."), about_table(table))
        if entry := getattr(table.section, "entry", None):
            yield from sections(entry, f"{name}.NAME", "Each has a name of your own, and needs its `pin`.")


def about_table(table: Any) -> str:
    if isinstance(table.default, dict):  # parts under any names
        names = ", ".join(f"`{name}`" for name in table.default)
        return f"The default cabinet has {names}. Give any name a pin, or these keys in braces."
    fitted = "" if table.default else "Optional."
    return " ".join(filter(None, [fitted, table.help]))


def row(name: str, key: Setting[Any]) -> str:
    shown = f"**`{name}`**" if isinstance(key, Option) else f"`{name}`"
    default = key.write(key.default)
    spelt = f"`{default:#04x}`" if name == "address" else spell(default)
    allowed = f" ({values(key)})" if values(key) else ""
    label = f"*{key.label}.*" if key.label and key.label.lower() != name.replace("_", " ") else ""
    return " ".join(filter(None, [f"- {shown}{'†' * key.scoring}: {spelt}{allowed}.", label, key.help]))


def values(key: Setting[Any]) -> str:
    if isinstance(key.default, bool):
        return ""
    if len(key.choices or ()) > 2 and list(key.choices) == list(range(1, len(key.choices) + 1)):
        return f"1\N{EN DASH}{len(key.choices)}"
    if key.choices:
        return ", ".join(map(spell, key.choices))
    if type(key.default) in (int, float) and key.name != "address" and key.low < key.high:
        return f"{key.low}\N{EN DASH}{key.high} {key.unit.replace('{n}', '').strip()}".strip()
    return ""


def spell(value: Any) -> str:
    """A value as it is typed in the file."""
    if isinstance(value, dict):
        return "`{ " + ", ".join(f"{name} = {number}" for name, number in value.items()) + " }`"
    return str(value) if type(value) in (int, float) else f"`{json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
