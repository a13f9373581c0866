"""`arcade wiring`: what goes where, as text or as a drawing."""

from argparse import Namespace

from arcade.builder.wiring.drawing import draw
from arcade.builder.wiring.sheet import boot_lines, write_sheet
from arcade.config.file import load_config


def main(args: Namespace) -> None:
    config = load_config(args.config)
    if args.boot:
        print(*(f"{line}\n" for line in boot_lines(config)), sep="", end="")
    else:
        print((draw if args.svg else write_sheet)(config))
