"""What `arcade check` has to say about the language."""

from collections.abc import Iterable, Iterator

from arcade.api.game import Game
from arcade.config.keys import Config
from arcade.kit.probe import probe_of
from arcade.names import Problem, UserError
from arcade.services.preferences import files_of
from arcade.text.catalogue import read, translations_of
from arcade.text.font import glyph
from arcade.text.language import catalogues_of
from arcade.text.latin import stand_in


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
    if unknown := [letter for letter in foreign if not glyph(letter) and stand_in(letter) == "?"]:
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
