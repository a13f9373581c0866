"""Homey and MQTT. Each is imported only when the config enables it."""

from contextlib import ExitStack

from arcade.config.keys import Config
from arcade.runtime.machine import Machine


def start_bridges(config: Config, machine: Machine, stack: ExitStack) -> None:
    """Starts the enabled bridges. `stack` stops them."""
    if not (config.homey.enabled or config.mqtt.enabled):
        return
    from arcade.remote.control import Remote

    remote = Remote(machine)
    if config.homey.enabled:
        from arcade.remote.homey.bridge import HomeyBridge

        stack.callback(HomeyBridge(config.homey, machine, remote).stop)
    if config.mqtt.enabled:
        from arcade.remote.mqtt.bridge import MqttBridge

        stack.callback(MqttBridge(config.mqtt, machine, remote).stop)
