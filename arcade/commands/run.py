"""`arcade run`: the machine on the real clock, with a Pi's pins or the virtual board."""

from argparse import Namespace

from arcade.appliance.first_imports import sparingly
from arcade.appliance.lock import only_daemon
from arcade.appliance.stop import Stop


def main(args: Namespace) -> int:
    stop = Stop()
    with only_daemon(args.state_dir):
        # Most of start-up is this import, and a SIGTERM in the middle of it is a clean stop too.
        with sparingly():
            from arcade.appliance.daemon import run
        return run(args, stop)
