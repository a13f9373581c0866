"""Homey and MQTT. Each is imported only when the config enables it."""

from contextlib import ExitStack

from arcade.config.keys import Config
from arcade.machine import Machine


def start_bridges(config: Config, machine: Machine, stack: ExitStack) -> None:
    """Starts the enabled bridges. `stack` stops them."""
