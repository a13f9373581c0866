"""The keys of the scoreboard, and of the code that keeps guests out of the owner's entries."""

import re
from typing import Any

from arcade.api.settings import Configurable, Setting
from arcade.config.bridges import FIRST_PORT, Address, HostName, Password, Secret
from arcade.names import COLOURS, UserError
from arcade.text.language import phrase


class ButtonCode(Password):
    def read(self, raw: Any, where: str) -> Secret:
        buttons = super().read(raw, where).text.lower().replace(",", " ").split()
        if buttons and not (4 <= len(buttons) <= 12 and set(buttons) <= set(COLOURS)):
            raise UserError(f'{where} must be 4 to 12 of the four colours, like "red red blue green"')
        return Secret(" ".join(buttons))


class OwnerCode(Password):
    def read(self, raw: Any, where: str) -> Secret:
        digits = "".join(super().read(raw, where).text.split())
        if digits and not re.fullmatch(r"[0-9]{8,20}", digits):
            raise UserError(f"{where} must be 8 to 20 digits, in quotes")
        return Secret(digits)


class Web(Configurable):
    enabled = Setting(False, label=phrase("Serve these pages"))
    bind = Address("0.0.0.0", label=phrase("Address to listen on"))
    port = Setting(8422, low=FIRST_PORT, high=65535, label=phrase("Port"))
    host = HostName(
        "localhost",
        label=phrase("Another name for the cabinet"),
        help=phrase("Needed only if your router gives the cabinet a name of its own."),
    )
    approve_names = Setting(
        False,
        label=phrase("Approve players' names"),
        help=phrase("Guests see a new name only after you have approved it."),
    )
    owner_code = OwnerCode(
        Secret(),
        label=phrase("Your own sign-in code"),
        help=phrase("8 to 20 digits that sign you in at any time, even with no screen."),
    )


class Owner(Configurable):
    button_code = ButtonCode(
        Secret(),
        label=phrase("Button code"),
        help=phrase(
            "4 to 12 colours, such as: red red blue green. The cabinet asks for it before it shows a code."
        ),
    )
