"""`arcade wiring`: what goes where, as text or as a drawing."""

from argparse import Namespace

from arcade.builder.wiring.drawing import draw
from arcade.builder.wiring.sheet import write_sheet
from arcade.config.file import load_config


def main(args: Namespace) -> None:
    print((draw if args.svg else write_sheet)(load_config(args.config)))
