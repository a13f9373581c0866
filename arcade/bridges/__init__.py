"""Homey and MQTT, and the id by which others know this cabinet. Each bridge is imported only if it is on."""

import socket
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from arcade.runtime.door import Door

# The first of these that the machine has. The board comes first, because an image's files are cloned.
_MARKS = ("sys/firmware/devicetree/base/serial-number", "sys/class/net/*/device/net/*/address")


def start_bridges(door: Door, stack: ExitStack) -> None:
    """Starts the enabled bridges. `stack` stops them."""
    config, id_ = door.config, cabinet_id(door.state_dir)
    if config.homey.enabled:
        from arcade.bridges.homey.bridge import HomeyBridge

        stack.callback(HomeyBridge(config.homey, door, id_).stop)
    if config.mqtt.enabled:
        from arcade.bridges.mqtt.bridge import MqttBridge

        stack.callback(MqttBridge(config.mqtt, door, id_).stop)


def cabinet_id(state_dir: Path, root: Path = Path("/")) -> str:
    """Nothing is stored, so it holds on a read-only disk. The directory tells apart one machine's daemons."""
    return "arcade-" + sha256(_machine(root) + b"\0" + bytes(state_dir.resolve())).hexdigest()[:10]


def _machine(root: Path) -> bytes:
    for pattern in _MARKS:
        for path in sorted(root.glob(pattern)):
            with suppress(OSError):
                return path.read_bytes()
    return socket.gethostname().encode()
