"""The words that players see, in the cabinet's language."""

from collections.abc import Iterable
from gettext import NullTranslations
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")


class Language:
    """A language's words: the cabinet's own, and then those that added games bring."""

    def __init__(self, code: str = ENGLISH, game_files: Iterable[Path] = ()) -> None:
        self.code = code
        self.words = NullTranslations()
        for path in catalogues_of(code, game_files):
            from arcade.text.catalogue import load  # an English cabinet does without it

            self.words.add_fallback(load(path))

    def use(self) -> None:
        """Makes this the language of `say`, on every thread."""
        global _in_use
        _in_use = self


def languages() -> list[str]:
    """The codes of English and of each language that has a catalogue."""
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def catalogues_of(code: str, game_files: Iterable[Path] = ()) -> list[Path]:
    """The catalogues that there are for a language. That of `potato.py` in German is `potato.de.po`."""
    paths = [CATALOGUES / f"{code}.po", *(file.with_suffix(f".{code}.po") for file in game_files)]
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def in_use() -> Language:
    return _in_use


def say(text: str, /, **values: object) -> str:
    """Translates `text`, and then fills it in: `say("Round {n}", n=3)`."""
    translated = _in_use.words.gettext(text) if text else text
    return translated.format(**values) if values else translated


def say_n(one: str, many: str, n: int, /, **values: object) -> str:
    """The same, in the form that suits the number: `say_n("{n} ball", "{n} balls", 3)`."""
    return _in_use.words.ngettext(one, many, n).format(n=n, **values)


def phrase(text: str) -> str:
    """Marks a constant for the catalogues. Pass it to `say` when it is shown."""
    return text


_in_use = Language()
