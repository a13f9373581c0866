"""The games that a cabinet has, each with the settings that the config gives it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from arcade.api.file import File
from arcade.api.game import Game
from arcade.api.settings import read_name, read_settings, read_table
from arcade.api.slip import Slip
from arcade.api.wired import Mover
from arcade.authoring.finder import Found
from arcade.config.file import placed_in
from arcade.config.keys import Config
from arcade.config.prizes import Prize, Prizes, table_of
from arcade.games import FAIR, GAMES, is_fair
from arcade.names import Problem, Problems, UserError
from arcade.runtime import needs, playfield


class Catalogue:
    """Making one runs the files of the added games.

    `chosen` is the game to start in: a name, or a file, which may be outside the folder of added games.
    A bench's game is `also` there, to use the config's parts. Given games that were `found` already, it runs
    no file. `staged` says where a file that is about to be saved can be read meanwhile, by its place.
    """

    def __init__(
        self,
        config: Config,
        chosen: str | Path | None = None,
        also: Iterable[type[Game]] = (),
        *,
        found: Found | None = None,
        staged: Mapping[Path, Path] = {},
    ) -> None:
        self._config = config
        self._chosen = chosen
        self._staged = staged
        self.found = found or Found(config.games_folder, chosen if isinstance(chosen, Path) else None)
        self.broken = self.found.mistakes  # what is wrong with each that would not load
        self.settings: dict[type[Game], dict[str, Any] | None] = {}  # None where a game is left out
        self.prizes: dict[str, tuple[Prize, ...]] = {}  # by the name of each game that has any
        self.notes: list[Problem] = []
        problems = Problems()
        named = [name for name, table in config.games.items() if table is not False]
        self._games = self.found.games([*named, str(chosen).lower(), *(getattr(g, "name", "") for g in also)])
        for game in self._games:
            with problems.gathering(key=f"games.{game.name}"):
                self.settings[game] = self._read(game)
        # While a game is broken, a strange key may be that game's, and the others must run.
        if not self.broken:
            with problems.gathering():
                self.notes += self._tables_without_a_game(self._games)
        with problems.gathering():
            every_game = {game: self.settings.get(game) for game in (*self._games, *also)}
            self.notes += needs.unused_parts(config, every_game, refuse_slips=not self.broken)
        with problems.gathering():
            self.notes += playfield.check(config, self.settings)
        if problems:
            raise UserError(placed_in(config, problems))
        self.notes = placed_in(config, [*self.notes, *self._replacements(), *self._stolen_launchers()])
        if isinstance(chosen, str):
            self._require_playable(self._named(chosen))

    def playable(self, on: Config | None = None) -> list[type[Game]]:
        """Those that are not left out and whose parts are fitted, in the menu's order."""
        fitted = (on or self._config).fitted()
        return [
            game
            for game, values in self.settings.items()
            if values is not None and not needs.missing(game, values, fitted)
        ]

    @property
    def wants_a_workshop(self) -> bool:
        return bool(self._chosen or self.found.added or self.broken)

    @property
    def chosen_file(self) -> Path | None:
        """The file of the chosen game, if it is not one of ours."""
        if isinstance(self._chosen, str):
            return self.found.file_of(self._named(self._chosen))
        return self._chosen

    def with_file(self, file: Path) -> "Catalogue":
        """A catalogue of the same cabinet, for which the files are run again."""
        return Catalogue(self._config, file)

    def first_game(self) -> type[Game] | None:
        """The chosen game, unless its file is broken. It raises a Slip if the game's parts are not fitted."""
        game = self._named(self._chosen) if isinstance(self._chosen, str) else self.found.chosen
        if game and (lacking := self._lacking(game)):
            raise Slip(
                f"this cabinet has no {lacking}", "fit that in the config, or take it out", game, "needs"
            )
        return game

    def advice(self) -> list[Problem]:
        """What looks wrong in the added games, though Python takes it. It is too slow for a boot."""
        from arcade.authoring.advice import advice_on

        advice = (each for game in self.found.added for each in advice_on(game, self._config.fitted()))
        return list(dict.fromkeys(advice))

    def as_table(self) -> dict[str, Any]:
        """The config's `[games]`, with every default filled in."""

        def table(game: type[Game], values: dict[str, Any]) -> dict[str, Any]:
            if game.name in self.prizes:
                values = values | {"prizes": self.prizes[game.name]}
            return {name: table_of(game)[name].write(value) for name, value in values.items()}

        return {
            game.name: values is not None and table(game, values) for game, values in self.settings.items()
        }

    def _named(self, name: str) -> type[Game]:
        games = {game.name: game for game in self.settings}
        if name.lower() not in games and Path(f"{name}.py").is_file():
            raise UserError(f"no game is called {name}, but there is a file", f"write --game {name}.py")
        try:
            return games[read_name(name, games, f"no game is called {name!r:.60}")]
        except UserError as error:
            raise UserError([*self.broken, *error.problems]) from None

    def _require_playable(self, game: type[Game]) -> None:
        if self.settings[game] is None:
            raise UserError(f"{game.name} is turned off", f"put games.{game.name} = true in the config")
        if lacking := self._lacking(game):
            raise UserError(f"{game.name} needs {lacking}", "fit that in the config, or choose another game")

    def _lacking(self, game: type[Game]) -> str:
        return ", ".join(needs.missing(game, self.settings[game] or {}, self._config.fitted()))

    def _read(self, game: type[Game]) -> dict[str, Any] | None:
        raw = self._config.games.get(game.name, self._is_on_by_default(game))
        if raw is False and game is self.found.chosen:
            raw = True
        if raw is False:
            return None
        try:
            return self._read_table(game, raw)
        except UserError as mistake:
            # While a game is broken, the table may be for that one, under the name of one of ours.
            if game in self.found.added or not self.broken:
                raise
            self.notes += (p._replace(words=f"{game.name} is left out: {p.words}") for p in mistake.problems)
            return None

    def _read_table(self, game: type[Game], raw: Any) -> dict[str, Any]:
        where, settings = f"games.{game.name}", table_of(game)
        table = read_table({} if raw is True else raw, settings, where)
        beside = self._config.path.parent if self._config.path else Path()
        for name, setting in settings.items():
            if isinstance(setting, File) and name in table:
                path = table[name]
                waiting = isinstance(path, str) and self._staged.get(beside / path)
                table[name] = setting.read(waiting or path, f"{where}.{name}", beside)
        problems = Problems()
        if "prizes" in table and isinstance(reader := settings["prizes"], Prizes):
            with problems.gathering(key=(key := f"{where}.prizes")):
                self.prizes[game.name] = prizes = reader.read(table.pop("prizes"), key)
                for mover in dict.fromkeys(prize.fire for prize in prizes if prize.fire):
                    problems += needs.unless_fitted(self._config, key, mover, Mover.tables)
        values = {}
        with problems.gathering(key=where):
            values = read_settings(game, table, where)
            problems += needs.wrong_names(self._config, game, values, table)
        return problems.settle(values)

    def _is_on_by_default(self, game: type[Game]) -> bool:
        """A cabinet that was built for one game gets no extra games, so that it needs no menu."""
        if not (default := GAMES.get(game)):
            return not is_fair(game)
        if len(self._built_for) != 1 or game in self._built_for:
            return True
        # One that lacks a part is not offered anyway, and the doctor can say which part.
        return default == "on" and bool(needs.missing(game, read_settings(game, {}), self._config.fitted()))

    @cached_property
    def _built_for(self) -> list[type[Game]]:
        fitted = self._config.fitted()
        return [
            game
            for game in self._games
            if GAMES.get(game, "on") == "on"
            and self._config.games.get(game.name, not is_fair(game)) is not False
            and (is_fair(game) or needs.is_built_for(game, fitted))
        ]

    def _replacements(self) -> Iterator[Problem]:
        for name in (game.name for game in GAMES if game not in self._games):
            yield Problem(
                f"an added game replaces the built-in {name}", "to have both, give yours another name"
            )

    def _tables_without_a_game(self, games: list[type[Game]]) -> Iterator[Problem]:
        """A removed game may leave its table behind. Anything else is a slip, and is refused."""
        names = list(dict.fromkeys([*(game.name for game in games), *FAIR]))
        for name in self._config.games.keys() - names:
            key = f"games.{name:.60}"
            if meant := _built_in_game_like(name):
                raise UserError(f"{key} is not a key", f"did you mean {meant}?", key=key)
            if not isinstance(self._config.games[name], dict | bool):
                read_table({name: None}, ["folder", *names], "games")
            yield Problem(f"{key} is not used, since the only games are {', '.join(names)}", key=key)

    def _stolen_launchers(self) -> Iterator[Problem]:
        owners = {game.launcher: game for game in self.playable()}  # the last in the menu has it
        for game in self.playable():
            if game.launcher and (owner := owners[game.launcher]) is not game:
                yield Problem(
                    f"{game.launcher} starts {owner.name} from the menu, and not {game.name}: "
                    f"both have it as their launcher"
                )


def _built_in_game_like(name: str) -> str | None:
    from difflib import get_close_matches

    spellings = {spelling: game.name for game in GAMES for spelling in (game.name, game.title.lower())}
    spellings |= {name: name for name in FAIR}
    return next((spellings[near] for near in get_close_matches(name[:80], spellings, cutoff=0.75)), None)
