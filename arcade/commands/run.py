"""`arcade run`: the machine on the real clock, with a Pi's pins or the virtual board."""

import logging
import signal
import sys
import time
from argparse import Namespace
from contextlib import ExitStack
from random import Random

from arcade.bridges import start_bridges
from arcade.cabinet import Hardware
from arcade.config.file import load_config
from arcade.config.keys import Config
from arcade.drivers.factory import Pins, is_pi, open_pins
from arcade.drivers.i2c import open_bus
from arcade.drivers.speaker import Speaker
from arcade.machine import Machine
from arcade.names import MS

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    config = load_config(args.config)
    with ExitStack() as stack:
        if args.cabinet == "pi" or (args.cabinet == "auto" and is_pi()):
            clock = time.monotonic_ns
            hardware = Hardware(open_pins(config.gpio.factory), open_bus, Speaker(clock), clock)
        else:
            hardware = _virtual(config, args.port, stack)
        machine = Machine(config, hardware, args.state_dir, Random())
        stack.callback(machine.close)
        start_bridges(config, machine, stack)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: machine.stop())
        log.info(
            "ready, with %s", ", ".join(game.title for game in machine.lobby.games) or "no playable game"
        )
        machine.run()


def _virtual(config: Config, port: int, stack: ExitStack) -> Hardware:
    import threading
    import webbrowser

    from arcade.virtual.board import Board
    from arcade.virtual.server import Server

    board = Board(config, time.monotonic_ns)
    server = Server(board, port)
    server.start()
    stack.callback(server.stop)
    log.info("pin factory mock: the virtual cabinet is at %s", server.url)
    if sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    return Hardware(Pins(board.pins, window=1 * MS), board.bus.open, board.speaker, time.monotonic_ns)
