"""arcade-network.service. It runs as root, and only the daemon's user can reach its socket."""

import json
import logging
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, Full, Queue
from subprocess import TimeoutExpired

from arcade.appliance.network.radio import Radio
from arcade.appliance.network.steward import Steward
from arcade.appliance.network.wish import LONGEST, Wish, read_wish

log = logging.getLogger(__name__)

FROM_SYSTEMD = 3  # the socket's descriptor
STEP_SECONDS, STEP_SECONDS_AT_REST = 5, 15
ANSWER_SECONDS = 2  # in which the owner's phone gets its answer, before the network goes
LAPSE_SECONDS = 300  # of silence from the daemon, after which the network is left as it was found


def main() -> None:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    radio = Radio()
    steward, wishes = Steward(radio, time.monotonic), Queue[Wish | None](maxsize=8)
    threading.Thread(target=_listen, args=(steward, wishes), daemon=True).start()
    try:
        _work(steward, wishes)
    finally:
        radio.stop_hosting()
        radio.guard(0, False)


def _work(steward: Steward, wishes: Queue[Wish | None]) -> None:
    """The last wish stands while the daemon restarts."""
    wish, trouble = wishes.get(), ""
    while wish is not None:
        time.sleep(ANSWER_SECONDS if wish.join else 0)
        try:
            steward.step(wish)
            trouble = ""
        except (OSError, TimeoutExpired) as error:
            if trouble != (trouble := str(error)):
                log.warning("%s", trouble)
        is_busy, wish = wish.hotspot and not steward.status.joined, wish.standing
        with suppress(Empty):
            wish = wishes.get(timeout=STEP_SECONDS if is_busy else STEP_SECONDS_AT_REST)


def _listen(steward: Steward, wishes: Queue[Wish | None]) -> None:
    listener, last = socket.socket(fileno=FROM_SYSTEMD), None
    listener.settimeout(LAPSE_SECONDS)
    with suppress(OSError):
        while True:
            with listener.accept()[0] as caller, suppress(OSError, ValueError, RecursionError, Full):
                caller.settimeout(5)
                wish = read_wish(caller.recv(LONGEST))
                if wish.standing != last or wish.join or (wish.look and wishes.empty()):
                    wishes.put_nowait(wish)
                last = wish.standing
                caller.sendall(json.dumps(steward.status).encode())
    wishes.put(None)


if __name__ == "__main__":
    main()
