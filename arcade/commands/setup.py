"""`arcade setup`: learns a cabinet that is already wired, and writes its config."""

from argparse import Namespace

from arcade.appliance.lock import is_running
from arcade.builder.setup.interview import set_up
from arcade.cli import SYSTEM_STATE
from arcade.config.file import SYSTEM_CONFIG
from arcade.kit.interview import Terminal
from arcade.names import UserError
from arcade.runtime.computer import Computer


def main(args: Namespace) -> None:
    if is_running(SYSTEM_STATE):
        raise UserError("the arcade is running, and has the pins: sudo systemctl stop arcade")
    set_up(args.config or SYSTEM_CONFIG, Terminal(), Computer())
