"""Gathers the cabinet's screens, by taking every tour in the files *_tours.py."""

import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from arcade import COLOURS, MS, Frame, say
from arcade.testing import Bench
from arcade.text import catalogue
from tests.text import cabinet_tours, fair_tours, game_tours, wifi_tours

_NAMES = vars(game_tours) | vars(fair_tours) | vars(cabinet_tours) | vars(wifi_tours)
TOURS = [tour for name, tour in _NAMES.items() if name.startswith("tour_")]


class Walker:
    """Keeps each screen that has new rows or a new hint, where other figures or players are nothing new."""

    def __init__(self, language):
        self.language = language
        self.screens = []
        self.on_a_tv = []  # each of those as a whole frame, with what stands around it
        self.lines = set()  # every one that was shown
        self.scores = []  # of each cabinet's last game
        self._bench = None
        self._kinds = set()

    @contextmanager
    def cabinet(self, game=None, config="", **keys):
        """A bench whose outputs are left alone, since the panels get their turn later."""
        config = f'language = "{self.language}"\nrecordings = false\n{config}'
        with Bench(game, config=config, **keys) as bench:
            self._bench = bench
            self._colours = re.compile("|".join(say(colour.title()) for colour in COLOURS))
            machine = bench.machine
            machine.cabinet.show = self._keep
            machine.workers = [worker for worker in machine.workers if worker not in machine.cabinet.workers]
            self._keep(machine.frame)
            yield bench
            self.scores.append(bench.scores)

    def press(self, *buttons):
        """Slowly enough that none is taken for a double tap."""
        for button in buttons:
            self._bench.tap(button)
            self._bench.wait(400 * MS)

    def go_to(self, english):
        for _ in range(30):
            if self._bench.machine.frame.text[0] == say(english):
                return
            self._bench.tap("blue")
        raise AssertionError(f"no {english} in this list")

    def page_through(self):
        """Once round a list."""
        self._bench.tap(*["blue"] * len(self._bench.machine.scene.items()))

    def _keep(self, frame, timed=None):
        self.lines.update(frame.text, frame.short, frame.hint.splitlines())
        if any(frame.text) or frame.hint:
            rows = self._colours.sub("C", "\n".join(frame.text)) + "\n" * frame.hint.count("\n")
            kinds = {(re.sub(r"\d+", "0", words), bool(frame.picture)) for words in (rows, frame.hint)}
            if kinds - self._kinds:
                self._kinds |= kinds
                self.on_a_tv.append(
                    (frame, self._bench.machine.cabinet.surround(), self._bench.machine.config)
                )
                self.screens.append(
                    Frame(frame.text, hint=frame.hint, short=frame.short, picture=frame.picture)
                )
        return self._bench.now


@cache
def walk(language):
    walker = Walker(language)
    with patch.object(catalogue, "load", cache(catalogue.load)):  # once for all the cabinets
        for tour in TOURS:
            tour(walker)
    return walker
