"""What the page may do to the config and the files beside it. Each change is checked before it is saved."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import Setting, settings_of
from arcade.config.file import parse_config
from arcade.config.guards import CODES, guards_in
from arcade.config.keys import Config
from arcade.config.parts import RELAY, Named
from arcade.config.salvage import text_of, typed_values
from arcade.names import Problems, UserError, is_name
from arcade.runtime.config_folder import ConfigFolder, Files
from arcade.sounds import tunes
from arcade.sounds.clip import is_file_name
from arcade.sounds.programme import SOUNDS
from arcade.storage.config_file import ConfigFile
from arcade.storage.file_names import DATA_FILES
from arcade.text.language import say
from arcade.web.settings.form import LOCKED, Form, Json, fields, header_pins
from arcade.web.settings.mending import require_the_same_guards, set_aside_bad_lines, take_out_named_keys


class Editor:
    """`games` says which are on by default. Its methods take seconds, and are for one thread at a time."""

    def __init__(
        self, path: Path, games: Mapping[type[Game], bool], choices: Callable[[], Mapping[str, Any]] = dict
    ) -> None:
        self.path = path
        self.folder = ConfigFolder(path)
        self._games = games
        self._choices = choices

    def describe(self) -> Json:
        """All that the page shows. A file that is not even TOML has no forms."""
        try:
            config = self._config()
        except UserError:
            return {"pages": []}
        games = {game: config.games.get(game.name, is_on) is not False for game, is_on in self._games.items()}
        pages = Form(config, self.path, self._choices()).pages(games)
        sounds = sorted(
            path.name for path in (self.path.parent / SOUNDS).glob("*") if is_file_name(path.name)
        )
        return {"pages": pages, "pins": header_pins(), "sounds": sounds, "tunes": tunes.names()}

    def change(self, changes: Mapping[str, Any]) -> None:
        """`changes` has each value as the file would hold it, by its dotted key."""
        offered = {field["key"]: field for field in fields(self.describe()["pages"])}
        file, problems = ConfigFile(self.path), Problems()
        for key in sorted(changes):  # so a part is fitted before its keys are set
            with problems.gathering(key=key):
                self._check(key, changes[key], offered)
                _set(file, key, changes[key])
        problems.settle(None)
        if changes.get("homey.port") == self._config().web.port:  # Homey's bridge would get there first
            raise UserError(
                "homey.port: " + say("These pages use that port. Choose another."), key="homey.port"
            )
        self._save(file)

    def add_file(self, key: str, name: str, data: bytes) -> None:
        """Saves a table or a quiz, and has the game use it."""
        is_plain = name.lower().endswith(DATA_FILES) and name.lower() != self.path.name.lower()
        if not (isinstance(self._setting(key), File) and is_plain):
            raise UserError(
                say("Choose a spreadsheet or a .toml file, with another name than the config has.")
            )
        file = ConfigFile(self.path)
        file.set(key, name)
        self._save(file, {name: data})

    def add_sound(self, name: str, data: bytes) -> None:
        audio, own = self._config().audio, (self.path.parent / SOUNDS).absolute()
        if not audio:
            raise UserError(say("Switch the speaker on and save that, before you add a sound."))
        if audio.sound_folder(self.path) not in (None, own):
            raise UserError(say("The config names another folder of sounds, which this page cannot change."))
        file = ConfigFile(self.path)
        if not audio.folder:
            file.set("audio.folder", SOUNDS)
        # strike.wav would go on being played in place of a new strike.mp3.
        rivals = [old.name for old in own.glob("*") if old.stem.lower() == Path(name).stem.lower()]
        replaced = {f"{SOUNDS}/{old}": None for old in rivals if old != name and is_file_name(old)}
        self._save(file, {**replaced, f"{SOUNDS}/{name}": data})

    def remove_sound(self, name: str) -> None:
        self._save(ConfigFile(self.path), {f"{SOUNDS}/{name}": None})

    def undo(self) -> None:
        if not self.folder.can_undo:
            raise UserError(say("There is no change to undo."))
        now, then = text_of(self.path), self.folder.config_after_undo()
        for key in LOCKED:
            if typed_values(now, key) != typed_values(then, key):
                raise _locked(key)
        if CODES & {*guards_in(now)} and not CODES & {*guards_in(then)}:
            raise UserError(say("Undoing that change would take your code away too."))
        self.folder.undo()

    def mend(self) -> None:
        """Sets aside whatever keeps the arcade from starting, so that it has its default."""
        broken = text_of(self.path)
        file = ConfigFile(self.path, set_aside_bad_lines(broken))
        if RELAY in re.sub("#.*", "", broken).lower() and not file.get(f"lamps.{RELAY}"):
            raise _locked(f"lamps.{RELAY}")  # its pin could then go to a lamp
        while True:  # one check reports most mistakes, but some show only once others are gone
            require_the_same_guards(broken, file)
            try:
                self.folder.check(mended := {self.path.name: file.text.encode()})
                return self.folder.save(mended)
            except UserError as error:
                if not take_out_named_keys(file, error.problems, keep=f"lamps.{RELAY}"):
                    raise

    def _config(self) -> Config:
        """A key that has a mistake has its default here."""
        try:
            return parse_config(ConfigFile(self.path).text, self.path.parent)
        except UserError as error:
            if not isinstance(error.rest, Config):
                raise
            return error.rest

    def _check(self, key: str, value: Any, offered: Mapping[str, Json]) -> None:
        table, _, name = key.partition(".")
        named = settings_of(Config).get(table)
        if key in LOCKED:
            raise _locked(key)
        if isinstance(named, Named) and is_name(name):
            named.read({name: value}, table)
            return
        match offered.get(key):
            case {"kind": "part" | "game"}:
                Setting(True).read(value, key)
            case {"choices": choices}:
                if not any(value == choice for choice, _ in choices):
                    raise UserError(f"{key}: " + say("Choose one of the values that the page offers."))
            case {"kind": kind} if kind not in ("table", "named") and (setting := self._setting(key)):
                setting.read(value, key)
            case _:
                raise _locked(key)

    def _setting(self, key: str) -> Setting[Any] | None:
        table, _, name = key.rpartition(".")
        sections: dict[str, type] = {"": Config} | {f"games.{game.name}": game for game in self._games}
        sections |= {
            top: each.section for top, each in settings_of(Config).items() if hasattr(each, "section")
        }
        return settings_of(sections[table]).get(name) if table in sections else None

    def _save(self, file: ConfigFile, more: Files | None = None) -> None:
        try:
            config = {self.path.name: file.text.encode()} if file.changed or not self.path.exists() else {}
            self.folder.save({**config, **(more or {})})
        except UnicodeEncodeError:
            raise UserError(say("That text has a character that cannot be saved.")) from None
        except UserError as error:
            # A line of a config that was not saved would be of no use.
            own = error.within(self.path.name).problems
            raise UserError(each if each.file else each._replace(line=None) for each in own) from None


def _set(file: ConfigFile, key: str, value: Any) -> None:
    table, _, name = key.partition(".")
    named = settings_of(Config).get(table)
    if isinstance(named, Named) and file.get(table) is False:  # the others must stay unfitted
        for standard in named.standard:
            file.set(f"{table}.{standard}", False)
    if isinstance(named, Named) and value is False and name not in named.standard:
        file.unset(key)
    elif not (value is True and isinstance(file.get(key), dict)):  # a part that has keys is fitted already
        file.set(key, value)


def _locked(key: str) -> UserError:
    return UserError(say("This page cannot change {key}.", key=key[:80]), key=key)
