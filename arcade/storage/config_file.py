"""Changes keys in a config file, and leaves its comments, its order and all else as it was typed."""

import os
import re
import stat
import sys
import tempfile
from collections.abc import MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit

from arcade.config.dotted import Keys, is_same, is_switch, keys_of, setting_at
from arcade.config.file import MAX_BYTES, parse_config
from arcade.config.keys import Config
from arcade.config.parts import Named
from arcade.config.tables import OFF, lowered
from arcade.names import UserError
from arcade.storage.files import put_in_place, spare_name
from arcade.text.files import read_text
from arcade.text.toml import parse_toml


class ConfigFile:
    """Keys are dotted, as in `games.pinball.balls`, and match in any letter case. The file need not exist."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` stands in for the file's own, which is then not read."""
        self.path = path
        self._original = self._read() if text is None else None
        start = (self._original or "") if text is None else text
        self._line_end = "\r\n" if "\r\n" in start else "\n"
        try:
            self._load(start.replace("\r\n", "\n"))
        except UserError as error:
            raise error.at(file=str(path)) from None
        self._typed = self._keys

    @property
    def text(self) -> str:
        return self._document.as_string().replace("\n", self._line_end)

    @property
    def changed(self) -> bool:
        return self._keys != self._typed

    def get(self, key: str) -> Any:
        """The value as it is typed, or None if it is not."""
        value: Any = self._keys
        for name in key.split("."):
            value = value.get(_spelling(value, name)) if isinstance(value, dict) else None
        return value

    def set(self, key: str, value: Any) -> None:
        """`value` is as a Setting's `write` gives it. A dict is written in braces, on one line."""
        if repr(self.get(key)) == repr(value):
            return None
        *parents, last = key.split(".")
        if parents and not isinstance(self.get(".".join(parents)), dict):
            return self._add_table(parents, {last: value})
        table = self._table(parents)
        name = _spelling(table, last)
        is_spread = isinstance(self.get(key), dict) and not isinstance(table[name], tomlkit.items.InlineTable)
        if is_spread or isinstance(table.get(name), tomlkit.items.AoT):
            self.unset(key)  # a [table], [[several]] or dotted keys cannot become one line where they stand
            return self.set(key, value)
        if not parents and name not in table:
            return self._add_at_top(name, value)
        table[name] = _inline(value)
        return self._load(self._document.as_string())

    def unset(self, key: str) -> None:
        """Takes a key out. Its lines stay as comments if they had any."""
        if self.get(key) is not None:
            before = self._document.as_string()
            *parents, last = key.split(".")
            table = self._table(parents)
            del table[_spelling(table, last)]
            after = _with_lost_lines(before, self._document.as_string())
            self._load(after if before.endswith("\n\n") else re.sub(r"\n+\Z", "\n", after))

    def put(self, changes: Keys) -> None:
        """Makes `keys_of` the text give these values. What is switched off keeps its keys."""
        before = keys_of(self.text)
        changes = {
            key: value for key, value in changes.items() if not is_same(before.get(key.lower()), value)
        }
        switches = {key: value for key, value in changes.items() if is_switch(key)}
        for key in (key for key in changes if not is_switch(key)):
            table = key.rpartition(".")[0]
            if isinstance(named := setting_at(table), Named) and self.get(table) is False:
                for standard in named.standard:  # the others must stay unfitted
                    self.set(f"{table}.{standard}", False)
            if is_switch(table):
                switches.setdefault(table, before.get(table, True))
            self.unset(key) if changes[key] is None else self.set(key, changes[key])
        for key, is_on in switches.items():
            self._switch(key, is_on)

    def check(self) -> Config:
        """The config as it would be. The games' own tables are checked by making a Catalogue of it."""
        if len(self.text.encode()) > MAX_BYTES:
            raise UserError(f"it is over the limit of {MAX_BYTES // 1024} KiB")
        config = parse_config(self.text, self.path.parent)
        config.path = self.path
        return config

    def save(self) -> Path | None:
        """Replaces the file in one step. Returns where the old one is kept, if there was one."""
        try:
            self.check()
        except UserError as error:
            raise UserError(f"{self.path} is unchanged, as the new one would not load: {error}") from None
        if self._read() != self._original:
            raise UserError(f"{self.path} was edited meanwhile, and is left so: make the change again")
        path, copy = self.path.resolve(), None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            like = None if self._original is None else path.stat()
            if like:
                replace_file(copy := spare_name(path, "backup"), path.read_bytes(), like)
            replace_file(path, self.text.encode(), like)
        except OSError as error:
            raise UserError(f"{self.path} is unchanged ({error.strerror}): check the disk") from None
        self._original, self._typed = self._read(), self._keys
        return copy

    def _switch(self, key: str, is_on: Any) -> None:
        table = self.get(key)
        has_keys = isinstance(table, dict) and lowered(table).keys() - {OFF}
        if has_keys and is_on is False:
            self.set(f"{key}.{OFF}", True)
        elif has_keys:
            self.unset(f"{key}.{OFF}")
        elif is_on is None:
            self.unset(key)
        elif not (table == {} and is_on is True):
            self.set(key, is_on)

    def _add_at_top(self, name: str, value: Any) -> None:
        """tomlkit would put it between the first table and the comment that introduces that."""
        text, line = self._document.as_string(), tomlkit.dumps({name: _inline(value)})
        for table in re.finditer(r"(?m)^(#.*\n)*[ \t]*\[", text):
            with suppress(UserError):  # that bracket is inside a value of several lines
                parse_toml(top := text[: table.start()])
                return self._load(f"{top.rstrip()}\n{line}\n".lstrip() + text[table.start() :])
        return self._load(f"{text.rstrip()}\n{line}".lstrip())

    def _add_table(self, names: list[str], keys: dict[str, Any]) -> None:
        """Gives `keys` to a table that is not there, or that is `true` or `false`."""
        parents = names[:-1]
        self.unset(".".join(names))
        if self.get(".".join(parents)) is not None and not self._takes_a_heading(parents):
            return self.set(".".join(names), keys)
        spelt = [_spelling(self._parent_of(names[: n + 1]), name) for n, name in enumerate(names)]
        lines = [f"[{'.'.join(tomlkit.key(name).as_string() for name in spelt)}]\n"]
        lines += [tomlkit.dumps({name: _inline(value)}) for name, value in keys.items()]
        self._load(f"{self._document.as_string().rstrip()}\n\n".lstrip() + "".join(lines))
        return None

    def _takes_a_heading(self, names: list[str]) -> bool:
        return isinstance(self.get(".".join(names)), dict) and not any(
            isinstance(self._table(names[: n + 1]), tomlkit.items.InlineTable) for n in range(len(names))
        )

    def _parent_of(self, names: list[str]) -> Any:
        return (self.get(".".join(names[:-1])) if names[1:] else self._document) or {}

    def _table(self, names: list[str]) -> MutableMapping[str, Any]:
        table: Any = self._document
        for name in names:
            table = table[_spelling(table, name)]
        return table  # type: ignore[no-any-return]

    def _load(self, text: str) -> None:
        """It follows every change, or tomlkit's view of a table that is in several places goes stale."""
        self._keys, self._document = parse_toml(text), tomlkit.parse(text)

    def _read(self) -> str | None:
        return read_text(self.path, MAX_BYTES) if os.path.exists(self.path) else None


