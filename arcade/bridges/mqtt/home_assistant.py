"""The message from which Home Assistant makes one device and its entities."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from arcade.api.game import Game

BIRTH = "homeassistant/status"
EVENTS = ("game_start", "game_over", "high_score")


def config_topic(cabinet: str) -> str:
    return f"homeassistant/device/{cabinet}/config"


def entities_in(message: bytes) -> dict[str, dict[str, str]]:
    """Those of an earlier discovery, each in the form that removes it: one that is only left out stays."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        components = json.loads(message)["cmps"].items()
        return {key: {"p": str(each["p"])} for key, each in components if "unique_id" in each}
    return {}


def discovery(cabinet: str, name: str, base: str, games: Sequence[type[Game]]) -> dict[str, Any]:
    """`base` is the start of the cabinet's own topics."""
    components: dict[str, dict[str, Any]] = {}

    def add(key: str, platform: str, title: str, icon: str, **options: Any) -> None:
        key = re.sub(r"[^A-Za-z0-9_-]", "_", key)
        about = {"p": platform, "unique_id": f"{cabinet}_{key}", "name": title, "icon": f"mdi:{icon}"}
        components[key] = about | options

    def state(expression: str) -> dict[str, str]:
        return {"state_topic": f"{base}/state", "value_template": f"{{{{ {expression} }}}}"}

    add("game", "sensor", "Game", "gamepad-variant", **state("value_json.game or 'idle'"))
    add("last_score", "sensor", "Last score", "counter", **state("value_json.last_score"))
    add(
        "faults",
        "sensor",
        "Faulty parts",
        "wrench",
        entity_category="diagnostic",
        json_attributes_topic=f"{base}/state",
        json_attributes_template="{{ value_json.faults | tojson }}",
        **state("value_json.faults | sort | join(', ') or 'none'"),
    )
    add("event", "event", "Event", "bell-ring", state_topic=f"{base}/event", event_types=EVENTS)
    mute = state("'ON' if value_json.muted else 'OFF'")
    add("mute", "switch", "Mute", "volume-off", command_topic=f"{base}/mute", **mute)
    for game in games:
        start = {"command_topic": f"{base}/start", "payload_press": game.name}
        add(f"start_{game.name}", "button", f"Start {game.title}", "play", **start)
        if game.ranking:
            record = state(f"value_json.records[{game.name!r}]")
            add(f"record_{game.name}", "sensor", f"{game.title} record", "trophy", **record)

    release = version("gpio-arcade")
    return {
        "dev": {"ids": [cabinet], "name": name, "mdl": "GPIO arcade", "sw": release},
        "o": {"name": "gpio-arcade", "sw": release},
        "availability_topic": f"{base}/availability",
        "cmps": components,
    }
