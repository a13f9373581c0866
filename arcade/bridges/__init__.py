"""Homey and MQTT. Each is imported only when the config enables it."""

from contextlib import ExitStack

from arcade.bridges.identity import cabinet_id
from arcade.runtime.door import Door


def start_bridges(door: Door, stack: ExitStack) -> None:
    """Starts the enabled bridges. `stack` stops them."""
    config, id_ = door.config, cabinet_id(door.state_dir)
    if config.homey.enabled:
        from arcade.bridges.homey.bridge import HomeyBridge

        stack.callback(HomeyBridge(config.homey, door, id_).stop)
    if config.mqtt.enabled:
        from arcade.bridges.mqtt.bridge import MqttBridge

        stack.callback(MqttBridge(config.mqtt, door, id_).stop)
