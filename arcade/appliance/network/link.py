"""The daemon's end: it tells the root unit what is wished, and hears how things stand."""

import json
import logging
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from arcade.appliance.card.wifi import Network
from arcade.appliance.network import SOCKET
from arcade.appliance.network.wish import Wish
from arcade.config.hotspot import Hotspot, is_network_password
from arcade.services.wifi import Welcome, Wifi, WifiStatus
from arcade.storage.files import write_privately

log = logging.getLogger(__name__)

FORMAT = 1
LETTERS = "abcdefhjkmnprstuvwxy2345678"  # none is taken for another on a small screen
LENGTH = 8  # with one more, the QR code would be half the size on an OLED
ASK_SECONDS = 2


class RootLink:
    """`wanted` gives the pages' port or 0, the hotspot's keys, and the `night` of a `Wish`.

    It and `changed` are called on the link's own thread.
    """

    def __init__(
        self,
        wifi: Wifi,
        state_dir: Path,
        wanted: Callable[[], tuple[int, Hotspot | None, str]],
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        self._wifi, self._wanted, self._changed = wifi, wanted, changed
        self._password = cache(partial(own_password, state_dir / "hotspot.json"))
        self._requests = requests = SimpleQueue[dict[str, Any] | None]()
        wifi.look = lambda: requests.put({"look": True})
        wifi.join = lambda name, password, hidden: requests.put({"join": Network(name, password, "", hidden)})
        threading.Thread(target=self._run, name="network", daemon=True).start()

    def close(self) -> None:
        self._requests.put(None)

    def _run(self) -> None:
        request: dict[str, Any] | None = {}
        while request is not None:
            with suppress(OSError, ValueError):  # the unit is starting again
                self._exchange(request)
            try:
                request = self._requests.get(timeout=ASK_SECONDS)
            except Empty:
                request = {}

    def _exchange(self, request: dict[str, Any]) -> None:
        port, keys, night = self._wanted()
        own = Network(keys.name, keys.password.text or self._password(), "") if keys and port else None
        with socket.socket(socket.AF_UNIX) as unit:
            unit.settimeout(60)
            unit.connect(SOCKET)
            unit.sendall(json.dumps(Wish(port, own, night, **request)).encode())
            status = WifiStatus(*json.loads(b"".join(iter(lambda: unit.recv(4096), b""))))
        welcome = Welcome(own.name, own.password) if own and status.is_hosting else None
        wifi = self._wifi
        is_news = (welcome, status.joined, status.why) != (wifi.welcome, wifi.status.joined, wifi.status.why)
        wifi.status, wifi.welcome = status, welcome
        if is_news:
            self._changed()


def own_password(file: Path) -> str:
    """It is kept apart from the config, so that a new config on the card leaves phones able to join."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        if is_network_password(kept := json.loads(file.read_bytes())["password"]):
            return str(kept)
    password = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    try:
        write_privately(file, json.dumps({"format": FORMAT, "password": password}).encode())
    except OSError as error:
        log.warning("the hotspot will have another password at the next start: %s", error)
    return password
