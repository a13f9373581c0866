"""What the screens and the pages know of the Wi-Fi. appliance/network/ does the work."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

WRONG_PASSWORD, NOT_FOUND, NO_ANSWER = "password", "absent", "other"


class WifiStatus(NamedTuple):
    has_radio: bool = False
    is_hosting: bool = False
    joined: str = ""  # the name of the network that the radio is on
    joining: str = ""  # the one that the owner has asked for
    failed: str = ""  # that one again, if it could not be joined
    why: str = ""
    seen: Sequence[str] = ()  # the strongest first


class Welcome(NamedTuple):
    """How to join the hotspot."""

    name: str
    password: str

    @property
    def code(self) -> str:
        """For a QR code, as phones' cameras read it."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in self)
        return f"WIFI:T:WPA;S:{name};P:{password};;"


class Wifi:
    """Any thread may use it."""

    def __init__(self) -> None:
        self.status = WifiStatus()
        self.welcome: Welcome | None = None  # while the hotspot is open
        self.look: Callable[[], None] = lambda: None  # for networks
        self.join: Callable[[str, str, bool], None] = lambda name, password, hidden: None
