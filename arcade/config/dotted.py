"""A config as one flat dictionary of dotted keys, and what is known of each key."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import Setting, settings_of
from arcade.config.bridges import Password
from arcade.config.keys import Config
from arcade.config.kinds import Part, PartTable
from arcade.config.parts import RELAY, Named
from arcade.config.prizes import table_of
from arcade.config.salvage import statements
from arcade.config.tables import OFF, OptionalTable, Table, lowered

# As they are typed, in lower case. A part or a game is also a key, which is true or false.
# Among changes, None stands for a key that is not typed, and so has its default.
Keys = Mapping[str, Any]

GAMES_FOLDER, SOUND_FOLDER, RELAY_KEY = "games.folder", "audio.folder", f"lamps.{RELAY}"
# With these a page could run code or take itself away from its owner. No undo or backup carries them.
LOCAL = (GAMES_FOLDER, "web.enabled", "web.bind", "web.port")
LOCKED = (*LOCAL, RELAY_KEY)  # and with the relay's pin it could power a table's coils


def keys_of(text: str) -> dict[str, Any]:
    """All that can be read of the text, right or wrong."""
    return dict(pair for key, value in statements(text) for pair in _flattened(key, value))


def differences(old: Keys, new: Keys) -> dict[str, tuple[Any, Any]]:
    pairs = {key: (old.get(key), new.get(key)) for key in {**old, **new}}
    return {key: pair for key, pair in pairs.items() if not is_same(*pair)}


def is_same(one: object, other: object) -> bool:
    """Unlike ==, it tells true from 1."""
    return json.dumps(one, sort_keys=True, default=str) == json.dumps(other, sort_keys=True, default=str)


def is_switch(key: str) -> bool:
    """Whether it is a part, a game or another table that can be switched off."""
    is_game = key.rpartition(".")[0] == "games" and key != GAMES_FOLDER
    return is_game or isinstance(setting_at(key), OptionalTable)


def is_secret(key: str) -> bool:
    return isinstance(setting_at(key), Password)


def is_public(key: str) -> bool:
    """A key that is not known may be a misspelt password's."""
    is_named = key.startswith(("games.", "inputs.", "lamps.")) or bool(movers_of(key))
    return is_named or bool(setting_at(key) and not is_secret(key))


def movers_of(key: str) -> type[Part] | None:
    """The kind of part, if the key is a name of the builder's in its table, such as `servos.gate`."""
    table, _, name = key.partition(".")
    top = settings_of(Config).get(table)
    return (
        top.section
        if name and isinstance(top, PartTable) and top.section.entry and not setting_at(key)
        else None
    )


def setting_at(key: str, games: Iterable[type[Game]] = ()) -> Setting[Any] | None:
    table, _, name = key.lower().rpartition(".")
    if game := {f"games.{game.name}": game for game in games}.get(table):
        return lowered(dict(table_of(game))).get(name)
    owner: Any = None if table else Config
    if isinstance(top := settings_of(Config).get(table), Table | OptionalTable):
        owner = top.section
    return lowered(dict(settings_of(owner))).get(name) if owner else None


def _flattened(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, bool) and isinstance(named := setting_at(key), Named):
        value = {} if value else dict.fromkeys(named.standard, False)
    if not isinstance(value, dict) or ("." in key and not is_switch(key)):
        yield key, value
        return
    table = lowered(value)
    if is_switch(key):
        yield key, table.pop(OFF, False) is not True
    for name, each in table.items():
        yield from _flattened(f"{key}.{name}", each)
