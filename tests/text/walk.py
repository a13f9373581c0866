"""Gathers the cabinet's screens, by playing every game in the catalogue and opening every list."""

import re
from functools import cache
from random import Random

from arcade import MS, SECOND, Frame, Option
from arcade.api.settings import settings_of
from arcade.config.file import parse_config
from arcade.runtime.catalogue import Catalogue
from arcade.testing import Bench

CONFIG = "arduino = false\nrecordings = false\ninputs.tilt = 14\n"
BUTTONS = ["green"] * 4 + ["blue"] * 2 + ["red", "yellow", "black"]
PAUSES = [0, 300 * MS, 400 * MS, 700 * MS, 2500 * MS]


def games():
    return list(Catalogue(parse_config(CONFIG)).settings)


def variations(game):
    """The game as it comes, and then with each option at each of its other choices, or at its ends."""
    yield {}
    for name, option in settings_of(game).items():
        if isinstance(option, Option):
            choices = (True, False) if isinstance(option.default, bool) else option.choices
            if choices and not isinstance(choices[0], str):
                choices = dict.fromkeys((choices[0], choices[-1]))
            yield from ({name: choice} for choice in choices if choice != option.default)


class Walker:
    """Keeps one of each screen, where screens that differ only in their figures or colours are the same."""

    def __init__(self, language):
        self.config = f'language = "{language}"\n{CONFIG}'
        self.screens = {}
        self.scores = []

    def bench(self, game=None, **options):
        bench = Bench(game, config=self.config, **options)
        show = bench.machine.cabinet.show

        def note(frame):
            self._keep(frame)
            return show(frame.replace(text=(), hint="", picture=()))  # the panels get their turn later

        bench.machine.cabinet.show = note
        self._keep(bench.machine.frame)
        return bench

    def play(self, game, options, presses):
        """Now and then it obeys the lamps, so that some rounds are won."""
        dice = Random(f"{game.name}{options}")
        with self.bench(game, **options) as bench:
            inputs = [name for name in bench.board.inputs if name in game.needs and name not in BUTTONS]
            inputs = [*inputs, "tilt"] if inputs else BUTTONS
            for _ in range(presses):
                lit = [name for name in [bench.rgb, *bench.lamps] if name in inputs]
                bench.tap(dice.choice(lit if lit and dice.random() < 0.6 else inputs))
                bench.wait(dice.choice(PAUSES))
            bench.hold("black", 2100 * MS)
            self.scores.append(bench.scores)
            bench.wait(90 * SECOND)
            if not options:
                self.browse(bench, depth=1)

    def browse(self, bench, depth):
        """Steps through a list, and looks behind each entry with green and with yellow."""
        machine, seen = bench.machine, set()
        scene = machine.scene
        while (words := _words(machine.frame)) not in seen and len(seen) < 25:
            seen.add(words)
            for button in ("yellow", "green") if depth else ():
                self._press(bench, button)
                if machine.scene is not scene and machine.running and not machine.services.plays.playing:
                    self.browse(bench, depth - 1)
                machine.go(scene)
                bench.wait(400 * MS)
            self._press(bench, "blue")

    def _press(self, bench, button):
        bench.tap(button)
        bench.wait(400 * MS)

    def _keep(self, frame):
        if any(frame.text) or frame.hint:
            kind = (re.sub(r"\d+", "0", _words(frame)), bool(frame.picture))
            self.screens.setdefault(kind, Frame(frame.text, hint=frame.hint, picture=frame.picture))


def _words(frame):
    return "\n".join([*frame.text, frame.hint])


@cache
def walk(language):
    walker = Walker(language)
    for game in games():
        for options in variations(game):
            walker.play(game, options, presses=40 if options else 150)
    with walker.bench() as bench:
        walker.browse(bench, depth=3)
    return walker
