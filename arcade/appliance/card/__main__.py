"""Only root can change the card and the network. All else is done as the arcade's own user."""

import os
import pwd
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from arcade.appliance.card.files import BootCard, Refusals, offer
from arcade.appliance.card.wifi import join
from arcade.names import UserError
from arcade.runtime.settings import Files, SettingsService

BOOT = Path("/boot/firmware")
CONFIG = Path("/etc/arcade/arcade.toml")
TAKEN = Path("/var/lib/arcade-card/taken.json")


def main() -> None:
    with ProcessPoolExecutor(1, get_context("fork"), _become_the_arcade) as as_arcade:
        problems = BootCard(BOOT, TAKEN).take(lambda files: as_arcade.submit(_offer, files).result(), join)
        os.sync()
        if problems:
            print(*problems, sep="\n", flush=True)
            as_arcade.submit(_show, problems[0]).result()


def _become_the_arcade() -> None:
    os.setsid()  # only the leader of a session can take a console, for a notice on a TV
    user = pwd.getpwnam("arcade")
    os.initgroups(user.pw_name, user.pw_gid)
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)


def _offer(files: Files) -> Refusals:
    return offer(SettingsService(CONFIG), files)


def _show(problem: str) -> None:
    from arcade.appliance.notice import Notice
    from arcade.drivers.i2c import open_bus

    notice = Notice(UserError(problem), CONFIG, open_bus, time.monotonic_ns, title="A file was not taken")
    while not notice.shown_in_full:
        notice.show()
        time.sleep(0.5)
    notice.clear()


if __name__ == "__main__":
    main()
