"""Makes every change to the settings, whether it comes from the cabinet, a phone, the card or a backup.

The settings are the config and the files beside it. A change is checked, noted as a step that can be undone,
saved, and then told to the listeners. If it is refused, with a UserError, nothing has changed.
"""

import os
import shutil
import stat
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.authoring.finder import Found
from arcade.config.dotted import GAMES_FOLDER, LOCAL, RELAY_KEY, Keys, differences, is_secret, keys_of
from arcade.config.file import MAX_BYTES, parse_config
from arcade.config.keys import Config
from arcade.config.salvage import text_of
from arcade.names import UserError
from arcade.runtime import trial
from arcade.storage.file_names import check_file
from arcade.storage.files import Content, holds, sync_folder, write_privately
from arcade.storage.history import BACKUP, PHONE, History, Revision, digest_of
from arcade.text.files import read_text
from arcade.text.language import say

# By their paths from the config's folder, such as "sounds/strike.wav". None stands for no file.
Files = Mapping[str, Content | None]
# It hears of the settings as they now are, and of the keys and the files that were set.
Listener = Callable[[trial.Checked, Collection[str]], None]


class SettingsService:
    """Any thread but the game's may use it, since it waits for the disk. `find` gives the loaded games."""

    def __init__(self, path: Path, find: trial.Find | None = None) -> None:
        self.path = path.absolute()
        self.listeners: list[Listener] = []
        self.lock = threading.RLock()  # changes take turns
        self.awaits_restart = False
        self._history = History(self.path)
        self._staging = self._history.folder / "new"
        load = lru_cache(maxsize=1)(lambda folder: Found(folder))
        self._find = find or (lambda config: load(config.games_folder))

    def keys(self) -> dict[str, Any]:
        return keys_of(text_of(self.path))

    def choices(self) -> Keys:
        """What has been chosen on the cabinet, and is not in the file yet."""
        return {}

    def config(self) -> Config:
        """As the file has it. A key that has a mistake has its default here."""
        try:
            text = read_text(self.path, MAX_BYTES) if os.path.exists(self.path) else ""
            return parse_config(text, self.path.parent)
        except UserError as error:
            if not isinstance(error.rest, Config):
                raise error.at(file=str(self.path)) from None
            return error.rest

    def games(self) -> list[type[Game]]:
        with suppress(UserError):
            return self._find(self.config()).games()
        return self._find(parse_config("")).games()

    def check(self) -> trial.Checked:
        """The settings as they are saved. It raises a UserError if the arcade would not start with them."""
        return trial.check(self.path, self._find, {})

    def steps(self) -> list[Revision]:
        """The changes that can be undone, oldest first."""
        with self.lock:
            return self._history.steps(self.keys())

    def stamp(self) -> str:
        """It is another after each change, whoever has made it."""
        found = (path.stat() for path in (self.path, self._history.path) if os.path.exists(path))
        return " ".join(f"{each.st_ino}.{each.st_size}.{each.st_mtime_ns}" for each in found)

    def refresh(self) -> None:
        """Brings the file and a running cabinet into agreement, as far as it can."""

    def change(self, keys: Keys, files: Files | None = None, source: str = PHONE) -> None:
        """Sets these keys and saves these files, as one step. The config itself may be among the files."""
        with self.lock:
            self.refresh()
            self._make(keys, files or {}, source)

    def undo(self, number: int | None = None) -> None:
        """Takes back the last step. `number` is the one that the owner saw as that."""
        with self.lock, self._explaining():
            self.refresh()
            if not (steps := self.steps()):
                raise UserError(say("There is no change to undo."))
            if number not in (None, (step := steps.pop()).number):
                raise UserError(say("The settings have just changed. Look at the list again."))
            if RELAY_KEY in step.keys:
                raise locked(RELAY_KEY)
            files = {name: self._history.old_file(old) for name, (old, _) in step.files.items()}
            self._make({key: old for key, (old, _) in step.keys.items()}, files, None)
            with suppress(OSError):  # the step no longer stands, so it is passed over anyway
                self._history.write(steps)

    def replace(self, text: str) -> None:
        """Puts back a config that has worked. It is no step, since what it replaces did not."""
        with self.lock:
            self._make({}, {self.path.name: text.encode()}, None)

    def _make(self, keys: Keys, files: Files, source: str | None) -> None:
        """With no `source`, it is no step."""
        is_new = source not in (BACKUP, None)  # what a cabinet has had comes back as it was, flaws and all
        for name in files.keys() - {self.path.name}:
            check_file(name, len(files[name] or b"") if is_new else 0)
        with self._explaining():
            old = self.keys()
            staged = self._stage({**files, **self._config_with(keys)})
            new = keys_of(text_of(staged.get(self.path, self.path)))
            if new.get(GAMES_FOLDER) not in (None, "", old.get(GAMES_FOLDER)) and source:
                raise UserError(
                    "games.folder runs code, so only a terminal can change it", file=self.path.name
                )
            checked = trial.check(self.path, self._find, staged, is_new)
            if source:
                self._note(source, old, new, staged)
            self._put_in_place(staged, has_secret=any(new[key] for key in new if is_secret(key)))
            if staged.keys() - {self.path}:
                checked = self.check()  # the games' files were read where they waited
        self._tell(checked, {*keys, *files})

    def _tell(self, checked: trial.Checked, names: Collection[str]) -> None:
        for listener in self.listeners:
            listener(checked, names)

    def _config_with(self, keys: Keys) -> Files:
        if not keys:
            return {}
        from arcade.storage.config_file import ConfigFile  # its tomlkit takes 1 MiB, and few runs save

        (file := ConfigFile(self.path)).put(keys)
        try:
            return {self.path.name: file.text.encode()} if file.changed else {}
        except UnicodeEncodeError:
            raise UserError(say("That text has a character that cannot be saved.")) from None

    def _stage(self, files: Files) -> trial.Staged:
        """Writes them out of the way, so that a full disk is met before anything has changed."""
        shutil.rmtree(self._staging, ignore_errors=True)
        staged = {}
        for name, data in files.items():
            place = self.path.parent / name
            if not holds(place, data):
                self._history.folder.mkdir(0o700, parents=True, exist_ok=True)  # it may hold a password
                staged[place] = self._staging / name
                if data is not None:
                    write_privately(staged[place], data)
        return staged

    def _note(self, source: str, old: Keys, new: Keys, staged: trial.Staged) -> None:
        keys = {key: pair for key, pair in differences(old, new).items() if key not in LOCAL}
        if not old.get("web.owner_code"):  # undoing must not leave the cabinet without a code
            keys.pop("web.owner_code", None)
        files = {
            place.relative_to(self.path.parent).as_posix(): (digest_of(place), digest_of(waiting))
            for place, waiting in staged.items()
            if place != self.path
        }
        if keys or files:
            steps = self._history.steps(old)
            self._history.write([*steps, Revision(steps[-1].number + 1 if steps else 1, source, keys, files)])

    def _put_in_place(self, staged: trial.Staged, has_secret: bool) -> None:
        # New files come before the config and removals after it, so that a power cut never leaves it
        # naming a file that is not there.
        for place in sorted(staged, key=lambda place: (not staged[place].exists(), place == self.path)):
            if not (new := staged[place]).exists():
                place.unlink()
            else:
                if not place.parent.exists():
                    place.parent.mkdir()
                    place.parent.chmod(0o755)  # the service's umask would shut `arcade check` out
                is_config = place == self.path
                _take_after(place, new, is_private=is_config and has_secret)
                new.replace(place.resolve() if is_config else place)
            sync_folder(place.parent)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Files are named as the owner knows them, from the config's folder."""

        def short(text: str) -> str:
            return text.replace(f"{self._staging}{os.sep}", "").replace(f"{self.path.parent}{os.sep}", "")

        try:
            yield
        except OSError as error:
            raise UserError(f"{self.path.parent} cannot be changed: {error.strerror}") from None
        except UserError as error:
            problems = (
                each._replace(file=short(each.file), words=short(each.words)) for each in error.problems
            )
            raise UserError(problems) from None
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)


def locked(key: str) -> UserError:
    return UserError(say("This page cannot change {key}.", key=key[:80]), key=key)


def _take_after(old: Path, new: Path, is_private: bool) -> None:
    """Gives a file the owner and the mode of the one that it replaces."""
    mode = stat.S_IMODE(old.stat().st_mode) if old.exists() else 0o644
    if old.exists() and hasattr(os, "chown"):
        with suppress(PermissionError):  # only root may give a file away
            os.chown(new, old.stat().st_uid, old.stat().st_gid)
    new.chmod(mode & ~stat.S_IRWXO if is_private else mode)
