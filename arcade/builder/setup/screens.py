"""Learns which screens are on the I2C bus."""

from contextlib import closing, suppress

import tomlkit

from arcade.builder.computer import USUAL_ADDRESSES, Computer, answers
from arcade.builder.setup.console import Console, confirm
from arcade.builder.setup.draft import Draft
from arcade.config.screens import ArduinoKeys, LcdKeys, OledKeys

SCREENS = {"oled": ("OLED", OledKeys), "arduino": ("Arduino", ArduinoKeys), "lcd": ("LCD", LcdKeys)}


def learn_screen(console: Console, draft: Draft, computer: Computer, key: str) -> None:
    name, default_keys = SCREENS[key]
    if not confirm(console, f"Is an {name} fitted?"):
        return draft.remove(key) if key in draft.buses else None
    configured = draft.old.screens()
    screen = configured.pop(key, None) or default_keys()
    taken = {other.address for other in configured.values() if other.bus == screen.bus}
    addresses = [screen.address, *(usual for usual in USUAL_ADDRESSES.get(key, ()) if usual not in taken)]
    found = None
    with suppress(OSError), closing(computer.open_bus(screen.bus)) as bus:
        found = next((address for address in addresses if answers(bus, address, oled=key == "oled")), None)
    if found:
        console.say(f"  It answers at {found:#04x}.")
    else:
        console.say("  It does not answer, but goes in the config. arcade doctor will say why.")
    draft.set(f"{key}.address", tomlkit.value(f"{found or screen.address:#04x}"))  # in hex, as on the module
    draft.buses[key] = screen.bus
    return None
