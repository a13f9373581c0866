"""Runs one of the arcade's commands, and then tells how much memory that took."""

import os
import signal
import sys
from pathlib import Path

from arcade import cli

LAUNCH = 13  # its pin


def hurry_the_daemon() -> None:
    """It checks its whole store at once, then begins to record a game, and is then stopped."""
    from arcade.appliance import daemon
    from arcade.storage import store
    from arcade.storage.database import Database
    from arcade.storage.recorder import Recorder

    pins = daemon.open_pins("mock")

    def check_and_launch(database: Database, check=Database.check) -> None:
        check(database)
        pins.factory.pin(LAUNCH).drive_low()

    def record_and_stop(recorder: Recorder, state: None, update=Recorder.update) -> None:
        update(recorder, state)
        if recorder._space is not None:  # it has been through the folder
            os.kill(os.getpid(), signal.SIGTERM)

    daemon.open_pins, store.CHECK_DELAY = lambda name: pins, 0
    Database.check, Recorder.update = check_and_launch, record_and_stop


if __name__ == "__main__":
    if sys.argv[1] == "run":
        hurry_the_daemon()
    status = cli.main(sys.argv[1:])
    print(Path("/proc/self/status").read_text(), file=sys.stderr)
    sys.exit(status)
