"""Learns which screens are on the I2C bus."""

from contextlib import closing, suppress

from arcade.builder.computer import OLED_ADDRESSES, Computer, answers
from arcade.builder.setup.console import Console, confirm
from arcade.builder.setup.draft import Draft
from arcade.config.screens import ArduinoKeys, OledKeys


def learn_oled(console: Console, draft: Draft, computer: Computer) -> None:
    if not confirm(console, "Is an OLED fitted?"):
        return draft.remove("oled")
    oled, uno = draft.old.oled or OledKeys(), draft.old.arduino or ArduinoKeys()
    others = [address for address in OLED_ADDRESSES if (oled.bus, address) != (uno.bus, uno.address)]
    return _find(console, draft, computer, "oled", oled.bus, [oled.address, *others])


def learn_arduino(console: Console, draft: Draft, computer: Computer) -> None:
    if not confirm(console, "Is an Arduino fitted?"):
        return draft.remove("arduino")
    uno = draft.old.arduino or ArduinoKeys()
    return _find(console, draft, computer, "arduino", uno.bus, [uno.address])


def _find(
    console: Console, draft: Draft, computer: Computer, part: str, number: int, addresses: list[int]
) -> None:
    found = None
    with suppress(OSError), closing(computer.open_bus(number)) as bus:
        found = next((address for address in addresses if answers(bus, address, oled=part == "oled")), None)
    if found:
        console.say(f"  It answers at {found:#04x}.")
    else:
        console.say("  It does not answer, but goes in the config. arcade doctor will say why.")
    draft.set(f"{part}.address", found or addresses[0])
    draft.buses[part] = number
