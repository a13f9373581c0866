"""`arcade check`: checks a config, and prints it with its defaults filled in."""

import sys
from argparse import Namespace

from arcade.config.file import dump_config, load_config
from arcade.names import UserError
from arcade.runtime.catalogue import Catalogue


def main(args: Namespace) -> None:
    config = load_config(args.file)
    catalogue = Catalogue(config)
    print(dump_config(config, catalogue.as_table()), end="")
    for note in catalogue.notes:
        print(f"arcade: note: {note}", file=sys.stderr)
    if catalogue.broken:
        raise UserError(f"the cabinet will run without these games: {'; '.join(catalogue.broken)}")
