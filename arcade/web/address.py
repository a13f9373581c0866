"""The names by which the cabinet may be reached, and the address to tell people."""

import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")
SIOCGIFADDR = 0x8915  # Linux's request for an interface's address, which comes back in bytes 20 to 23


def is_our_name(name: str, configured: str) -> bool:
    """A site can point a name of its own at the cabinet, but a bare address is never such a site's."""
    with suppress(ValueError):
        return bool(ip_address(name.strip("[]")))
    own = socket.gethostname().lower().partition(".")[0]
    return name.rstrip(".") in ("localhost", configured.lower(), *(own + domain for domain in HOME_DOMAINS))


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
