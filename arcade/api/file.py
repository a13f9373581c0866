"""A setting that names a file, whose text goes wherever the game's options go."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar, overload

from arcade.api.settings import Configurable, Setting, fingerprint
from arcade.names import UserError
from arcade.text.files import as_stored, read_text

T = TypeVar("T")
NO_FILE: Any = ""
WORKBOOKS = (".xlsx", ".ods")
MAX_KIB = 256  # JSON can make that six times as long, and a recording's header must hold it


class _NamedText(dict[str, str]):
    """To JSON it is the file's name and text, so a recording or a checkpoint needs nothing else."""

    def __init__(self, path: str, text: str, parsed: Any) -> None:
        super().__init__(file=Path(path).name, text=text)
        self.path = path
        self.parsed = parsed


class File(Setting[T]):
    """The config gives a path, and the game reads what `parse` made of the text, or `default` with no file.

    A game that comes with a data file names it as `file`, beside its own, and then needs no `default`.
    `parse` refuses a file by raising ValueError. All plays share its result, so a game must not change that.
    `scoring` is True to give each file its own score table, or a function that picks out what matters.
    """

    def __init__(
        self,
        parse: Callable[[str], T],
        default: T = NO_FILE,
        *,
        file: str = "",
        scoring: bool | Callable[[T], object] = False,
        max_kib: int = MAX_KIB,
        label: str = "",
        help: str = "",
    ) -> None:
        super().__init__(NO_FILE, scoring=bool(scoring), label=label, help=help)
        self._parse = parse
        self._fallback = default
        self._what_scores: Callable[[T], object] = scoring if callable(scoring) else lambda parsed: parsed
        self._max_bytes = min(max_kib, MAX_KIB) * 1024
        if file:
            beside = Path(sys._getframe(1).f_globals["__file__"]).parent
            self.default = self.read(file, "its data file", beside)
            self._fallback = self.parsed(self.default)

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: Configurable, owner: type) -> T: ...
    def __get__(self, instance: Configurable | None, owner: type) -> Any:
        return self if instance is None else self.parsed(instance._values.get(self.name, NO_FILE))

    def parsed(self, value: Any) -> T:
        """What the game reads, given this setting's entry in its options."""
        return value.parsed if value else self._fallback

    def read(self, raw: Any, where: str, beside: Path = Path()) -> Any:
        """`raw` is a path from a config, or the name and text that a recording or a checkpoint holds."""
        match raw:
            case "" | _NamedText():
                return raw
            case {"file": str(path), "text": str(text)} if len(text) <= self._max_bytes:
                pass
            case str() | Path() if "\0" not in str(raw):
                path = str(as_stored(beside / os.path.expanduser(raw)))
                try:
                    text = self._text_of(Path(path))
                except UserError as error:
                    raise error.at(file=path, named_by=where) from None
            case _:
                raise UserError(f"{where} must be the name of a file, in quotes, not {raw!r:.60}")
        try:
            return _NamedText(path, text, self._parse(text))
        except (ValueError, UserError) as error:
            problems = error.problems if isinstance(error, UserError) else str(error)
            raise UserError(problems).at(file=path, named_by=where) from None

    def _text_of(self, path: Path) -> str:
        if path.suffix.lower() not in WORKBOOKS:
            return read_text(path, self._max_bytes)
        from arcade.sheets.workbooks import text_of_workbook

        return text_of_workbook(path, self._max_bytes)

    def write(self, value: Any) -> str:
        return os.path.abspath(value.path) if value else ""

    def show(self, value: Any) -> str:
        return Path(value.path).stem if isinstance(value, _NamedText) else str(value)

    def title_of(self, value: Any) -> str:
        """What heads its scores: the `title` of what `parse` made, or else the file's name."""
        title = getattr(value.parsed, "title", "")
        return title if title and isinstance(title, str) else self.show(value)

    def rule(self, value: Any) -> str:
        if not (self.scoring and value):
            return ""
        own, usual = self._what_scores(value.parsed), self._what_scores(self._fallback)
        return "" if own == usual else f"{self.name}={fingerprint(own)}"
