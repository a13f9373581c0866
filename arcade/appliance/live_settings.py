"""The settings of a running cabinet: a change is in use at once, unless it moves a pin or a part."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.config.dotted import SOUND_FOLDER, Keys, setting_at
from arcade.config.keys import Config
from arcade.config.tables import as_table
from arcade.names import UserError
from arcade.runtime.door import Controls, Door, Refused
from arcade.runtime.machine import Machine
from arcade.runtime.needs import debounce_of
from arcade.runtime.settings import Files, SettingsService
from arcade.runtime.trial import Checked
from arcade.screens.menu import Menu
from arcade.screens.night import CallUp
from arcade.services.preferences import choices_in
from arcade.sounds.clip import is_file_name
from arcade.storage.history import CABINET
from arcade.storage.last_good import note_as_good
from arcade.text.language import say

log = logging.getLogger(__name__)

# The keys and the tables that are put into the running config. Whatever uses one reads it each time, or
# follows the news `Reconfigured`. A change to any other key restarts the arcade, once nobody is playing.
LIVE = (
    *("format", "defaults", "language", "menu", "timing", "owner", "homey", "mqtt", "recordings.max_mb"),
    *("timezone", "audio.volume", "audio.card", "audio.folder"),
    *("web.enabled", "web.host", "web.approve_names", "web.owner_code", "hotspot"),
)
LOOK_SECONDS = 0.25
LAST_SCORE_SECONDS = 5  # for which the end of a game stays on the screens before the restart


class LiveSettings(SettingsService):
    """`restart` is called on the game's thread."""

    def __init__(self, path: Path, machine: Machine, door: Door, restart: Callable[[], None]) -> None:
        super().__init__(path, lambda config: machine.services.found)
        self._machine, self._door, self._restart = machine, door, restart
        self._seen = ""  # the stamp of the settings that the cabinet has been given
        self._filed: dict[str, Any] = {}  # the choices that the file has, until the cabinet hears of that
        self._unfiled = ""  # why the others are not there
        self._is_over = False
        self._free_at = 0.0
        self._waiter: threading.Thread | None = None
        self.listeners.append(self._put_to_use)

    def choices(self) -> Keys:
        """Only those that are in effect. One for a game that is off waits until the game is on."""
        return {
            key: choice["value"]
            for key, choice in choices_in(self._machine.store.frozen()).items()
            if self._filed.get(key) != choice["value"] and self._is_in_effect(key, choice)
        }

    def refresh(self) -> None:
        """Moves the cabinet's choices into the file, and gives the cabinet what an editor has saved."""
        with self.lock:
            if choices := self.choices():
                self._file(choices)
            if self._seen != (stamp := self.stamp()) and not self._is_over:
                self._seen = stamp
                with suppress(UserError):  # the cabinet plays on as it is
                    self._tell(self.check(), ())

    def close(self) -> None:
        with self.lock:
            self._is_over = True

    def _file(self, choices: Keys) -> None:
        """If the file cannot take them, they stay in the store, and in effect."""
        self._filed.update(choices)
        try:
            self._make(choices, {}, CABINET)
        except UserError as error:
            for key in choices:
                self._filed.pop(key, None)
            if self._unfiled != str(error):
                log.warning("what was chosen on the cabinet is not in %s yet: %s", self.path, error)
            self._unfiled = str(error)

    def _make(self, keys: Keys, files: Files, source: str | None) -> None:
        if self._is_over:  # it would be saved, and then not be read
            raise UserError(say("Another change is on its way. Try again in a moment."))
        super()._make(keys, files, source)

    def _is_in_effect(self, key: str, choice: Keys) -> bool:
        services, (table, _, name) = self._machine.services, key.rpartition(".")
        if self._configured(key) != choice["config"]:
            return False
        if game := self._game_of(table):  # one that is being written leaves no trace in the config
            return (
                game is not services.found.chosen and services.options.values(game)[name] == choice["value"]
            )
        with suppress(UserError):
            return bool(
                (setting := setting_at(key)) and setting.read(choice["value"], key) == choice["value"]
            )
        return False

    def _configured(self, key: str) -> Any:
        """The value that the running cabinet has from the config, or None."""
        table, _, name = key.rpartition(".")
        if game := self._game_of(table):
            return (self._machine.services.options.configured[game] or {}).get(name)
        return getattr(_table_in(self._machine.config, table), name, None)

    def _game_of(self, table: str) -> type[Game] | None:
        newest_first = reversed([*self._machine.services.options.configured])
        return next((game for game in newest_first if f"games.{game.name}" == table), None)

    def _put_to_use(self, new: Checked, names: Collection[str]) -> None:
        machine, self._seen = self._machine, self.stamp()
        opening = debounce_of(new.config, new.catalogue.settings).on_opening
        is_turned = opening != machine.engine.inputs.debounce.on_opening
        self.awaits_restart = is_turned or _wiring(new.config) != _wiring(machine.config)
        machine.call(partial(self._adopt, new, names, {**self._filed}))
        if not self.awaits_restart:
            note_as_good(machine.store.folder, new.config.text)
        elif not self._waiter:
            self._waiter = threading.Thread(target=self._wait, name="settings", daemon=True)
            self._waiter.start()

    def _wait(self) -> None:
        while not self._is_over:
            time.sleep(LOOK_SECONDS)  # first, so that the page has its answer
            with suppress(Refused):
                self._door.ask(partial(self._restart_if_free, time.monotonic())).result()

    # The rest is on the game's thread.

    def _adopt(self, new: Checked, names: Collection[str], filed: Keys) -> None:
        machine, preferences = self._machine, self._machine.services.preferences
        choices = choices_in(machine.store)
        before = {key: self._configured(key) for key in choices}
        shown, folder = self._what_the_menu_shows(), self._configured(SOUND_FOLDER)
        _copy_live_keys(new.config, machine.config)
        machine.services.take_games(new.catalogue)
        for key, choice in choices.items():
            now = self._configured(key)
            if filed.get(key, choice["value"]) != choice["value"]:  # it has been chosen again meanwhile
                preferences.choose(key, now, choice["value"])
            elif key in names or now not in (None, before[key], choice["config"]):
                preferences.forget(key)
        for key in filed:
            if self._filed.get(key) == filed[key]:
                self._filed.pop(key, None)
        if folder != self._configured(SOUND_FOLDER) or any(map(is_file_name, names)):
            machine.cabinet.audio.edition += 1
        machine.reconfigure()
        if isinstance(machine.scene, Menu | CallUp) and self._what_the_menu_shows() != shown:
            machine.go(machine.flow.home())

    def _what_the_menu_shows(self) -> object:
        config, services = self._machine.config, self._machine.services
        rules = {game: services.options.values(game) for game in services.plays.games}
        return as_table(config.menu), config.timing.hold_ms, config.language, rules

    def _restart_if_free(self, now: float, controls: Controls) -> None:
        if controls.is_in_play:
            self._free_at = now + LAST_SCORE_SECONDS
        elif now >= self._free_at and self.lock.acquire(blocking=False):
            if self.awaits_restart and not self._is_over:  # the change may have been undone
                self._is_over = True
                self._restart()
            self.lock.release()


def _table_in(config: Config, table: str) -> Any:
    return getattr(config, table, None) if table else config


def _live_keys() -> Iterator[tuple[str, str]]:
    for key in LIVE:
        table, _, name = key.rpartition(".")
        section = getattr(setting_at(key), "section", None)
        yield from ((key, each) for each in settings_of(section)) if section else [(table, name)]


def _copy_live_keys(new: Config, running: Config) -> None:
    for table, name in _live_keys():
        if (theirs := _table_in(new, table)) and (ours := _table_in(running, table)):
            setattr(ours, name, getattr(theirs, name))
    running.games = new.games


def _wiring(config: Config) -> object:
    """All that only a restart can change."""
    keys = as_table(config)
    for table, name in _live_keys():
        ((keys[table] or {}) if table else keys).pop(name, None)
    return keys, config.games_folder
