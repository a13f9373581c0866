"""A board with no game behind it, for tests that need the exact edges or choose the outputs."""

import contextlib
import time

from arcade.config.file import parse_config
from arcade.drivers.audio.model import Loudspeaker
from arcade.names import COLOURS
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
    def __init__(self, inputs):
        self.inputs = inputs
        self.parts = frozenset({"lamps", "rgb", "digits", "oled", "arduino", "audio"})
        self.lamp_names = COLOURS
        self.lamps = ()
        self.rgb = None
        self.digits = ("", "", "", "")
        self.oled = None
        self.lcd = None
        self.arduino = None
        self.speaker = Loudspeaker(lambda notes, volume: None, lambda: self.on_change(), parse_config(""))
        self.on_change = lambda: None
        self.stamps = []
        self._edges = []

    def set_input(self, name, closed):
        self.stamps.append(time.monotonic_ns())
        self._edges.append(("+" if closed else "-") + name)

    def edges(self):
        """Such as `+red -red`."""
        return " ".join(self._edges)
