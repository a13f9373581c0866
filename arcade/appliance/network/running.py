"""Links a running cabinet to the root unit, as soon as anything in it needs a network."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

from arcade.appliance.follower import Follower
from arcade.config.hotspot import Hotspot
from arcade.runtime.machine import Machine
from arcade.screens.menu import Menu

if TYPE_CHECKING:
    from arcade.runtime.door import Door


def follow_the_network(machine: Machine, door: Callable[[], "Door"], stack: ExitStack) -> None:
    config, services, closing = machine.config, machine.services, stack.enter_context(ExitStack())

    def is_needed() -> bool:
        return services.scoreboard.is_on or config.mqtt.enabled or config.homey.enabled

    def wanted() -> tuple[int, Hotspot | None, str]:
        now = door().snapshot()
        night = "" if not now.night else "running" if now.calls or now.playing else "played"
        return config.web.port if services.scoreboard.is_on else 0, config.hotspot, night

    def show() -> None:
        if isinstance(machine.scene, Menu):  # it gains or loses an entry
            machine.go(machine.flow.menu())
        machine.redraw()

    @cache
    def link_up() -> None:
        from arcade.appliance.network.link import RootLink

        closing.callback(
            RootLink(services.wifi, machine.store.folder, wanted, lambda: machine.call(show)).close
        )

    follower = Follower("network", machine, is_needed, link_up)
    stack.callback(follower.close)
    if follower.seen:
        machine.call(follower.follow)
