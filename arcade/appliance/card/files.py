"""The owner's files on the card: which are new, and what became of each."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from arcade.names import UserError
from arcade.runtime.settings import Files, SettingsService
from arcade.storage.file_names import check_file
from arcade.storage.files import put_in_place
from arcade.storage.history import CARD
from arcade.text.files import composed, read_text

FORMAT = 1
CONFIG, WIFI = "arcade.toml", "wifi.txt"
PROBLEM = ".problem.txt"
NOT_THE_OWNERS = ("readme.txt", "thumbs.db", "desktop.ini")
HIDDEN = (".", "~$")  # Excel leaves ~$Quiz.xlsx beside a file that is open
WIFI_BYTES = 4096

Refusals = dict[str, str]  # what is wrong with each file that was refused


class BootCard:
    def __init__(self, boot: Path, memory: Path) -> None:
        self._boot = boot
        # A file that stays on the card must not undo, at every boot, what was changed from a phone.
        self._memory = memory

    def take(self, save: Callable[[Files], Refusals], join: Callable[[str], None]) -> list[str]:
        """Hands over all that is new. Returns the problems, each of which is also left beside its file."""
        paths = dict(self._owners_files())
        problems = self._take_wifi(paths[WIFI], join) if WIFI in paths else {}
        problems |= self._take_settings({name: paths[name] for name in paths.keys() - {WIFI}}, save)
        for name, path in paths.items():
            note = path.with_name(path.name + PROBLEM)
            with suppress(OSError):  # a card that is full or read-only still leaves the screen and the log
                if name in problems:
                    advice = "Nothing was changed by this file. Mend it, and start the arcade again."
                    note.write_text(f"{problems[name]}\n\n{advice}\n", encoding="utf-8", newline="\r\n")
                else:
                    note.unlink(missing_ok=True)
        return list(problems.values())

    def _owners_files(self) -> Iterator[tuple[str, Path]]:
        """Those in the folder `arcade`, and a config or a Wi-Fi file that was saved just outside it."""
        top = sorted(self._boot.iterdir())
        for folder in (path for path in top if path.name.lower() == "arcade"):
            for path in sorted(folder.rglob("*")):
                parts = path.relative_to(folder).parts
                is_ours = path.name.lower() in NOT_THE_OWNERS or path.name.endswith(PROBLEM)
                if path.is_file() and not is_ours and not any(part.startswith(HIDDEN) for part in parts):
                    yield "/".join([*map(str.lower, parts[:-1]), _meant(path.name)]), path
        yield from ((_meant(path.name), path) for path in top if _meant(path.name) in (CONFIG, WIFI))

    def _take_wifi(self, path: Path, join: Callable[[str], None]) -> Refusals:
        try:
            try:
                text = read_text(path, WIFI_BYTES)
            finally:
                _shred(path)
            join(text)
        except (UserError, OSError) as error:
            reason = error.within(path) if isinstance(error, UserError) else error
            return {WIFI: f"{path.name}: {reason}. It is deleted once read, so save a new one"}
        return {}

    def _take_settings(self, paths: dict[str, Path], save: Callable[[Files], Refusals]) -> Refusals:
        before, problems = self._recall(), {}
        digests, new = {}, {}
        for name, path in sorted(paths.items()):
            try:
                check_file(name, path.stat().st_size)
                data = path.read_bytes()
            except (UserError, OSError) as error:
                problems[name] = str(error)
                continue
            digests[name] = hashlib.sha256(data).hexdigest()
            if digests[name] != before.get(name):
                new[name] = data
        if new:
            problems |= save(new)
        taken = {name: digest for name, digest in digests.items() if name not in problems}
        if taken != before:
            self._remember(taken)
        return problems

    def _recall(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._memory.read_bytes())["taken"])
        except (OSError, ValueError):
            return {}

    def _remember(self, taken: dict[str, str]) -> None:
        new = self._memory.with_suffix(".new")
        new.write_text(json.dumps({"format": FORMAT, "taken": taken}))
        put_in_place(new, self._memory)


def offer(settings: SettingsService, files: Files) -> Refusals:
    """Saves the files together, since one may name another, but leaves out those that are at fault."""
    problems: Refusals = {}
    while rest := {name: data for name, data in files.items() if name not in problems}:
        try:
            settings.change({}, rest, CARD)
            break
        except UserError as error:
            named = (rest.keys() - {CONFIG}) & {problem.file for problem in error.problems}
            for name in sorted(named or rest.keys() & {CONFIG} or rest):
                problems[name] = str(UserError(p for p in error.problems if p.file == name or not named))
    return problems


def _meant(name: str) -> str:
    """Editors add an ending of their own, which Windows and macOS then hide."""
    name = composed(name)
    lower = name.lower()
    if (
        lower.partition(".")[0] == "wifi"
        and lower.endswith((".txt", ".rtf", "wifi"))
        and PROBLEM not in lower
    ):
        return WIFI
    if lower.removesuffix(".txt") == CONFIG:
        return CONFIG
    return name[: -len(".txt")] if lower.endswith((".toml.txt", ".csv.txt")) else name


def _shred(path: Path) -> None:
    """Deleting alone would leave the password for any program that undeletes."""
    with path.open("r+b") as file:
        file.write(bytes(min(path.stat().st_size, WIFI_BYTES)))
        file.flush()
        os.fsync(file.fileno())
    path.unlink()
