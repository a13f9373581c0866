"""Changes the config and the files beside it, for an owner with no terminal. Only what works is saved."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from arcade.config.file import MAX_BYTES as MAX_CONFIG
from arcade.config.salvage import text_of, typed_values
from arcade.names import Problem, UserError
from arcade.runtime.subcommand import run_arcade
from arcade.sounds.programme import SOUNDS
from arcade.storage.config_file import replace_file
from arcade.storage.file_names import check_file

# By their paths from the config's folder, such as "sounds/strike.wav". None stands for no file.
Files = Mapping[str, bytes | None]


class ConfigFolder:
    """Its methods take seconds, so they are not for the game's thread."""

    def __init__(self, config: Path) -> None:
        self.config = config
        self._folder = config.parent
        self._before = self._folder / ".before"  # what the last change replaced; a new file is empty here

    def save(self, files: Files) -> None:
        """Saves them all, or raises a UserError that says what is wrong and saves none."""
        for name in files.keys() - {self.config.name}:
            check_file(name, len(files[name] or b""))
        with self._explaining():
            changed = {name: data for name, data in files.items() if data != self._read(name)}
            if changed:
                self._folder.mkdir(parents=True, exist_ok=True)
                self.check(changed)
                self._keep_for_undoing(changed)
                self._write(changed)

    @property
    def can_undo(self) -> bool:
        return os.path.isdir(self._before)

    def config_after_undo(self) -> str:
        kept = self._before / self.config.name
        return text_of(kept if os.path.exists(kept) else self.config)

    def undo(self) -> None:
        """Takes back the last change that was saved, also after a restart."""
        with self._explaining():
            kept = [path for path in self._before.rglob("*") if path.is_file()]
            files = {path.relative_to(self._before).as_posix(): path.read_bytes() for path in kept}
            self._write(
                {name: data if data or name == self.config.name else None for name, data in files.items()}
            )
        shutil.rmtree(self._before, ignore_errors=True)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"{self._folder} cannot be changed: {error.strerror}") from None

    def check(self, files: Files) -> None:
        """Raises a UserError if the arcade would be the worse for these files."""
        code = _games_folder((files.get(self.config.name) or b"")[:MAX_CONFIG].decode("utf-8-sig", "replace"))
        if code and code != _games_folder(text_of(self.config)):
            raise UserError("games.folder runs code, so only a terminal can change it", file=self.config.name)
        starts, problems = self._try(files)
        if starts and problems:  # an added game that was broken already is no reason to refuse
            old = {problem._replace(line=None) for problem in self._try({})[1]}
            problems = [problem for problem in problems if problem._replace(line=None) not in old]
        if problems or not starts:
            raise UserError(problems)

    def _try(self, files: Files) -> tuple[bool, list[Problem]]:
        """Whether the arcade would start with these files, and all that `arcade check` has against them."""
        with tempfile.TemporaryDirectory() as scratch:
            trial = _mirror(self._folder.resolve(), Path(scratch))
            if any("/" in name for name in files):
                (trial / SOUNDS).unlink(missing_ok=True)
                _link_all(self._folder.resolve() / SOUNDS, trial / SOUNDS)
            for name, data in files.items():
                (trial / name).unlink(missing_ok=True)
                if data is not None:
                    (trial / name).write_bytes(data)
            output, errors = run_arcade("check", "--json", trial / self.config.name)
        try:
            report = json.loads(output.replace(json.dumps(f"{trial}{os.sep}").strip('"'), ""))
        except ValueError:
            raise UserError(": ".join(["the check gave no answer", *errors[-1:]])) from None
        return report["starts"], [Problem(**problem) for problem in report["problems"]]

    def _keep_for_undoing(self, files: Files) -> None:
        shutil.rmtree(self._before, ignore_errors=True)
        self._before.mkdir(mode=0o700)  # the config may hold a password
        for name in files:
            _replace(self._before / name, self._read(name) or b"")

    def _write(self, files: Files) -> None:
        # New files come before the config and removals after it, so that a power cut never leaves it
        # naming a file that is not there.
        for name in sorted(files, key=lambda name: (files[name] is None, name == self.config.name)):
            if (data := files[name]) is None:
                (self._folder / name).unlink(missing_ok=True)
            else:
                _replace(self._folder / name, data)

    def _read(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if path.exists() else None


def _games_folder(config: str) -> list[object]:
    return [folder for folder in typed_values(config, "games.folder") if folder]


def _mirror(folder: Path, scratch: Path) -> Path:
    """A stand-in for the folder, made of links. Its parents have one too, for a path such as ../tables."""
    for real in (*reversed(folder.parents), folder):
        scratch /= real.name or "root"
        scratch.unlink(missing_ok=True)
        _link_all(real, scratch)
    return scratch


def _link_all(real: Path, stand_in: Path) -> None:
    stand_in.mkdir()
    with suppress(FileNotFoundError, PermissionError):
        for path in real.iterdir():
            (stand_in / path.name).symlink_to(path)


def _replace(path: Path, data: bytes) -> None:
    if not path.parent.exists():
        path.parent.mkdir()
        path.parent.chmod(0o755)  # the service's umask would shut `arcade check` out
    replace_file(path, data, path.stat() if path.exists() else None)
