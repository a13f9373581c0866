"""Cabinets made of random parts, played by somebody who presses only what the screens name."""

import json
import re
from random import Random

import pytest

from arcade import COLOURS, MS, SECOND, Game
from arcade.screens.menu import Menu
from tests.play import TARGETS

TABLE = ("launch", "drain", *TARGETS)
BUTTONS = (*COLOURS, "black", "start", "pad1", "pad2", "pad3")
NAMED = re.compile(r"\b(Red|Green|Blue|Yellow|Black|Start|Pad \d|[Ll]aunch)\b")
ROLES = ("choose", "next", "previous", "back")
GAMES = {
    "simon": "true", "lightgame": "{ players = 1, turns = 1 }", "pinball": "true", "yut": "{ players = 2 }",
    "moles": "{ seconds = 20 }", "snake": "true", "quiz": "{ rounds = 5 }",
}  # fmt: skip


def some(dice, names, chance):
    return [name for name in names if dice.random() < chance]


def random_config(dice):
    """The inputs are on expanders, which leaves the header to the other parts."""
    inputs = some(dice, BUTTONS, dice.choice([0.3, 0.6, 0.9])) + some(dice, TABLE, dice.choice([0, 0.8, 1]))
    lines = ["defaults = false", "recordings = false"]
    lines += [f"{part} = true" for part in some(dice, ["lcd", "oled", "digits"], 0.6)]
    lines += [f'inputs.{name} = {{ chip = "mcp23017", pin = {n} }}' for n, name in enumerate(inputs)]
    lines += [f"lamps.{colour} = {18 + COLOURS.index(colour)}" for colour in some(dice, COLOURS, 0.9)]
    buttons = dice.sample(inputs, len(inputs))
    roles = zip(some(dice, ROLES, 0.3), (name for name in buttons if name in BUTTONS), strict=False)
    lines += [f'menu.{role} = "{name}"' for role, name in roles]
    on = some(dice, GAMES, dice.choice([0.3, 0.9]))
    return "\n".join(lines + [f"games.{name} = {GAMES[name] if name in on else 'false'}" for name in GAMES])


class Visitor:
    def __init__(self, cabinet):
        self.cabinet, self.machine = cabinet, cabinet.machine
        self.machine.workers = []  # tests/text reads the same frames back off each panel

    @property
    def hint(self):
        return self.machine.frame.hint

    @property
    def is_playing(self):
        return isinstance(self.machine.scene, Game)

    def press(self, does):
        """Presses the button that the hint names for something, if it names one. All must be fitted."""
        named = {name.lower().replace(" ", "") for name in NAMED.findall(self.hint)}
        assert named <= {*self.cabinet.board.inputs}, self.hint
        phrases = (phrase for phrase in re.split("[,\n]", self.hint) if re.search(does, phrase))
        if button := next((found[-1] for phrase in phrases if (found := NAMED.findall(phrase))), None):
            self.cabinet.tap(button.lower().replace(" ", ""))
            self.cabinet.wait(400 * MS)
        return button

    def start(self, dice):
        """Browses a little, and starts the game that it has come to. The digit says which entry that is."""
        for _ in range(dice.randrange(len(self.machine.services.plays.games))):
            self.press("next")
        for _ in range(12):
            if not self.hint:  # a board with no screen is dark until black is held
                self.cabinet.hold("black", 1100 * MS)
            elif not (self.machine.scene.entry.game and self.press("start|play|Press|Launch")):
                self.press("next") or self.cabinet.tap("launch")
            if self.is_playing:
                return
        raise AssertionError(f"nothing starts: {self.hint}")

    def finish(self):
        """The other games end by themselves if nobody answers."""
        for _ in range(100):
            if not self.is_playing:
                return
            if not (self.press(r"\+1 home") or self.press("pass|Launch")):
                self.cabinet.wait(10 * SECOND)
                self.cabinet.tap(*{"drain"} & {*self.cabinet.board.inputs})
        raise AssertionError(f"it never ends: {self.hint}")

    def play_again(self):
        for _ in range(20):
            assert not isinstance(self.machine.scene, Menu)
            if not (self.press(r"\bok\b") or self.press("again|start|Launch")):
                self.cabinet.wait(2 * SECOND)
            if self.is_playing:
                return
        raise AssertionError(f"it cannot be played again: {self.hint}")


@pytest.mark.parametrize("seed", range(60))
def test_a_cabinet_is_refused_with_a_cure_or_can_be_played_and_played_again(seed, bench, cli, tmp_path):
    dice = Random(seed)
    (path := tmp_path / "arcade.toml").write_text(config := random_config(dice))
    status, output, _ = cli("check", "--json", path)
    report = json.loads(output)
    assert report["starts"], report

    visitor = Visitor(cabinet := bench(config=config))
    if status:
        assert [problem for problem in report["problems"] if problem["cure"]]
        cabinet.tap(*cabinet.board.inputs)
        assert not visitor.is_playing
        return
    visitor.start(dice)
    game = type(cabinet.machine.scene)
    visitor.finish()
    assert cabinet.scores
    visitor.play_again()
    assert type(cabinet.machine.scene) is game


MACHINES = {  # each one's rules, and what its players do that no hint tells them
    "throws": ("points = { pad1 = 10 }, balls = 2", ["pad1", "pad1"]),
    "goals": ('red = "pad1", green = "pad2", first_to = 1', ["pad2"]),
    "wire": ('start = "pad1", finish = "pad2", wire = "pad3"', ["pad1", "pad2"]),
    "cyclone": ('button = "pad1", lamps = ["l1", "l2", "l3"], tries = 1', []),
    "buzzers": ('teams = ["pad1", "pad2"], right = "pad3", wrong = "pad4", first_to = 1', ["pad2"]),
    "moles": ('holes = ["pad1", "pad2"], mode = "wall", seconds = 20', []),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", MACHINES)
def test_a_fairground_machine_is_played_and_played_again_with_whatever_buttons_it_has(game, seed, bench):
    dice, (rules, moves) = Random(f"{game}{seed}"), MACHINES[game]
    buttons = {dice.choice(["green", "black", "start"]), *some(dice, ["red", "blue", "yellow"], 0.4)}
    inputs = [*sorted(buttons), "pad1", "pad2", "pad3", "pad4"]
    lines = ["defaults = false", "recordings = false", "lcd = true", f"games.{game} = {{ {rules} }}"]
    lines += [f'inputs.{name} = {{ chip = "mcp23017", pin = {n} }}' for n, name in enumerate(inputs)]
    lines += [f"lamps.{name} = {18 + n}" for n, name in enumerate(["l1", "l2", "l3", "pad1", "pad2"])]
    visitor = Visitor(cabinet := bench(config="\n".join(lines)))

    visitor.start(dice)
    for move in moves:
        cabinet.tap(move)
        cabinet.wait(SECOND)
    for _ in range(10):
        if visitor.is_playing and not visitor.press("stop on|: right"):
            cabinet.wait(3500 * MS)
    assert cabinet.scores
    visitor.play_again()
    assert cabinet.machine.scene.name == game
