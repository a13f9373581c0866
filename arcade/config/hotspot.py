"""The keys of the cabinet's own Wi-Fi, and what any network's name and password may be."""

import re
from typing import Any

from arcade.api.settings import Configurable, Setting
from arcade.config.bridges import Password, Secret
from arcade.names import UserError
from arcade.text.language import phrase

ADDRESS = "10.42.0.1"  # the cabinet's, on its hotspot


def is_network_name(text: object) -> bool:
    return isinstance(text, str) and text.isprintable() and 1 <= len(text.encode()) <= 32


def is_network_password(text: object) -> bool:
    """A phrase, or the key itself in hex."""
    if not (isinstance(text, str) and text.isprintable()):
        return False
    return 8 <= len(text.encode()) <= 63 or bool(re.fullmatch("[0-9a-fA-F]{64}", text))


class NetworkName(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        if not is_network_name(raw):
            raise UserError(f"{where} must be 1 to 32 plain letters, or fewer of other kinds, in quotes")
        return str(raw)


class NetworkPassword(Password):
    def read(self, raw: Any, where: str) -> Secret:
        if not re.fullmatch("|[ -~]{8,63}", (secret := super().read(raw, where)).text):
            raise UserError(f"{where} must be 8 to 63 plain letters, digits or signs")
        return secret


class Hotspot(Configurable):
    name = NetworkName("Arcade", label=phrase("The network's name"))
    password = NetworkPassword(
        Secret(),
        label=phrase("Password"),
        help=phrase("Without one, the cabinet makes one up. Its screens show it to everybody."),
    )
