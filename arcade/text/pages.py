"""Gives the web pages their words, from the same catalogues as the screens."""

import json
from functools import cache
from pathlib import Path

from arcade.text.language import catalogues_of, in_use

PLURAL_NUMBERS = 200  # every language's rule repeats itself each hundred from 100 on


def words_script() -> str:
    """The JavaScript module that a page imports as /words.js, in the language that is in use."""
    return _script(in_use().code)


@cache
def _script(code: str) -> str:
    words: dict[str, list[str]] = {}
    forms: list[int] = []
    for path in catalogues_of(code):
        from arcade.text.catalogue import compiled, read, translations_of

        catalogue, _ = read(path)
        words = {entry.msgid: translations_of(entry) for entry in catalogue}
        forms = list(map(vars(compiled(catalogue))["plural"], range(PLURAL_NUMBERS)))
    language = json.dumps({"code": code, "words": words, "forms": forms}, ensure_ascii=False)
    return f"const language = {language};\n{Path(__file__).with_name('words.js').read_text('utf-8')}"
