"""Finds the games: ours, the files in the config's folder, and installed packages. All are trusted code."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.games import GAMES
from arcade.names import INPUTS

PARTS = ("lamps", "rgb", "digits", "screen")


def find_games(folder: Path | None) -> tuple[list[type[Game]], list[str]]:
    """The games in the menu's order, and what is wrong with each that would not load."""
    games, broken = list(GAMES), []
    try:
        files = sorted(folder.iterdir()) if folder else []
    except OSError as error:
        files = []
        broken.append(f"{folder}: {error.strerror}: make it readable, or change games.folder")
    for source, load in _sources(files):
        try:
            load_games(load, games)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            lines = [f"line {f.lineno}: " for f in extract_tb(error.__traceback__) if f.filename == source]
            broken.append(f"{source}: {''.join(lines[-1:])}{type(error).__name__}: {error}")
    return games, broken


def load_games(load: Callable[[], list[type[Game]]], games: list[type[Game]]) -> None:
    for game in load():
        _check(game, games)
        games.append(game)


def _sources(files: list[Path]) -> Iterator[tuple[str, Callable[[], list[type[Game]]]]]:
    for path in files:
        if path.suffix.lower() == ".py" and not path.name.startswith(("_", ".", "test_", "conftest.")):
            yield str(path), partial(_import_file, path)
    for entry in sorted(entry_points(group="arcade.games"), key=lambda entry: entry.name):
        yield entry.value, partial(lambda entry: [entry.load()], entry)


def _import_file(path: Path) -> list[type[Game]]:
    name = f"arcade_added_{path.stem}"
    spec = spec_from_file_location(name, path)
    if not (spec and spec.loader):
        raise ValueError("rename it to end in .py")
    sys.modules[name] = module = module_from_spec(spec)  # dataclasses look their module up
    spec.loader.exec_module(module)
    classes = [item for item in vars(module).values() if isinstance(item, type) and item.__module__ == name]
    if games := [game for game in classes if issubclass(game, Game) and "name" in vars(game)]:
        return games
    raise ValueError("it has no subclass of arcade.Game with a name")


def _check(game: type[Game], others: list[type[Game]]) -> None:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise TypeError("it is not a subclass of arcade.Game")
    defaults = [setting.default for setting in settings_of(game).values()]
    defaults = [item for value in defaults for item in (value if isinstance(value, tuple) else [value])]
    rules = {
        "its name is lower-case letters, digits and _": re.fullmatch(r"[a-z][a-z0-9_]{0,31}", game.name),
        f"its name must not be taken, as {game.name} is": game.name
        not in ["folder", *(g.name for g in others)],
        "it needs a title": isinstance(getattr(game, "title", None), str),
        f"its needs are a list of {', '.join(INPUTS + PARTS)}": set(game.needs) <= {*INPUTS, *PARTS},
        'its ranking is "highest", "lowest" or None': game.ranking in ("highest", "lowest", None),
        "its launcher is one input, or None": game.launcher in (None, *INPUTS),
        "its version is a whole number": type(game.version) is int,
        "its waiting screen is a Frame": isinstance(game.waiting, Frame | None),
        "its settings are numbers, text, booleans or lists of those": all(
            isinstance(d, int | float | str) for d in defaults
        ),
    }
    for rule, holds in rules.items():
        if not holds:
            raise ValueError(rule)
    for name, setting in settings_of(game).items():  # or its recordings would be refused
        setting.read(setting.default, f"the default of {name}")
