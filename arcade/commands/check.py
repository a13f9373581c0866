"""`arcade check`: checks a config, and prints it with its defaults filled in."""

from argparse import Namespace

from arcade.config.file import dump_config, load_config
from arcade.names import UserError


def main(args: Namespace) -> None:
    config = load_config(args.file)
    print(dump_config(config), end="")
    if config.broken_games:
        raise UserError(f"the cabinet will run without these games: {'; '.join(config.broken_games)}")
