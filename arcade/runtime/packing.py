"""The settings as a backup holds them: keys and files, with no secret and nothing that is this Pi's alone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from os.path import expanduser
from pathlib import Path
from typing import Any

from arcade.api.file import File
from arcade.api.settings import settings_of
from arcade.config.dotted import LOCAL, RELAY_KEY, SOUND_FOLDER, Keys, is_public, setting_at
from arcade.names import UserError
from arcade.runtime.settings import Files, SettingsService
from arcade.sounds.files import MAX_MB, sound_files
from arcade.sounds.programme import SOUNDS
from arcade.storage.contents import Value
from arcade.storage.file_names import DATA_FILES, check_file
from arcade.storage.history import BACKUP

MOST_FILES = 50


def pack(settings: SettingsService) -> tuple[dict[str, Any], dict[str, Path]]:
    """The keys, and where each file is. A file from another folder is named as if it had been uploaded."""
    settings.refresh()
    games, home = settings.games(), settings.path.parent
    keys = {key: value for key, value in {**settings.keys(), **settings.choices()}.items() if _travels(key)}
    readers = [each for game in games for each in settings_of(game).values() if isinstance(each, File)]
    files = {name: home / name for reader in readers for name in files_for(reader, settings.path)}
    for key, value in keys.items():
        if value and isinstance(value, str) and isinstance(setting_at(key, games), File):
            path = home / expanduser(value)
            files[path.name], keys[key] = path, path.name
    for path in [*files.values()]:  # the sounds that a table names may lie beside it
        text = path.read_bytes().decode(errors="replace").lower() if path.is_file() else ""
        files |= {sound.name: sound for sound in sound_files(path.parent) if sound.name.lower() in text}
    folder = home / expanduser(str(keys.get(SOUND_FOLDER) or SOUNDS))
    files |= {f"{SOUNDS}/{sound.name}": sound for sound in sound_files(folder)}
    if keys.get(SOUND_FOLDER):
        keys[SOUND_FOLDER] = SOUNDS
    return keys, {name: path for name, path in files.items() if _can_be_taken(name, path, settings.path)}


def unpack(settings: SettingsService, keys: Keys, files: Files) -> None:
    """Makes the settings those of a backup, as one step. What does not travel stays as it is here."""
    games, own = settings.games(), settings.keys()
    files = {name: data for name, data in files.items() if name.lower() != settings.path.name.lower()}
    wanted = {key: value for key, value in (dict.fromkeys(own) | dict(keys)).items() if _travels(key)}
    for key, value in wanted.items():  # a backup names no path outside itself
        if isinstance(setting_at(key, games), File) and not (isinstance(value, str) and value in files):
            wanted[key] = None
    if wanted.get(SOUND_FOLDER):
        wanted[SOUND_FOLDER] = SOUNDS if any("/" in name for name in files) else None
    if own.get(RELAY_KEY):  # its pin must not go to a lamp
        del wanted[RELAY_KEY]
    # strike.wav would go on being played in place of the backup's strike.mp3.
    stems = {Path(name).stem.lower() for name in files if "/" in name}
    rivals = [old.name for old in sound_files(settings.path.parent / SOUNDS) if old.stem.lower() in stems]
    settings.change(wanted, {**dict.fromkeys(f"{SOUNDS}/{name}" for name in rivals), **files}, BACKUP)


def take_choices(settings: SettingsService, choices: Mapping[str, Value]) -> None:
    """Those that were made on another cabinet, as far as this one has such settings."""
    checked, keys = settings.check(), {}
    games = [game for game, values in checked.catalogue.settings.items() if values is not None]
    for key, choice in choices.items():
        is_unheard = key.startswith("audio.") and not checked.config.audio
        if _travels(key) and (setting := setting_at(key, games)) and not is_unheard:
            with suppress(UserError):
                keys[key] = setting.write(setting.read(choice["value"], key))
    settings.change(keys, source=BACKUP)


def files_for(setting: File[Any], config: Path) -> Iterator[str]:
    """The files beside the config that this setting can read. Any other may hold a password."""
    beside = sorted(path for path in config.parent.glob("*") if path.suffix.lower() in DATA_FILES)
    for path in [path for path in beside if _can_be_taken(path.name, path, config)][:MOST_FILES]:
        with suppress(Exception):  # an added game's parser may raise anything
            setting.read(path.name, "", path.parent)
            yield path.name


def _travels(key: str) -> bool:
    """A backup that closed the hotspot, or gave it another name, would shut its owner out."""
    return is_public(key) and key not in LOCAL and key.partition(".")[0] != "hotspot"


def _can_be_taken(name: str, path: Path, config: Path) -> bool:
    with suppress(UserError, OSError):
        check_file(name, 0)  # the cabinet plays a larger sound than a phone may send
        is_usable = path.is_file() and path.stat().st_size <= MAX_MB * 1_000_000
        return is_usable and name.lower() != config.name.lower()
    return False
