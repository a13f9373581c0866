"""The names and codes of keyboards', gamepads' and encoders' buttons, from <linux/input-event-codes.h>."""

from arcade.names import UserError


def _run(prefix: str, first: int, names: str) -> dict[str, int]:
    return {prefix + name: code for code, name in enumerate(names.split(), start=first)}


KEYS = {
    **_run("KEY_", 1, "ESC 1 2 3 4 5 6 7 8 9 0 MINUS EQUAL BACKSPACE TAB"),
    **_run("KEY_", 16, "Q W E R T Y U I O P LEFTBRACE RIGHTBRACE ENTER LEFTCTRL"),
    **_run("KEY_", 30, "A S D F G H J K L SEMICOLON APOSTROPHE GRAVE LEFTSHIFT BACKSLASH"),
    **_run("KEY_", 44, "Z X C V B N M COMMA DOT SLASH RIGHTSHIFT KPASTERISK LEFTALT SPACE CAPSLOCK"),
    **_run("KEY_", 59, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NUMLOCK SCROLLLOCK"),
    **_run("KEY_", 71, "KP7 KP8 KP9 KPMINUS KP4 KP5 KP6 KPPLUS KP1 KP2 KP3 KP0 KPDOT"),
    **_run("KEY_", 86, "102ND F11 F12"),
    **_run("KEY_", 96, "KPENTER RIGHTCTRL KPSLASH SYSRQ RIGHTALT LINEFEED"),
    **_run("KEY_", 102, "HOME UP PAGEUP LEFT RIGHT END DOWN PAGEDOWN INSERT DELETE"),
    **_run("KEY_", 183, "F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24"),
    **_run("BTN_", 0x100, "0 1 2 3 4 5 6 7 8 9"),
    **_run("BTN_", 0x110, "LEFT RIGHT MIDDLE SIDE EXTRA"),
    **_run("BTN_", 0x120, "TRIGGER THUMB THUMB2 TOP TOP2 PINKIE BASE BASE2 BASE3 BASE4 BASE5 BASE6"),
    **_run("BTN_", 0x12F, "DEAD SOUTH EAST C NORTH WEST Z TL TR TL2 TR2 SELECT START MODE THUMBL THUMBR"),
    **_run("BTN_DPAD_", 0x220, "UP DOWN LEFT RIGHT"),
    **_run("BTN_TRIGGER_HAPPY", 0x2C0, " ".join(map(str, range(1, 41)))),
}
# An encoder's stick is four switches, which it reports as the two ends of two axes.
AXES = _run("ABS_", 0, "X Y Z RX RY RZ") | _run("ABS_", 0x10, "HAT0X HAT0Y HAT1X HAT1Y")
_ALIASES = {"BTN_A": "BTN_SOUTH", "BTN_B": "BTN_EAST", "BTN_X": "BTN_NORTH", "BTN_Y": "BTN_WEST"}
NAMES = (*KEYS, *(axis + end for axis in AXES for end in "-+"))


def read_key(raw: str, where: str) -> str:
    from difflib import get_close_matches

    spelt = raw.strip().upper()
    known = {name.lower(): name for name in NAMES} | {old.lower(): new for old, new in _ALIASES.items()}
    if spelt.lower() in known:
        return known[spelt.lower()]
    guess = spelt if "_" in spelt else f"KEY_{spelt}"
    near = get_close_matches(guess[:80], NAMES, n=1)
    cure = f"did you mean {near[0]}?" if near else "`arcade setup` finds a button's name when you press it"
    raise UserError(f"{where}: {raw!r:.60} is not the name of a key", cure)
