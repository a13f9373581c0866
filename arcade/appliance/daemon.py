"""The daemon's life: read the config, build the machine, and run it until told to stop or to start again."""

import logging
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from arcade.api.settings import settings_of
from arcade.appliance.flippers import note_relay
from arcade.appliance.follower import Follower
from arcade.appliance.network import can_ask_root
from arcade.appliance.stop import Stop
from arcade.appliance.systemd import Systemd
from arcade.appliance.web_switch import WebSwitch
from arcade.config.file import SYSTEM_CONFIG, load_config
from arcade.config.keys import Config, pins_of
from arcade.drivers.factory import is_pi, open_pins
from arcade.drivers.fitting import Hardware
from arcade.drivers.i2c import open_bus
from arcade.names import MS, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.loop_guard import LoopGuard
from arcade.runtime.machine import Machine
from arcade.services.preferences import choices_in
from arcade.storage.files import is_lost_at_power_off
from arcade.storage.last_good import note_as_good

if TYPE_CHECKING:
    from arcade.appliance.recovery import RecoveryMode
    from arcade.runtime.door import Door
    from arcade.runtime.settings import SettingsService
    from arcade.web.room_site import RoomSite
    from arcade.web.server import Server
    from arcade.web.virtual import VirtualSite

log = logging.getLogger(__name__)
clock = time.monotonic_ns

LOOPBACK = "127.0.0.1"
WAITING = "READY=1\nWATCHDOG=1"  # for a mended config, which is the job now: the boot must not wait with us
STILL_STARTING = "EXTEND_TIMEOUT_USEC=30000000"  # not ready, or the installer would keep a release that fails


