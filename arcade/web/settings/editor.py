"""What the page may ask of the settings. The service checks the outcome, and saves it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import Setting, settings_of
from arcade.api.wired import Wired
from arcade.config.dotted import LOCKED, Keys, movers_of, setting_at
from arcade.config.keys import Config
from arcade.config.parts import Named
from arcade.config.pins import PinSetting
from arcade.config.tables import OptionalTable
from arcade.games import is_fair
from arcade.names import Problems, UserError, is_name
from arcade.runtime.settings import Files, SettingsService, locked
from arcade.sounds import tunes
from arcade.sounds.files import sound_files
from arcade.sounds.programme import SOUNDS
from arcade.storage.file_names import DATA_FILES
from arcade.text.language import say
from arcade.web.settings.form import Form, Json, fields, header_pins, shown
from arcade.web.settings.lacking import explain_what_is_lacking


class Editor:
    """Its methods wait for the disk."""

    def __init__(self, settings: SettingsService) -> None:
        self.settings = settings
        self.path = settings.path

    def describe(self) -> Json:
        """All that the page shows. A file that is not even TOML has no forms."""
        settings = self.settings
        with settings.lock:
            settings.refresh()
            try:
                pages = Form(settings.config(), self.path, settings.choices()).pages(self._games())
            except UserError:
                return {"pages": []}
            steps = [
                {
                    "number": step.number,
                    "source": step.source,
                    "keys": shown(self._with_defaults(step.keys)),
                    "files": step.files,
                }
                for step in reversed(settings.steps())
            ]
            sounds = [path.name for path in sound_files(self.path.parent / SOUNDS)]
            about = {"pins": header_pins(), "sounds": sounds, "tunes": tunes.names()}
            return {"pages": pages, "steps": steps, "stamp": settings.stamp(), **about}

    def change(self, changes: Keys) -> None:
        """`changes` has each value as the file would hold it, by its dotted key."""
        config, problems = self.settings.config(), Problems()
        pages = Form(config, self.path, {}).pages(dict.fromkeys(self.settings.games(), True))
        offered = {field["key"]: field for field in fields(pages)}
        for key, value in changes.items():
            with problems.gathering(key=key):
                self._check(key, value, offered)
        problems.settle(None)
        if changes.get("homey.port") == config.web.port:  # Homey's bridge would get there first
            raise UserError(
                "homey.port: " + say("These pages use that port. Choose another."), key="homey.port"
            )
        self._save({key: None if _is_gone(key, value) else value for key, value in changes.items()}, {})

    def add_file(self, key: str, name: str, data: bytes, add_parts: bool = False) -> None:
        """Saves a table or a quiz, and has the game use it. `add_parts` fits the switches that it lacks."""
        is_data = name.lower().endswith(DATA_FILES) and name.lower() != self.path.name.lower()
        if not (isinstance(setting_at(key, self.settings.games()), File) and is_data):
            raise UserError(
                say("Choose a spreadsheet or a .toml file, with another name than the config has.")
            )
        try:
            self._save({key: name}, {name: data})
        except UserError as error:
            refusal = explain_what_is_lacking(error, self.settings.config())
            if not (add_parts and refusal.rest):
                raise refusal from None
            try:
                self._save({key: name, **refusal.rest}, {name: data})
            except UserError as next_error:
                raise explain_what_is_lacking(next_error, self.settings.config()) from None

    def add_sound(self, name: str, data: bytes) -> None:
        audio, own = self.settings.config().audio, self.path.parent / SOUNDS
        if not audio:
            raise UserError(say("Switch the speaker on and save that, before you add a sound."))
        if audio.sound_folder(self.path) not in (None, own):
            raise UserError(say("The config names another folder of sounds, which this page cannot change."))
        # strike.wav would go on being played in place of a new strike.mp3.
        rivals = [old.name for old in sound_files(own) if old.stem.lower() == Path(name).stem.lower()]
        files = {**dict.fromkeys(f"{SOUNDS}/{old}" for old in rivals), f"{SOUNDS}/{name}": data}
        self._save({} if audio.folder else {"audio.folder": SOUNDS}, files)

    def remove_sound(self, name: str) -> None:
        self._save({}, {f"{SOUNDS}/{name}": None})

    def _with_defaults(self, changes: Mapping[str, tuple[Any, Any]]) -> dict[str, tuple[Any, Any]]:
        """The page says 70%, and not "default". A usual pin is left open, since `defaults` decides that."""
        games = self.settings.games()

        def default(key: str) -> Any:
            setting = setting_at(key, games)
            if isinstance(setting, PinSetting | OptionalTable) or not setting:
                return False if _is_gone(key, False) else None
            return "" if isinstance(setting, File) else setting.write(setting.default)

        return {
            key: (default(key) if old is None else old, default(key) if new is None else new)
            for key, (old, new) in changes.items()
        }

    def _games(self) -> dict[type[Game], bool]:
        """Whether each one is in the menu."""
        games = sorted(self.settings.games(), key=is_fair)
        with suppress(UserError):
            settings = self.settings.check().catalogue.settings
            return {game: settings.get(game) is not None for game in games}
        typed = self.settings.config().games
        return {game: typed.get(game.name, not is_fair(game)) is not False for game in games}

    def _check(self, key: str, value: Any, offered: Mapping[str, Json]) -> None:
        table, _, name = key.partition(".")
        named = settings_of(Config).get(table)
        if key in LOCKED:
            raise locked(key)
        if isinstance(named, Named) and is_name(name):
            named.read({name: value}, table)
            return
        if kind := movers_of(key):
            kind.read({name: value}, table)
            return
        match offered.get(key):
            case {"kind": "part" | "game"}:
                Setting(True).read(value, key)
            case {"kind": "choice"} if isinstance(wired := setting_at(key, self.settings.games()), Wired):
                wired.read(value, key)  # the name may be one that this very change adds
            case {"kind": "choice" | "file", "choices": choices}:
                if not any(value == choice for choice, _ in choices):
                    raise UserError(f"{key}: " + say("Choose one of the values that the page offers."))
            case {"kind": kind} if kind not in ("table", "named") and (
                setting := setting_at(key, self.settings.games())
            ):
                setting.read(value, key)
            case _:
                raise locked(key)

    def _save(self, keys: Keys, files: Files) -> None:
        try:
            self.settings.change(keys, files)
        except UserError as error:
            # A line of a config that was not saved would be of no use.
            own = error.within(self.path.name).problems
            raise UserError(each if each.file else each._replace(line=None) for each in own) from None


def _is_gone(key: str, value: Any) -> bool:
    """A switch, a lamp or a mover of the owner's own naming leaves no line behind."""
    table, _, name = key.partition(".")
    named = settings_of(Config).get(table)
    return value is False and bool(
        movers_of(key) or (isinstance(named, Named) and name not in named.standard)
    )
