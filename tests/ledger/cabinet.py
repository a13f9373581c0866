"""A cabinet with a plug to pull and a disk that can fail. It is played at the pins."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import time_machine

from arcade import MS, SECOND
from arcade.screens.menu import Menu
from arcade.screens.night import CallUp
from tests.ledger.ledger import FREE_SIZE, TURNS
from tests.play import go_to, leave, next_light
from tests.scoreboard.room import Room
from tests.storage.troubles import connections, full_disk, locked

EVENING = 1_900_000_000  # any date will do
TITLES = {"pinball": "Pinball", "lightgame": "Lightgame"}
CONFIG = f"""
menu.attract_s = 120
[games.pinball]
players = {FREE_SIZE}
balls = {TURNS}
[games.lightgame]
players = {FREE_SIZE}
turns = {TURNS}
"""


@contextmanager
def read_only():
    """As SQLite and `access` report it. Taking the permissions away would not stop root."""
    access = os.access
    with pytest.MonkeyPatch.context() as patch, connections(lambda sql: sql.execute("PRAGMA query_only = 1")):
        patch.setattr(
            os, "access", lambda path, mode, **more: not mode & os.W_OK and access(path, mode, **more)
        )
        yield


TROUBLES = {"full": lambda store: full_disk(), "read-only": lambda store: read_only(), "locked": locked}


class DatedRoom(Room):
    """The date moves with its virtual time."""

    def __init__(self, folder, calendar, began):
        self._calendar, self._began = calendar, began
        super().__init__(config=CONFIG, state_dir=folder)

    @property
    def seconds(self):
        return self._began + self.now / SECOND

    def _clock(self):
        self._calendar.move_to(self.seconds)
        return self.now


class Cabinet:
    def __init__(self):
        self.trouble = None
        self._disk, self._opened, self._cards = ExitStack(), ExitStack(), count()
        self._shelf = Path(self._opened.enter_context(TemporaryDirectory(prefix="arcade-")))
        self._calendar = self._opened.enter_context(time_machine.travel(EVENING, tick=False))
        self.room = DatedRoom(self._shelf / "first", self._calendar, EVENING)
        self._opened.callback(lambda: self.room.close())
        self._opened.push(self._disk)
        self.owner, self.tv = self.room.owner(), self.room.guest()
        self.phones = [self.room.guest() for _ in range(3)]

    def close(self):
        self._opened.close()

    @property
    def now(self):
        return self.room.seconds

    # The disk and the plug.

    def spoil_the_disk(self, trouble, folder=None):
        with self.room._turn:
            self.trouble = trouble
            self._disk.enter_context(TROUBLES[trouble]((folder or self.room.state_dir) / "arcade.db"))

    def mend_the_disk(self):
        with self.room._turn:
            self.trouble = None
            self._disk.close()
        self.room.wait(SECOND)

    def card(self):
        """A copy of the state folder, as the disk has it at this instant."""
        copy = self._shelf / str(next(self._cards))
        return shutil.copytree(self.room.state_dir, copy, ignore_dangling_symlinks=True)

    def files_that_hold(self, text):
        with self.room._turn:
            files = (path for path in self.room.state_dir.rglob("*") if path.is_file())
            return [path.name for path in files if text.encode() in path.read_bytes()]

    @contextmanager
    def cards_meanwhile(self):
        """Gives a list that gains a `card` just before each of SQLite's commits."""
        cards = []

        def trace(statement):
            if statement.strip(" ;") == "COMMIT":
                cards.append(self.card())

        with connections(lambda sql: sql.set_trace_callback(trace)):
            yield cards

    def cut_the_power(self, card=None, trouble=None):
        """The next cabinet starts from a copy, so nothing that this one writes as it stops is of any help."""
        with self.room._turn:
            self.trouble = None
            self._disk.close()
            card = card or self.card()
        self.room.close()
        if trouble:
            self.spoil_the_disk(trouble, card)
        self.room = DatedRoom(card, self._calendar, self.now)
        for browser in (self.owner, self.tv, *self.phones):
            fresh = self.room.guest()
            vars(browser).update(vars(fresh), cookies=browser.cookies)

    # The buttons.

    def pause(self, seconds):
        self.room.wait(round(seconds * SECOND))
        if not self.room.text:
            self.room.tap("blue")
            self.room.wait(SECOND)

    def hold_black_until(self, screen):
        for _ in range(5):
            if isinstance(self.room.machine.scene, screen):
                return
            leave(self.room)
        raise AssertionError(f"the screen says {self.room.text!r}, and is never a {screen}")

    def go_to_the_call_up(self):
        self.hold_black_until(CallUp | Menu)
        if isinstance(self.room.machine.scene, Menu):
            go_to(self.room, "Who is next?").tap("green")

    def find_in_the_menu(self, game):
        """Returns whether it says that a game is saved."""
        self.hold_black_until(Menu)
        return "A game is saved" in go_to(self.room, TITLES[game]).text

    def play_a_ball(self, points):
        self.room.tap("launch")
        self.room.wait((points * 100 - 40) * MS)
        self.room.tap("drain")

    def answer_a_light(self, ms_of):
        colour = next_light(self.room)
        self.room.wait((ms := ms_of(colour)) * MS)
        self.room.tap(colour)
        return colour, ms
