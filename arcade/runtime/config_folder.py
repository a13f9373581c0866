"""Changes the config and the files beside it, for an owner with no terminal. Only what works is saved."""

import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from arcade.config.toml_text import parse_toml
from arcade.names import UserError
from arcade.storage.files import put_in_place

MAX_BYTES = 20 << 20
CHECK_SECONDS = 300
_NAME = r"[^\W_][\w ,'()&+.-]{0,99}"
_KEPT = re.compile(rf"{_NAME}\.(toml|csv)|(sounds/)?{_NAME}\.(wav|ogg|mp3)", re.IGNORECASE)

Files = Mapping[str, bytes]  # by their paths from the config's folder, such as "sounds/strike.wav"


class ConfigFolder:
    """Its methods take seconds, so they are not for the game's thread."""

    def __init__(self, config: Path) -> None:
        self.config = config
        self._folder = config.parent
        self._before = self._folder / ".before"  # what the last change replaced; a new file is empty here

    def save(self, files: Files) -> None:
        """Saves them all, or raises a UserError that says what is wrong and saves none."""
        for name, data in files.items():
            check_file(name, len(data))
        try:
            changed = {name: data for name, data in files.items() if data != self._read(name)}
            if changed:
                self._check(changed)
                self._keep_for_undoing(changed)
                self._write(changed)
        except OSError as error:
            raise UserError(f"{self._folder} cannot be changed: {error.strerror}") from None

    @property
    def can_undo(self) -> bool:
        return self._before.is_dir()

    def undo(self) -> None:
        """Takes back the last change that was saved, also after a restart."""
        kept = [path for path in self._before.rglob("*") if path.is_file()]
        files = {path.relative_to(self._before).as_posix(): path.read_bytes() for path in kept}
        self._write({name: data for name, data in files.items() if data or name == self.config.name})
        for name in files.keys() - {self.config.name}:
            if not files[name]:
                (self._folder / name).unlink(missing_ok=True)
        shutil.rmtree(self._before, ignore_errors=True)

    def _check(self, files: Files) -> None:
        code = _games_folder(files.get(self.config.name))
        if code and code != _games_folder(self._read(self.config.name)):
            raise UserError(f"{self.config.name}: games.folder runs code, so only a terminal can change it")
        starts, complaints = self._try(files)
        if starts and complaints:  # an added game that was broken already is no reason to refuse
            old = self._try({})[1]
            complaints = [line for line in complaints if line not in old]
        if complaints or not starts:
            raise UserError("\n".join(complaints) or "the check gave no answer")

    def _try(self, files: Files) -> tuple[bool, list[str]]:
        """Whether the arcade would start with these files, and all that `arcade check` has against them."""
        with tempfile.TemporaryDirectory() as scratch:
            trial = Path(scratch, "trial")
            shutil.copytree(self._folder.absolute(), trial, copy_function=os.symlink)
            for name, data in files.items():
                (trial / name).parent.mkdir(exist_ok=True)
                (trial / name).unlink(missing_ok=True)
                (trial / name).write_bytes(data)
            command = [sys.executable, "-m", "arcade", "check", str(trial / self.config.name)]
            try:
                done = subprocess.run(command, capture_output=True, text=True, timeout=CHECK_SECONDS)
            except subprocess.TimeoutExpired:
                return False, []
        lines = [line.removeprefix("arcade: ") for line in done.stderr.replace(f"{trial}/", "").splitlines()]
        return bool(done.stdout), [line for line in lines if not line.startswith("note: ")]

    def _keep_for_undoing(self, files: Files) -> None:
        shutil.rmtree(self._before, ignore_errors=True)
        self._before.mkdir(mode=0o700)  # the config may hold a password
        for name in files:
            _replace(self._before / name, self._read(name) or b"")

    def _write(self, files: Files) -> None:
        # The config goes last, so that a power cut never leaves it naming a file that is not there.
        for name in sorted(files, key=lambda name: name == self.config.name):
            _replace(self._folder / name, files[name])

    def _read(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if path.exists() else None


def check_file(name: str, size: int) -> None:
    """Refuses a file by its name or its size, so that it need not be read first."""
    if not _KEPT.fullmatch(name):
        raise UserError(
            f"{name:.120}: only .toml and .csv files are taken, and .wav, .ogg and .mp3 files, which may be "
            "in sounds. A name begins with a letter or a digit, and has plain punctuation"
        )
    if size > MAX_BYTES:
        raise UserError(f"{name}: over the limit of {MAX_BYTES >> 20} MiB")


def _games_folder(config: bytes | None) -> list[object]:
    """Every value of `games.folder`, in any letter case, even in a config that has other mistakes."""
    try:
        keys = parse_toml((config or b"").decode("utf-8-sig"))
    except (UserError, UnicodeDecodeError):
        return []
    tables = [table for key, table in keys.items() if key.lower() == "games" and isinstance(table, dict)]
    return [value for table in tables for key, value in table.items() if key.lower() == "folder" and value]


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    descriptor, new = tempfile.mkstemp(dir=path.parent, prefix=".saving-")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
        os.chmod(new, stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o644)
        put_in_place(Path(new), path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(new)
