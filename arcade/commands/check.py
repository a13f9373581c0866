"""`arcade check`: checks a config, and prints it with its defaults filled in."""

from argparse import Namespace

from arcade.config.file import dump_config, load_config


def main(args: Namespace) -> None:
    print(dump_config(load_config(args.file)), end="")
