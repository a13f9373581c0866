"""What `arcade check` has to say about the language, and about the letters of a quiz or a table."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.config.keys import Config
from arcade.config.kinds import kinds
from arcade.config.prizes import Prize
from arcade.kit.probe import probe_of
from arcade.names import Problem, UserError
from arcade.services.preferences import files_of
from arcade.text.catalogue import read, translations_of
from arcade.text.font import lacking
from arcade.text.language import catalogues_of


def language_notes(config: Config, games: Iterable[type[Game]]) -> Iterator[Problem]:
    """Mistakes in the language's catalogues, and the screens that cannot show its letters."""
    letters: set[str] = set()
    for path in catalogues_of(config.language, files_of(games)):
        try:
            catalogue, mistakes = read(path)
        except UserError as error:
            catalogue, mistakes = [], error.problems
        yield from mistakes
        letters.update(*(text for entry in catalogue for text in translations_of(entry)))
    # A Latin letter that loses its accent can still be read.
    foreign = sorted(letter for letter in letters if letter.isalpha() and letter > "\u024f")
    language = f'language = "{config.language}"'
    if unknown := lacking("".join(foreign)):
        words = f"no screen can show {language}: the font lacks {' '.join(unknown[:5])}, which will be ?"
        yield Problem(words, key="language")
        return
    for name, part in config.parts.items():
        if foreign and (can_show := probe_of(part).can_show) and not all(map(can_show, foreign)):
            yield Problem(
                f"the {name} cannot show {language}, and will spell it in Latin letters",
                "fit a screen that shows pictures, or choose another language",
                key="language",
            )


def letter_notes(
    config: Config,
    games: Mapping[type[Game], Mapping[str, Any] | None],
    prizes: Mapping[str, Iterable[Prize]] = {},
) -> Iterator[Problem]:
    """The letters in the games' files and prizes that the screens cannot show."""
    screens = " and the ".join(name for name in config.parts if kinds()[name].role == "screen")

    def notes(text: str, file: str, key: str) -> Iterator[Problem]:
        if screens and (unknown := lacking(text)):
            letters = " ".join(unknown[:12]) + (f" and {len(unknown) - 12} more" if unknown[12:] else "")
            words = f"the {screens} cannot show {letters}, which will be ?"
            yield Problem(words, "write them in Latin letters or Hangul", file, named_by=key)

    for game, values in games.items():
        where = f"games.{game.name}"
        yield from notes(" ".join(prize.says for prize in prizes.get(game.name, ())), "", f"{where}.prizes")
        for name, setting in settings_of(game).items():
            if values and isinstance(setting, File) and values[name]:
                # What was parsed has no comments and no teacher's notes.
                yield from notes(
                    repr(setting.parsed(values[name])), setting.write(values[name]), f"{where}.{name}"
                )
