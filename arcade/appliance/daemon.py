"""The daemon's life: read the config, build the machine, and run it until told to stop."""

import logging
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from arcade.appliance.flippers import note_relay
from arcade.appliance.stop import Stop
from arcade.appliance.systemd import Systemd
from arcade.config.file import SYSTEM_CONFIG, load_config
from arcade.config.keys import Config
from arcade.drivers.factory import Pins, is_pi, open_pins
from arcade.drivers.i2c import open_bus
from arcade.drivers.speaker import Speaker
from arcade.names import MS, UserError
from arcade.remote import start_bridges
from arcade.remote.scoreboard.switch import Switch, on_loopback
from arcade.runtime.cabinet import Hardware
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.loop_guard import LoopGuard
from arcade.runtime.machine import Machine
from arcade.storage.files import is_lost_at_power_off

if TYPE_CHECKING:
    from arcade.appliance.notice import Notice
    from arcade.virtual.server import Server

log = logging.getLogger(__name__)
clock = time.monotonic_ns


def run(args: Namespace, stop: Stop) -> int:
    systemd = Systemd()
    on_pins = args.cabinet == "pi" or (args.cabinet == "auto" and is_pi())
    while not stop.asked:
        try:
            config, catalogue = _read(args.config, stop)
        except UserError as mistake:
            if not systemd.installed:
                if on_pins:
                    _notice(mistake, args.config).show()
                raise
            _await_mending(mistake, args.config, systemd, stop)
            continue
        try:
            _play(config, catalogue, args, on_pins, systemd, stop)
        except UserError as obstacle:
            if not systemd.installed:
                raise
            # A pin that is taken, say. systemd tries again, with a process that has claimed nothing.
            _display(obstacle, args.config, systemd, stop, until=lambda notice: notice.shown_in_full)
            return 0 if stop.asked else 1
        break
    return 0


def _read(path: Path | None, stop: Stop) -> tuple[Config, Catalogue]:
    config = load_config(path)
    with LoopGuard(lambda: stop.asked).watching():
        return config, Catalogue(config)


def _play(
    config: Config, catalogue: Catalogue, args: Namespace, on_pins: bool, systemd: Systemd, stop: Stop
) -> None:
    with ExitStack() as stack:
        page = None
        if on_pins:
            if relay := config.lamps.get("flippers"):
                note_relay(config.gpio.factory, relay.gpio)
            hardware = Hardware(open_pins(config.gpio.factory), open_bus, Speaker(config, clock), clock)
        else:
            hardware, page = _virtual(config, args.port, stack)
        machine = Machine(config, catalogue, hardware, args.state_dir, Random())
        stack.callback(machine.close)
        if on_pins and is_lost_at_power_off(args.state_dir, Path("/proc/mounts").read_text(errors="replace")):
            machine.services.health.disk_forgets = True
            log.warning("%s is on an overlay file system, so scores are lost at power-off", args.state_dir)
        start_bridges(config, machine, stack)
        stack.callback((on_loopback(machine, any_port=not args.port) if page else Switch(machine)).close)
        if page:
            from arcade.appliance.virtual_page import join

            join(page, machine)
        stack.enter_context(systemd.watching(machine, hardware.pins.alive))
        stop.then(machine.stop)
        games = ", ".join(game.title for game in catalogue.playable())
        log.info("ready, with %s", games or "no playable game")
        machine.run(LoopGuard(lambda: stop.asked).watching)


def _virtual(config: Config, port: int, stack: ExitStack) -> tuple[Hardware, "Server"]:
    import threading
    import webbrowser

    from arcade.virtual.board import Board
    from arcade.virtual.server import Server

    board = Board(config, clock)
    server = Server(board, port)
    server.start()
    stack.callback(server.stop)
    log.info("pin factory mock: the virtual cabinet is at %s", server.url)
    if sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    return Hardware(Pins(board.pins, window=1 * MS), board.bus.open, board.speaker, clock), server


def _await_mending(mistake: UserError, path: Path | None, systemd: Systemd, stop: Stop) -> None:
    def has_changed(notice: "Notice") -> bool:
        systemd.tell("READY=1\nWATCHDOG=1")  # waiting is the job now: the boot must not wait with us
        try:
            _read(path, stop)
        except UserError as still:
            return str(still) != str(mistake)
        return True

    _display(mistake, path, systemd, stop, until=has_changed)


def _display(
    error: UserError, path: Path | None, systemd: Systemd, stop: Stop, until: Callable[["Notice"], bool]
) -> None:
    log.error("%s", error)
    systemd.status(f"Cannot start: {error}")
    notice = _notice(error, path)
    while not (stop.asked or until(notice)):
        notice.show()
        time.sleep(0.5)
    notice.clear()


def _notice(error: UserError, path: Path | None) -> "Notice":
    from arcade.appliance.notice import Notice

    return Notice(str(error), path or SYSTEM_CONFIG, open_bus, clock)
