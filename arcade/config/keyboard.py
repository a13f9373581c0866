"""What `keyboard = true` means: each standard input also answers to its keys on the virtual page."""

from typing import Any

from arcade.config.keys import Config
from arcade.config.parts import Key
from arcade.config.tables import lowered
from arcade.text.language import say

# The first is the one that the screens name.
KEYS = {
    "red": ("KEY_Q", "KEY_LEFT"),
    "green": ("KEY_C", "KEY_ENTER", "KEY_KPENTER"),
    "blue": ("KEY_M", "KEY_RIGHT"),
    "yellow": ("KEY_P",),
    "black": ("KEY_SPACE",),
    "launch": ("KEY_L",),
    "drain": ("KEY_D",),
    "tilt": ("KEY_T",),
    **{f"target{n}": (f"KEY_{n}",) for n in range(1, 5)},
}


def with_every_input(typed: dict[str, Any]) -> dict[str, Any]:
    """For `defaults = false`: a standard input that the config does not mention is its key alone."""
    if not isinstance(given := typed.get("inputs", {}), dict):
        return typed
    absent = [name for name in KEYS if name not in lowered(given)]
    return typed | {"inputs": {name: {"key": KEYS[name][0]} for name in absent} | given}


def spare_keys(config: Config) -> dict[str, str]:
    """The input that each key works as well. A key that the config gives to an input works only that."""
    taken = {source.name for source, _ in config.inputs.values() if isinstance(source, Key)}
    fitted = [name for name in KEYS if config.keyboard and name in config.inputs]
    return {key: name for name in fitted for key in KEYS[name] if key not in taken}


def caps_of(config: Config) -> dict[str, str]:
    """What is written on the key of each input that has its usual one."""
    spare, caps = spare_keys(config), {}
    for name, (key, *_) in KEYS.items():
        if key in spare or (name in config.inputs and config.inputs[name].source == Key(key)):
            caps[name] = say("Space") if key == "KEY_SPACE" else key.removeprefix("KEY_")
    return caps
