"""The config as it is being learnt, and its safe way to the disk."""

import os
import stat
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from arcade.api.settings import settings_of
from arcade.builder.header import part_name, place
from arcade.config.file import MAX_BYTES, load_config, parse_config
from arcade.config.keys import Config
from arcade.config.pins import I2C_PINS, Pin
from arcade.names import UserError
from arcade.storage.files import spare_name
from arcade.text.files import read_text


class Draft:
    """It edits the file's own tables, not a Config, so every other key stays as it was typed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = self._read()
        self.old = parse_config("") if self._text is None else load_config(path)
        self.pins = self.old.pins()  # by key
        self.learnt: set[str] = set()  # the keys whose pins were seen to work
        self.buses = {name: part.bus for name in ("oled", "arduino") if (part := getattr(self.old, name))}
        self.release_ms = self.old.timing.release_ms
        self._tables = tomllib.loads(self._text or "")

    @property
    def changed(self) -> bool:
        return self._tables != tomllib.loads(self._text or "")

    def bus_pins(self) -> set[int]:
        return {gpio for bus in self.buses.values() for gpio in I2C_PINS.get(bus, ())}

    def set(self, key: str, value: Any) -> None:
        section, name = key.split(".")
        section = _spelling(self._tables, section)
        if not isinstance(self._tables.get(section), dict):
            self._tables[section] = {}
        self._tables[section][_spelling(self._tables[section], name)] = value

    def wire(self, key: str, pin: Pin) -> None:
        section, name = key.split(".")
        keys = settings_of(type(getattr(Config, section).default))
        self.set(key, keys[name].write(pin))
        self.pins[key] = pin
        self.learnt.add(key)

    def remove(self, key: str) -> None:
        """Leaves out one pin, or a whole part."""
        if "." in key:
            self.set(key, False)
        else:
            self._tables[_spelling(self._tables, key)] = False
            self.buses.pop(key, None)
        self.pins = {k: pin for k, pin in self.pins.items() if key not in (k, k.split(".")[0])}

    def settle(self) -> list[str]:
        """Leaves out whatever was skipped and has lost its pin to something else, and says so."""
        taken = {self.pins[key].gpio for key in self.learnt if key in self.pins} | self.bus_pins()
        notes = []
        for key, pin in list(self.pins.items()):
            if key in self.pins and key not in self.learnt and pin.gpio in taken:
                section = key.split(".")[0]
                whole = section in ("rgb", "digits") and key != "digits.enable"
                self.remove(section if whole else key)
                notes.append(
                    f"{place(pin.gpio)} is no longer the {part_name(key)}, "
                    f"so {section if whole else key} is now false."
                )
        return notes

    def check_writable(self) -> None:
        """So that nobody finds out after the last question."""
        folder = next(parent for parent in self.path.resolve().parents if os.path.exists(parent))
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise UserError(f"{self.path} cannot be written: use sudo, or name another file with --config")

    def save(self) -> Path | None:
        """Replaces the file in one step. Returns where the old one is kept, if there was one."""
        text = tomli_w.dumps(self._tables)
        try:
            parse_config(text, self.path.parent)
        except UserError as error:
            raise UserError(f"{self.path} is unchanged, as the new one would not load: {error}") from None
        if self._read() != self._text:
            raise UserError(f"{self.path} was edited meanwhile, and is left so: run arcade setup again")
        path = self.path.resolve()
        try:
            if self._text is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                _write(path, text.encode(), like=None)
                return None
            copy = spare_name(path, "backup")
            _write(copy, path.read_bytes(), like=path.stat())
            _write(path, text.encode(), like=path.stat())
        except OSError as error:
            raise UserError(f"{self.path} is unchanged ({error.strerror}): check the disk") from None
        return copy

    def _read(self) -> str | None:
        return read_text(self.path, MAX_BYTES) if os.path.exists(self.path) else None


def _spelling(table: dict[str, Any], name: str) -> str:
    """A file may have a key in any letter case."""
    return next((key for key in table if key.lower() == name), name)


def _write(path: Path, data: bytes, like: os.stat_result | None) -> None:
    # mkstemp's file is private until it has the old one's owner and mode: there may be a password in it.
    descriptor, scratch = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if like:
                os.fchown(descriptor, like.st_uid, like.st_gid)
            os.fchmod(descriptor, stat.S_IMODE(like.st_mode) if like else 0o644)
            os.fsync(descriptor)
        os.replace(scratch, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(scratch)
