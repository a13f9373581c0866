"""`arcade check`: checks a config, and prints it with its defaults filled in."""

import io
import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path

from arcade.builder.languages import language_notes, letter_notes
from arcade.config.file import dump_config, load_config, placed_in
from arcade.names import Problem, Problems, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.starting import out_of_reach, unpressable_code, unstartable
from arcade.sounds import files
from arcade.sounds.clip import collecting

FORMAT = 1  # of --json


def main(args: Namespace) -> int:
    problems, notes = Problems(), Problems()
    filled_in = ""
    with problems.gathering(), redirect_stdout(sys.stderr):  # an added game may print as it loads
        filled_in = _check(args.file, problems, notes)
    problems.sort(key=Problem.order)
    if args.json:
        lists = {"problems": [p._asdict() for p in problems], "notes": [note._asdict() for note in notes]}
        print(json.dumps({"format": FORMAT, "starts": bool(filled_in), **lists}, indent=2))
        return 1 if problems else 0
    if isinstance(sys.stdout, io.TextIOWrapper):  # TOML is UTF-8, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    print(filled_in, end="")
    for note in notes:
        print(f"arcade: note: {note}", file=sys.stderr)
    return problems.settle(0)


def _check(path: Path, problems: list[Problem], notes: list[Problem]) -> str:
    """Adds to both lists. Returns the config with its defaults, if the arcade would start with it."""
    try:
        config = load_config(path)
    except UserError as error:
        if not (config := error.rest):
            raise
        problems += error.problems  # the games' tables are checked even so
    folder = config.audio.sound_folder(config.path) if config.audio else None
    with collecting() as clips:
        catalogue = Catalogue(config)
        filled_in = "" if problems else dump_config(config, catalogue.as_table())
        if filled_in:
            notes += [*catalogue.notes, *catalogue.advice(), *files.unused(folder, clips)]
            notes += placed_in(config, list(language_notes(config, catalogue.settings)))
            notes += letter_notes(config, catalogue.settings, catalogue.prizes)
            notes += placed_in(config, [*out_of_reach(config, catalogue), *unpressable_code(config)])
            problems += placed_in(config, unstartable(config, catalogue))
        for why in catalogue.broken:
            problems.append(why._replace(words=f"{why.words} (the cabinet will run without this game)"))
        problems += placed_in(config, files.problems(folder, clips))
    return filled_in
