"""`arcade check`: checks a config, and prints it with its defaults filled in."""

import sys
from argparse import Namespace

from arcade.builder.languages import language_notes
from arcade.config.file import dump_config, load_config
from arcade.config.tables import Mistakes, Problems
from arcade.runtime.catalogue import Catalogue
from arcade.sounds import files
from arcade.sounds.clip import collecting


def main(args: Namespace) -> None:
    problems = Problems()
    try:
        config = load_config(args.file)
    except Mistakes as mistakes:  # the games' tables are checked even so
        config = mistakes.rest
        problems.lines += str(mistakes).split("\n")
    folder = config.audio.sound_folder(config.path) if config.audio else None
    with problems, collecting() as clips:
        catalogue = Catalogue(config)
        if not problems.lines:
            print(dump_config(config, catalogue.as_table()), end="")
            notes = [*catalogue.notes, *catalogue.advice(), *files.unused(folder, clips)]
            for note in (*notes, *language_notes(config, catalogue.settings)):
                print(f"arcade: note: {note}", file=sys.stderr)
        problems.lines += [f"the cabinet will run without this game: {why}" for why in catalogue.broken]
        problems.lines += files.problems(folder, clips)
    problems.settle(None)
