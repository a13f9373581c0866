"""All that the daemon may ask of root, as one line of JSON. Root checks every field of it."""

import json
from typing import NamedTuple

from arcade.appliance.card.wifi import Network
from arcade.config.bridges import FIRST_PORT
from arcade.config.hotspot import is_network_name, is_network_password

LONGEST = 4096


class Wish(NamedTuple):
    port: int = 0  # of the pages, if they are on
    hotspot: Network | None = None
    night: str = ""  # "running", or "played" once it has no match left
    # These two are asked for once.
    look: bool = False
    join: Network | None = None

    @property
    def standing(self) -> "Wish":
        return self._replace(look=False, join=None)


def read_wish(line: bytes) -> Wish:
    match json.loads(line):
        case [int(port), hotspot, "" | "running" | "played" as night, bool(look), join]:
            if port and not FIRST_PORT <= port <= 65535:
                raise ValueError("that is no port of the pages")
            if (own := _network(hotspot)) and not (own.password and port):
                raise ValueError("a hotspot needs a password and pages")
            return Wish(int(port), own, night, look, _network(join))
    raise ValueError("that is no wish")


def _network(raw: object) -> Network | None:
    match raw:
        case None:
            return None
        case [str(name), str(password), "", bool(hidden)] if is_network_name(name):
            if not password or is_network_password(password):
                return Network(name, password, "", hidden)
    raise ValueError("that is no network")
