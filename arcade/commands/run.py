"""`arcade run`: the machine on the real clock, with a Pi's pins or the virtual board."""

import gc
from argparse import Namespace

from arcade.appliance.lock import only_daemon
from arcade.appliance.stop import Stop


def main(args: Namespace) -> int:
    stop = Stop()
    with only_daemon(args.state_dir):
        # Most of start-up is this import, and a SIGTERM in the middle of it is a clean stop too.
        gc.disable()  # all that it makes is there to stay, so the collector need never look at it
        from arcade.appliance.daemon import run

        gc.freeze()
        gc.enable()
        return run(args, stop)
