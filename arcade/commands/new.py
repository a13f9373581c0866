"""`arcade new`: writes a small whole game and its test, in the current folder."""

import keyword
import sys
from argparse import Namespace
from importlib.machinery import PathFinder
from pathlib import Path
from string import Template

import arcade
from arcade.authoring.rules import GAME_NAME
from arcade.games import GAMES
from arcade.names import UserError

GAME = Template("""\
from arcade import SECOND, Frame, Game, Over, Phase, Press, Timeout


class $Class(Game):
    name = "$name"
    title = "$title"
    score = 0

    def handle(self, event, now):
        match now.phase, event:
            case "start", Press("red"):
                return Phase("play", lasts=5 * SECOND)
            case "play", Press("red"):
                self.score += 1
            case "play", Timeout():
                return Over([self.score])

    def view(self, now):
        return Frame([now.phase, f"Score {self.score}"], hint="Red taps, green replays")
""")
TEST = Template("""\
from arcade import SECOND
from arcade.testing import Bench

from $name import $Class


def test_each_tap_after_the_first_scores():
    with Bench($Class) as bench:
        bench.tap("red", "red", "red")
        assert "Score 2" in bench.text

        bench.wait(5 * SECOND)
        assert bench.scores == [2]
""")


def main(args: Namespace) -> None:
    words = args.name.lower().removesuffix(".py").replace("-", " ").replace("_", " ").split()
    name, class_name = "_".join(words), "".join(map(str.capitalize, words))
    _check(name, args.name)
    if class_name in (*arcade.__all__, "Bench") or keyword.iskeyword(class_name):
        class_name = f"My{class_name}"
    values = {"name": name, "Class": class_name, "title": " ".join(map(str.capitalize, words))}
    files = {Path(f"{name}.py"): GAME, Path(f"test_{name}.py"): TEST}
    for path in files:
        if path.exists() or path.is_symlink():
            raise UserError(f"{path} is already there, and nothing was written: choose another name")
    for path, template in files.items():
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(template.substitute(values))
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}: go to a folder that you can write in") from None
    print(f"Wrote {name}.py and test_{name}.py.")
    print(f"Play it: arcade run --game {name}.py")
    print(f"Test it: python -m pytest test_{name}.py")


def _check(name: str, typed: str) -> None:
    if not GAME_NAME.fullmatch(name):
        raise UserError(
            f"{typed!r:.60} cannot name a game: begin with a letter, and use up to 32 of a to z, 0 to 9 and _"
        )
    # A file here that is named as a module would be imported in its place by the test.
    elsewhere = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd()]
    is_a_module = name in (*sys.stdlib_module_names, "arcade") or PathFinder.find_spec(name, elsewhere)
    is_ours = name in ("folder", "conftest", *(game.name for game in GAMES)) or name.startswith("test_")
    if is_a_module or is_ours or keyword.iskeyword(name):
        raise UserError(f"Python or the arcade already uses the name {name}: try my_{name}")
