"""The way back from a config that does not work to the last one that did, with every guard still shut."""

import re
from collections import Counter
from pathlib import Path

from arcade.config.dotted import RELAY_KEY, differences, keys_of, setting_at
from arcade.config.guards import OPEN, guards_in
from arcade.config.parts import RELAY
from arcade.config.salvage import text_of
from arcade.names import UserError
from arcade.runtime.settings import SettingsService, locked
from arcade.storage.config_file import ConfigFile
from arcade.storage.files import spare_name, write_privately
from arcade.storage.last_good import last_good
from arcade.text.language import say
from arcade.web.settings.form import Json, shown


def offer(path: Path, state_dir: Path) -> Json | None:
    """What going back would change, or None if there is nothing to go back to."""
    try:
        good = _way_back(path, state_dir)
    except UserError as obstacle:
        return {"obstacle": str(obstacle)}
    return None if good is None else {"keys": shown(differences(keys_of(text_of(path)), keys_of(good)))}


def go_back(settings: SettingsService, state_dir: Path) -> None:
    """The config that is replaced is kept beside it."""
    path = settings.path
    with settings.lock:
        if (good := _way_back(path, state_dir)) is None:
            raise UserError(say("There is no change to undo."))
        copy = spare_name(path, "backup")
        try:
            write_privately(copy, path.read_bytes() if path.exists() else b"")
            settings.replace(good)
        except (OSError, UserError) as error:
            copy.unlink(missing_ok=True)
            if isinstance(error, OSError):
                raise UserError(f"{path.parent} cannot be changed: {error.strerror}") from None
            raise


def _way_back(path: Path, state_dir: Path) -> str | None:
    """A guard that has been set since goes along. One that cannot be read has to be put right."""
    broken = text_of(path)
    if (good := last_good(state_dir)) is None:
        return None
    file = ConfigFile(path, good)
    file.put({key: value for key, value in keys_of(broken).items() if _is_a_sound_guard(key, value)})
    for name in Counter({*guards_in(broken)}) - Counter(guards_in(file.text)):
        if name != "tls" or file.get("mqtt.password"):
            why = say(
                "Without its line for {key} the cabinet would be less safe. Put that line right.", key=name
            )
            raise UserError(why)
    if RELAY in re.sub("#.*", "", broken).lower() and not file.get(RELAY_KEY):
        raise locked(RELAY_KEY)  # its pin could then go to a lamp
    is_another = file.text.replace("\r\n", "\n") != broken
    return file.text if is_another else None


def _is_a_sound_guard(key: str, value: object) -> bool:
    name, setting = key.rpartition(".")[2], setting_at(key)
    if not (name in OPEN and setting):
        return False
    try:
        return bool(setting.read(value, key) != setting.default)
    except UserError:
        return False