class Daemon:
    def __init__(self, args: Namespace, stop: Stop) -> None:
        self._args = args
        self._stop = stop
        self._systemd = Systemd()
        self._on_pins = args.cabinet == "pi" or (args.cabinet == "auto" and is_pi())
        # The settings page needs a file to save in, even where there is no config.
        spare = args.state_dir / "settings" / SYSTEM_CONFIG.name
        self._path: Path = args.config or (SYSTEM_CONFIG if SYSTEM_CONFIG.exists() else spare)
        self._server = cache(_new_server)
        self._restarts = 0  # that the settings page has asked for
        # The virtual cabinet's two ports. Open pages find it again only if a restart keeps them.
        self._port: int = args.port
        self._web_port: int | None = None if args.port else 0

    def run(self) -> int:
        while not self._stop.asked:
            restarts = self._restarts
            try:
                config, catalogue = self._read()
            except UserError as mistake:
                self._await_mending(mistake)
                continue
            try:
                self._play(config, catalogue)
            except UserError as obstacle:  # a pin that is taken, say
                self._wait_out(obstacle)
                if self._systemd.installed:
                    return 0 if self._stop.asked else 1
                continue
            if self._systemd.installed or self._restarts == restarts:
                break  # systemd starts the service again, in a process that has claimed nothing
        return 0

    @property
    def _has_terminal(self) -> bool:
        """Whether whoever gave us this config will see why we end."""
        return not (self._systemd.installed or self._restarts)

    def _read(self) -> tuple[Config, Catalogue]:
        config = load_config(self._path if self._args.config or self._path.exists() else None)
        with LoopGuard(lambda: self._stop.asked):
            return config, Catalogue(config, self._args.game)

    def _play(self, config: Config, catalogue: Catalogue) -> None:
        with ExitStack() as stack:
            try:
                machine = self._build(config, catalogue, stack)
            except Exception as error:
                if isinstance(error, UserError) or self._has_terminal:
                    raise
                # A setting may be the cause, and a daemon that only crashed would give no way to undo it.
                log.exception("the arcade failed as it started")
                raise UserError(f"it failed as it started ({type(error).__name__}): see its log") from None
            self._stop.then(machine.stop)
            stack.callback(self._stop.then, lambda: None)
            games = ", ".join(game.title for game in catalogue.playable())
            log.info("ready, with %s", games or "no playable game")
            machine.run(LoopGuard(lambda: self._stop.asked))

    def _build(self, config: Config, catalogue: Catalogue, stack: ExitStack) -> Machine:
        state_dir = self._args.state_dir
        hardware, page = (_real(config, stack), None) if self._on_pins else self._virtual(config, stack)
        machine = Machine(config, catalogue, hardware, state_dir, Random())
        stack.callback(machine.close)
        if self._on_pins and is_lost_at_power_off(
            state_dir, Path("/proc/mounts").read_text(errors="replace")
        ):
            machine.services.health.disk_forgets = True
            log.warning("%s is on an overlay file system, so scores are lost at power-off", state_dir)
        door = cache(partial(_new_door, machine))
        self._start_bridges(machine, door, stack)
        self._start_web(machine, door, self._start_settings(machine, door, stack), stack)
        if can_ask_root():
            from arcade.appliance.network.running import follow_the_network

            follow_the_network(machine, door, stack)
        if page:
            from arcade.appliance.virtual_page import join

            door().later(partial(join, page, door()))
        if catalogue.wants_a_workshop:
            from arcade.appliance.workshop import Workshop

            stack.enter_context(Workshop(machine, catalogue, page.show_mistakes if page else None))
        stack.enter_context(self._systemd.watching(machine, hardware.pins.alive))
        note_as_good(state_dir, config.text)
        return machine

    def _start_bridges(self, machine: Machine, door: Callable[[], "Door"], stack: ExitStack) -> None:
        """They start again when their keys change, or the games that they offer."""
        config, running = machine.config, stack.enter_context(ExitStack())

        def look() -> object:
            is_on = config.homey.enabled or config.mqtt.enabled
            keys = (config.homey, config.mqtt) if is_on else ()
            values = [getattr(table, name) for table in keys for name in settings_of(type(table))]
            return values and (values, [*machine.services.plays.games])

        def start() -> None:
            running.close()
            if follower.seen:
                from arcade.bridges import start_bridges

                start_bridges(door(), running)

        follower = Follower("bridges", machine, look, start)
        stack.callback(follower.close)
        start()

    def _start_settings(
        self, machine: Machine, door: Callable[[], "Door"], stack: ExitStack
    ) -> Callable[[], "SettingsService"]:
        """The service is made when a page or a choice on the cabinet first needs it."""
        making, closing = threading.Lock(), stack.enter_context(ExitStack())

        def restart() -> None:
            log.info("restarting, with the settings that the owner has saved in %s", self._path)
            self._restarts += 1
            if self._loopback(machine.config):
                self._web_port = urlsplit(machine.services.scoreboard.address()).port or self._web_port
            machine.stop()

        @cache
        def make() -> "SettingsService":
            from arcade.appliance.live_settings import LiveSettings

            closing.callback((live := LiveSettings(self._path, machine, door(), restart)).close)
            return live

        def settings() -> "SettingsService":
            with making:
                return make()

        filer = Follower("settings", machine, lambda: choices_in(machine.store), lambda: settings().refresh())
        stack.callback(filer.close)
        if filer.seen:
            machine.call(filer.follow)
        return settings

    def _start_web(
        self,
        machine: Machine,
        door: Callable[[], "Door"],
        settings: Callable[[], "SettingsService"],
        stack: ExitStack,
    ) -> None:
        def extend(site: "RoomSite") -> None:
            from arcade.web.settings.routes import add_settings

            add_settings(site, door(), machine.services.wifi)

        loopback = self._loopback(machine.config)
        machine.services.scoreboard.settle_default(on_anyway=not self._on_pins)
        switch = WebSwitch(machine.services, door, self._server, settings, loopback, extend)
        machine.call(switch.start)
        stack.callback(switch.close)

    def _loopback(self, config: Config) -> tuple[str, int] | None:
        """The virtual cabinet's web is on from the start: for this computer alone, unless it is enabled."""
        if self._on_pins or config.web.enabled:
            return None
        return LOOPBACK, config.web.port if self._web_port is None else self._web_port

    def _virtual(self, config: Config, stack: ExitStack) -> tuple[Hardware, "VirtualSite"]:
        import webbrowser

        from arcade.virtual.board import Board
        from arcade.web.virtual import VirtualSite

        board = Board(config, clock)
        page = VirtualSite(board, self._port)
        page.open_on(self._server())
        stack.callback(self._server().shut, page)
        self._port = page.port
        log.info("pin factory mock: the virtual cabinet is at %s", page.url)
        if sys.stdout.isatty() and not self._restarts:
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        return board.hardware(1 * MS), page

    def _await_mending(self, mistake: UserError) -> None:
        def has_changed(stranded: "RecoveryMode") -> bool:
            try:
                self._read()
            except UserError as still:
                return still.problems != mistake.problems
            return True

        if self._has_terminal:
            if self._on_pins:
                from arcade.appliance.notice import Notice

                Notice(mistake, self._path, open_bus, clock).show()
            raise mistake
        self._strand(mistake, is_mistake=True, until=has_changed)

    def _wait_out(self, obstacle: UserError) -> None:
        if self._has_terminal:
            raise obstacle
        self._strand(obstacle, is_mistake=False, until=lambda stranded: stranded.is_unattended)

    def _strand(self, error: UserError, is_mistake: bool, until: Callable[["RecoveryMode"], bool]) -> None:
        from arcade.appliance.recovery import RecoveryMode

        def is_over() -> bool:
            self._systemd.tell(WAITING if is_mistake else STILL_STARTING)
            return self._stop.asked or until(stranded)

        log.error("%s", error)
        self._systemd.cannot_start(str(error))
        stranded = RecoveryMode(error, is_mistake, self._path, self._args.state_dir, self._loopback)
        stranded.wait(is_over)


def run(args: Namespace, stop: Stop) -> int:
    return Daemon(args, stop).run()


# A cabinet with no page and no bridge imports neither of these.


def _new_door(machine: Machine) -> "Door":
    from arcade.runtime.door import Door

    return Door(machine)


def _new_server() -> "Server":
    from arcade.web.server import Server

    return Server()


def _real(config: Config, stack: ExitStack) -> Hardware:
    if relay := pins_of(config.lamps).get("flippers"):
        note_relay(config.gpio.factory, relay.gpio)
    pins = open_pins(config.gpio.factory)
    stack.callback(pins.factory.close)
    return Hardware(pins, open_bus, clock)
