"""Starts the cabinet in a chosen game, tells the mistakes of added games, and reloads one as it is saved."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.api.slip import Slip
from arcade.authoring import game_imports
from arcade.authoring.watcher import Watcher
from arcade.names import Problem, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.machine import Machine
from arcade.screens.failure import Unloaded
from arcade.services.news import Changed, Failed, News

log = logging.getLogger(__name__)

MOST_ERRORS = 5
Page = Callable[[list[dict[str, Any]]], None]  # shows these mistakes in place of the last


class Workshop:
    """It works for the length of a `with` block. Only a cabinet that has a `page` reloads."""

    def __init__(self, machine: Machine, catalogue: Catalogue, page: Page | None) -> None:
        self._machine = machine
        self._plays = machine.services.plays
        self._settings = catalogue.settings  # the very table that the services read
        self._catalogue = catalogue
        self._page = page
        self._file = catalogue.chosen_file
        self._watcher = Watcher(
            catalogue.found.stamps, lambda saved: machine.call(lambda: self._reload(saved))
        )
        self._errors = catalogue.found.mistakes  # the services have logged these
        self._warnings: list[Problem] = []

    def __enter__(self) -> Self:
        self._machine.services.news.listeners.append(self._hear)
        self._machine.call(self._begin)
        if self._page and self._file:
            self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._watcher.stop()
        self._machine.services.news.listeners.remove(self._hear)

    def _begin(self) -> None:
        catalogue, game = self._catalogue, None
        errors = list(catalogue.found.mistakes)
        if draft := catalogue.found.chosen:
            self._plays.drafts.add(draft.name)
        try:
            game = catalogue.first_game()
        except Slip as slip:
            errors.append(_explained(slip, self._file))
        self._tell(errors, catalogue.advice() if self._page else [])
        if game:
            self._start(game)
        elif self._file:
            self._await_mending(self._file)

    def _start(self, game: type[Game]) -> None:
        self._watch(game)
        try:
            is_a_draft = game.name in self._plays.drafts
            self._machine.go(self._plays.new_game(game) if is_a_draft else self._machine.flow.open(game))
        except BaseException as error:  # a game's __init__ can raise anything
            self._machine.engine.fail(error)

    def _await_mending(self, file: Path) -> None:
        self._watcher.watch([file], file.parent, "*")  # the cure may be in any file beside the game
        self._machine.go(Unloaded(file.name, reloads=bool(self._page)))

    def _watch(self, game: type[Game], pattern: str = "_*.py") -> None:
        """The game's file, its helpers, its data files and its translations."""
        if file := self._file:
            values = self._settings[game] or {}
            data = (s.write(values[name]) for name, s in settings_of(game).items() if isinstance(s, File))
            own = [file, *game_imports.files(), *map(Path, filter(None, data))]
            self._watcher.watch(own, file.parent, pattern, "*.po")

    def _reload(self, saved: list[Path]) -> None:
        assert self._file
        game_imports.forget(saved)
        try:
            self._adopt(self._catalogue.with_file(self._file))
        except UserError as error:  # the config and the game no longer agree
            self._tell([Problem(str(error), "mend the game, or the config and restart", str(self._file))], [])
            self._await_mending(self._file)
        else:
            self._begin()

    def _adopt(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        services = self._machine.services
        services.take_games(catalogue)
        services.languages.load()
        services.news.tell(Changed())

    def _hear(self, news: News) -> None:
        if not isinstance(news, Failed):
            return
        mistake = _explained(news.error, self._file)
        self._errors = list(dict.fromkeys([mistake, *self._errors]))[:MOST_ERRORS]
        self._tell(self._errors, self._warnings)
        # The engine is about to log the traceback, and the cure should be the last thing to be read.
        self._machine.call(lambda: log.error("%s", mistake))
        if draft := self._catalogue.found.chosen:
            self._watch(draft, "*.py")  # it may have failed to import a helper

    def _tell(self, errors: list[Problem], warnings: list[Problem]) -> None:
        """Only what is new is logged, since the log may be one of the watched files."""
        for mistake in (*errors, *warnings):
            if mistake not in (*self._errors, *self._warnings):
                log.warning("%s", mistake)
        self._errors, self._warnings = errors, warnings
        if self._page:
            self._page([*(_card("error", m) for m in errors), *(_card("warning", m) for m in warnings)])


def _explained(error: BaseException, file: Path | None) -> Problem:
    from arcade.authoring.explain import explain

    return explain(error, str(file or ""))


def _card(kind: str, mistake: Problem) -> dict[str, Any]:
    from arcade.authoring.source import code_at

    place = {
        "file": Path(mistake.file).name,
        "line": mistake.line,
        "code": code_at(mistake.file, mistake.line),
    }
    return {"kind": kind, "problem": mistake.words, "cure": mistake.cure, **place}
