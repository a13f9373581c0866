"""What one port serves, to whom, and under which names. Each part of the web adds its routes to a site."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web

from arcade.text.language import say
from arcade.web.messages import refusal

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")
SIOCGIFADDR = 0x8915  # Linux's request for an interface's address, which comes back in bytes 20 to 23


class Site:
    """Add routes before the server opens it. A handler may raise `UserError`, which the page then shows."""

    def __init__(self, address: tuple[str, int], is_our_name: Callable[[str], bool]) -> None:
        """Port 0 takes any that is free."""
        self.bind, self.port = address
        self.is_our_name = is_our_name
        self.for_anyone: list[web.RouteDef] = []
        self.for_owner: list[web.RouteDef] = []
        self.owner_pages: dict[str, str] = {}  # for the owner's menu: each path, with a `phrase`
        self.on_listening: Callable[[], None] = lambda: None
        self.is_listening = False
        # Has a job run on the server's thread, if that is running. It is safe from any thread.
        self.call: Callable[[Callable[[], object]], None] = lambda job: None

    @property
    def url(self) -> str:
        """Empty unless it is listening."""
        return f"http://{address_for_phones(self.bind)}:{self.port}/" if self.is_listening else ""

    def is_owner(self, request: web.Request) -> bool:
        return False

    def refusal_of(self, request: web.Request) -> web.HTTPException:
        """For somebody else who asks for what is the owner's."""
        return refusal(web.HTTPUnauthorized, say("Only the owner may do that."))


def is_our_name(name: str, configured: str) -> bool:
    """A site can point a name of its own at the cabinet, but a bare address is never such a site's."""
    with suppress(ValueError):
        return bool(ip_address(name.strip("[]")))
    own = own_name()
    return name.rstrip(".") in ("localhost", configured.lower(), *(own + domain for domain in HOME_DOMAINS))


def own_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def address_for_phones(bind: str) -> str:
    """It is asked afresh each time, since the network may come late, or change."""
    if bind != EVERYWHERE:
        return bind
    if sys.platform == "linux":
        from fcntl import ioctl

        with socket.socket(type=socket.SOCK_DGRAM) as any_socket:
            for _, interface in socket.if_nameindex():
                with suppress(OSError):
                    found = ip_address(
                        ioctl(any_socket, SIOCGIFADDR, interface.encode().ljust(40, b"\0"))[20:24]
                    )
                    if not (found.is_loopback or found.is_link_local):
                        return str(found)
    return socket.gethostname()
