"""Finds the games: ours, the files in the config's folder, and installed packages. All are trusted code."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from arcade.api.game import Game
from arcade.api.settings import read_settings
from arcade.api.slip import Slip
from arcade.authoring import game_imports
from arcade.authoring.rules import slips_of
from arcade.games import FAIR, GAMES, fair_games
from arcade.names import Problem

Load = Callable[[], list[type[Game]]]
GROUP = "arcade.games"


class Found:
    """Making one runs the files of the added games. A `chosen` file's game replaces any of the same name."""

    def __init__(self, folder: Path | None, chosen: Path | None = None) -> None:
        self.added: list[type[Game]] = []
        self.chosen: type[Game] | None = None  # the last game in that file
        self.mistakes: list[Problem] = []  # one for each file or package that would not load
        files = [path for path in self._files(folder) if not (chosen and path.resolve() == chosen.resolve())]
        # Taken before the files are read.
        self.stamps = {path: game_imports.stamp_of(path) for path in (*files, chosen) if path}
        game_imports.look_in([place for place in (chosen and chosen.parent, folder) if place])
        for source, load in _sources(files):
            self.added += self._load(source, load, self.added)
        self.mistakes = [
            m for m in self.mistakes if not (m.words == _NO_GAME and game_imports.is_imported(m.file))
        ]
        if chosen and (own := self._load(str(chosen), partial(_import_file, chosen), [])):
            self.chosen = own[-1]
            self.added = [game for game in self.added if game.name not in {g.name for g in own}] + own

    def games(self, fair: Collection[str] = FAIR) -> list[type[Game]]:
        """In the menu's order, extras last. An added game replaces ours of its name, even while broken.

        Of the fairground's, only those that are named in `fair` are imported.
        """
        names = {game.name for game in self.added} | {Path(m.file).stem.lower() for m in self.mistakes}
        games = fair_games(name for name in FAIR if name in fair and name not in names)
        games += [*(game for game in GAMES if game.name not in names), *self.added]
        return sorted(games, key=lambda game: GAMES.get(game, "on") != "on")

    def file_of(self, game: type[Game]) -> Path | None:
        """None for one of ours, or of an installed package."""
        return next((path for path in self.stamps if _module_name(path) == game.__module__), None)

    def _files(self, folder: Path | None) -> list[Path]:
        try:
            paths = sorted(folder.iterdir()) if folder else []
        except OSError as error:
            self.mistakes.append(
                Problem(str(error.strerror), "make it readable, or change games.folder", str(folder))
            )
            return []
        passed_over = ("_", ".", "test_", "conftest.")
        return [
            path for path in paths if path.suffix.lower() == ".py" and not path.name.startswith(passed_over)
        ]

    def _load(self, source: str, load: Load, others: list[type[Game]]) -> list[type[Game]]:
        games: list[type[Game]] = []
        try:
            load_games(load, games, others)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            from arcade.authoring.explain import explain

            self.mistakes.append(explain(error, source))
        return games


_NO_GAME = "it has no subclass of arcade.Game with a name"


def load_games(load: Load, games: list[type[Game]], others: list[type[Game]]) -> None:
    for game in load():
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise Slip("it is not a subclass of arcade.Game", "point the entry point at one")
        for slip in slips_of(game, [other.name for other in (*others, *games)]):
            raise slip
        for parts in (game.parts_needed, game.parts_used, game.parts_opening):
            names = parts(read_settings(game, {}))  # if it raises now, that costs only this game
            if not (isinstance(names, Collection) and all(isinstance(name, str) for name in names)):
                raise Slip(f"{parts.__name__} gives no list of names", "return one", game, parts.__name__)
        games.append(game)


def _sources(files: list[Path]) -> Iterator[tuple[str, Load]]:
    for path in files:
        yield str(path), partial(_import_file, path)
    if any(map(_may_have_games, sys.path)):
        from importlib.metadata import entry_points

        for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
            yield entry.value, partial(lambda entry: [entry.load()], entry)


def _may_have_games(place: str) -> bool:
    """Few cabinets have a package of games, and asking importlib.metadata costs a tenth of the start."""
    try:
        packages = [name for name in os.listdir(place or ".") if name.lower().endswith("-info")]
    except OSError:
        return os.path.isfile(place)  # an archive
    for package in packages:
        with suppress(OSError), open(os.path.join(place, package, "entry_points.txt"), "rb") as entries:
            if GROUP.encode() in entries.read():
                return True
    return False


def _module_name(path: Path) -> str:
    return f"arcade_added_{path.stem}"


def _import_file(path: Path) -> list[type[Game]]:
    name = _module_name(path)
    if not (spec := spec_from_file_location(name, path)):
        raise Slip("it is not a Python file", "rename it to end in .py")
    sys.modules[name] = module = module_from_spec(spec)  # dataclasses look their module up
    # Python's own loader would take an edit of the same length, in the same second, for no edit at all.
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    classes = [item for item in vars(module).values() if isinstance(item, type) and item.__module__ == name]
    if games := [game for game in classes if issubclass(game, Game) and "name" in vars(game)]:
        return games
    for lookalike in classes:
        if issubclass(lookalike, Game):
            raise Slip(_NO_GAME, f'write name = "{lookalike.__name__.lower()}" in this class', lookalike)
        if hasattr(lookalike, "handle") or hasattr(lookalike, "view"):
            raise Slip(_NO_GAME, f"write class {lookalike.__name__}(Game):", lookalike)
    raise Slip(_NO_GAME, "write one, or if this is a helper, begin its file's name with _")
