"""The keys of the two home-automation bridges."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Any

from arcade.api.settings import Configurable, Setting
from arcade.names import UserError
from arcade.text.language import phrase

MAX_NAME = 20
FIRST_PORT = 1024  # only root may listen on a lower one
MASK = "********"


def is_name(text: object) -> bool:
    """Whether a cabinet may be called this."""
    return isinstance(text, str) and len(text) <= MAX_NAME and text.isprintable()


class Name(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        if not is_name(raw):
            raise UserError(f"{where} must be one line of up to {MAX_NAME} characters, in quotes")
        return str(raw).strip()


class Address(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        text = super().read(raw, where)
        try:
            return text if text == self.default else str(IPv4Address(text))
        except ValueError:
            raise UserError(f'{where} must be an IPv4 address like "192.168.1.20", not {raw!r:.60}') from None


class HostName(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        name_or_ipv6 = r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*"
        if isinstance(raw, str) and re.fullmatch(name_or_ipv6, raw):
            return raw
        # The value is not repeated, since a URL can hold a password.
        raise UserError(f'{where} must be a name or address like "192.168.1.10", with no mqtt:// or port')


@dataclass(frozen=True)
class Secret:
    text: str = field(default="", repr=False)


class Password(Setting[Secret]):
    def read(self, raw: Any, where: str) -> Secret:
        if not isinstance(raw, str):
            raise UserError(f"{where} must be text in quotes")
        return Secret(raw)

    def write(self, value: Secret) -> str:
        return MASK if value.text else ""


class Tls(Setting[bool | str]):
    def read(self, raw: Any, where: str) -> bool | str:
        if isinstance(raw, bool) or (isinstance(raw, str) and raw.startswith("/") and raw.isprintable()):
            return raw
        raise UserError(f"{where} must be true, false, or the full path of a CA certificate in quotes")


class Homey(Configurable):
    enabled = Setting(False, label=phrase("Connect to Homey"))
    bind = Address(
        "0.0.0.0",
        label=phrase("Address to listen on"),
        help=phrase("0.0.0.0 means every network that the cabinet is on."),
    )
    port = Setting(
        46639,
        low=FIRST_PORT,
        high=65535,
        label=phrase("Port"),
        help=phrase("Homey finds the cabinet by itself only on 46639."),
    )
    hub = Address(
        "",
        label=phrase("The Homey's address"),
        help=phrase("Only this address is answered. Leave it empty to answer any."),
    )
    idle_s = Setting(
        60,
        low=5,
        high=3600,
        label=phrase("Leave Homey mode after"),
        unit=phrase("{n} s"),
        help=phrase("The time without a press or a pattern."),
    )
    stay = Setting(
        False, label=phrase("Stay in Homey mode"), help=phrase("Homey mode takes the place of the menu.")
    )


class Mqtt(Configurable):
    enabled = Setting(False, label=phrase("Connect to a broker"))
    host = HostName(
        "localhost",
        label=phrase("The broker's address"),
        help=phrase("A name, or an address such as 192.168.1.10."),
    )
    port = Setting(
        1883, low=1, high=65535, label=phrase("Port"), help=phrase("Usually 1883, or 8883 with encryption.")
    )
    user = Setting("", label=phrase("User name"))
    password = Password(Secret(), label=phrase("Password"))
    tls = Tls(False, label=phrase("Encryption (TLS)"))
    name = Name(
        "", label=phrase("The cabinet's name"), help=phrase("Home Assistant and other cabinets show it.")
    )
