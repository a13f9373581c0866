"""A board with no game behind it, for tests that need the exact edges or choose the outputs."""

import contextlib
import time

from arcade.config.file import parse_config
from arcade.names import COLOURS
from arcade.virtual.board import Board
from arcade.web.server import Server
from arcade.web.virtual import VirtualSite


@contextlib.contextmanager
def serving(board):
    server, site = Server(), VirtualSite(board, 0)
    site.open_on(server)
    site.stop = lambda: server.shut(site)
    try:
        yield site
    finally:
        site.stop()


class StandInBoard:
    def __init__(self, inputs, config=""):
        real = Board(parse_config(config), time.monotonic_ns)
        real.on_change = lambda: self.on_change()
        self.config, self.models, self.speaker = real.config, real.models, real.speaker
        self.inputs = inputs
        self.lamp_names = COLOURS
        self.lamps = ()
        self.on_change = lambda: None
        self.stamps = []
        self._edges = []

    def set_input(self, name, closed):
        self.stamps.append(time.monotonic_ns())
        self._edges.append(("+" if closed else "-") + name)

    def edges(self):
        """Such as `+red -red`."""
        return " ".join(self._edges)
