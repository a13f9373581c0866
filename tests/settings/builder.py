"""A builder with a phone in one hand, who trips sensors at the pins of a real daemon with the other."""

import time
import tomllib
from multiprocessing.connection import Client

from tests.settings.owner import CODE, sign_in, until

# It runs in the daemon's process. A pin is tied to a level or let go, and stays so over a restart.
WIRES = """
import threading, arcade.virtual.board as virtual
from multiprocessing.connection import Listener
boards, ties, build = [], {{}}, virtual.Board.__init__
def wire_up(board, *args):
    build(board, *args)
    boards.append(board)
    for gpio, level in ties.items():
        board.pins.pin(gpio).force(level)
def serve(listener):
    while True:
        with listener.accept() as hand:
            for gpio, level in hand.recv().items():
                ties[gpio] = level
                boards[-1].pins.pin(gpio).force(level)
            hand.send((boards[-1].text, boards[-1].lamps))
virtual.Board.__init__ = wire_up
threading.Thread(target=serve, args=[Listener({address!r})], daemon=True).start()
"""


class Builder:
    def __init__(self, cabinet, page, folder, config=""):
        self._address = str(folder / "wires")
        self.arcade = cabinet(config, before=WIRES.format(address=self._address)).sign_in()
        self.page = page
        sign_in(page, self.arcade.url, CODE)

    def tie(self, levels):
        """The answer is the words on the screen, and the lamps that are lit."""
        with Client(self._address) as hand:
            hand.send(levels)
            return hand.recv()

    def trip(self, gpio, rest=None):
        """A switch to ground, or with `rest=False` one that is normally closed."""
        for level, seconds in ((False if rest is None else None, 0.05), (rest, 0.2)):  # or it is a rattle
            self.tie({gpio: level})
            time.sleep(seconds)

    def sees(self, words):
        until(lambda: words in self.tie({})[0])

    def tap(self, words):
        self.page.get_by_role("button", name=words, exact=True).click()

    def choose(self, kind):
        self.page.get_by_role("link", name="Add a machine").click()
        self.page.get_by_role("link", name=kind).click()
        self.page.get_by_text("Step 1 of").wait_for()
        self.sees("Test from a phone")

    def next(self):
        step = self.page.get_by_text("· Step").inner_text()
        self.tap("Next")
        self.page.get_by_text(step).wait_for(state="detached")

    def show(self, gpio, rest=None):
        """Trips a sensor, and gives its card."""
        self.trip(gpio, rest)
        (card := self.page.locator(".answer", has_text=f"GPIO{gpio}")).wait_for()
        return card

    def save(self):
        """The config, once the cabinet is using it."""
        self.tap("Add the machine")
        self.tap("Save")
        self.page.get_by_text("The change is in use.").wait_for()
        return self.config()

    def config(self):
        return {
            key: value for key, value in tomllib.loads(self.arcade.path.read_text()).items() if key != "web"
        }
