"""Homey and MQTT. Each is imported only when the config enables it."""

from contextlib import ExitStack

from arcade.config.keys import Config
from arcade.runtime.machine import Machine


def start_bridges(config: Config, machine: Machine, stack: ExitStack) -> None:
    """Starts the enabled bridges. `stack` stops them."""
    if not (config.homey.enabled or config.mqtt.enabled):
        return
    from arcade.bridges.identity import cabinet_id
    from arcade.runtime.door import Door

    door, id_ = Door(machine), cabinet_id(machine.store.folder)
    if config.homey.enabled:
        from arcade.bridges.homey.bridge import HomeyBridge

        stack.callback(HomeyBridge(config.homey, machine, door, id_).stop)
    if config.mqtt.enabled:
        from arcade.bridges.mqtt.bridge import MqttBridge

        stack.callback(MqttBridge(config.mqtt, machine, door, id_).stop)