def _as_comment(line: str) -> str:
    return line if line.strip()[:1] in ("", "#") else f"# {line}"


def _with_lost_lines(before: str, after: str) -> str:
    """Puts back, as comments, each run of removed lines that held a comment."""
    old, new = before.split("\n"), after.split("\n")
    lines: list[str] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        lost = [] if change == "equal" else old[start:end]
        if any("#" in line for line in lost):
            lines += map(_as_comment, lost)
        lines += new[new_start:new_end]
    return "\n".join(lines)


def _inline(value: Any) -> Any:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        items = (tomlkit.item(_inline(item)).as_string() for item in value)
        return tomlkit.value(f"[{', '.join(items)}]")
    if not isinstance(value, dict):
        return value
    pairs = (
        f"{tomlkit.key(k).as_string()} = {tomlkit.item(_inline(v)).as_string()}" for k, v in value.items()
    )
    return tomlkit.value("{ " + ", ".join(pairs) + " }")


def _spelling(table: MutableMapping[str, Any], name: str) -> str:
    return next((key for key in table if key.lower() == name.lower()), name)


def replace_file(path: Path, data: bytes, like: os.stat_result | None) -> None:
    """Writes a file in one step, with the owner and mode of `like`."""
    # mkstemp's file is private until it has the old one's owner and mode: there may be a password in it.
    descriptor, scratch = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            if like and sys.platform != "win32":
                with suppress(PermissionError):  # only root may give a file away
                    os.fchown(descriptor, like.st_uid, like.st_gid)
            os.chmod(scratch, stat.S_IMODE(like.st_mode) if like else 0o644)
        put_in_place(Path(scratch), path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(scratch)
