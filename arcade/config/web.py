"""The keys of the scoreboard, and of the code that keeps guests out of the owner's entries."""

from typing import Any

from arcade.api.settings import Configurable, Setting
from arcade.config.bridges import Address, HostName, Password, Secret
from arcade.names import COLOURS, UserError


class ButtonCode(Password):
    def read(self, raw: Any, where: str) -> Secret:
        buttons = super().read(raw, where).text.lower().replace(",", " ").split()
        if buttons and not (4 <= len(buttons) <= 12 and set(buttons) <= set(COLOURS)):
            raise UserError(f'{where} must be 4 to 12 of the four colours, like "red red blue green"')
        return Secret(" ".join(buttons))


class Web(Configurable):
    enabled = Setting(False)
    bind = Address("0.0.0.0")
    port = Setting(8422, low=1, high=65535)
    host = HostName("localhost")  # one more name that the cabinet answers to
    approve_names = Setting(False)


class Owner(Configurable):
    button_code = ButtonCode(Secret())
