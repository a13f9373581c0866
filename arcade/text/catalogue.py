"""Reads a gettext catalogue straight from its .po file, so that there is nothing to compile."""

import logging
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

import polib

from arcade.names import Problem, UserError
from arcade.text.files import read_text

log = logging.getLogger(__name__)

MAX_BYTES = 1024 * 1024


def load(path: Path) -> NullTranslations:
    """The catalogue's words. Whatever is wrong in it is logged, and stays English."""
    try:
        catalogue, mistakes = read(path)
        words: NullTranslations = compiled(catalogue)
    except UserError as error:
        words, mistakes = NullTranslations(), error.problems
    for mistake in mistakes:
        log.warning("%s", mistake)
    return words


def read(path: Path) -> tuple[Any, list[Problem]]:
    """polib's catalogue of the translations that can be used, and what is wrong with the others."""
    text = read_text(path, MAX_BYTES)
    try:
        catalogue = polib.pofile(text + "\n", encoding="utf-8")  # with no newline, it could be a file's name
        catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        compiled(catalogue).ngettext("", "", 1)
    except (OSError, ValueError, LookupError, ArithmeticError) as error:
        raise UserError(f"not a gettext catalogue: {error}", file=str(path)) from None
    mistakes = []
    translated = catalogue.translated_entries()
    catalogue.clear()
    for entry in translated:
        if _can_be_filled_in(entry):
            catalogue.append(entry)
        else:
            mistakes.append(Problem(f'keep the {{fields}} and the lines of "{entry.msgid}"', file=str(path)))
    return catalogue, mistakes


def compiled(catalogue: Any) -> GNUTranslations:
    return GNUTranslations(BytesIO(catalogue.to_binary()))


def translations_of(entry: Any) -> list[str]:
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def fields_of(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, form, convert) for _, name, form, convert in Formatter().parse(text) if name is not None}


def _can_be_filled_in(entry: Any) -> bool:
    """A translation with a field or a line too many would stop the game that shows it."""
    try:
        known = fields_of(entry.msgid) | fields_of(entry.msgid_plural or "")
        return all(
            fields_of(text) <= known and text.count("\n") <= entry.msgid.count("\n")
            for text in translations_of(entry)
        )
    except ValueError:
        return False
