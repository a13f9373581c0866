"""What the games ask of the cabinet, set against the parts that its config names."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from arcade.api.game import Game
from arcade.api.settings import Option, read_settings, settings_of
from arcade.api.wired import Input, named_by, needs_of
from arcade.config.keys import Config
from arcade.names import COLOURS, INPUTS, Debounce, Problem, UserError

Settings = Mapping[type[Game], Mapping[str, Any] | None]


def missing(game: type[Game], options: Mapping[str, Any], fitted: Collection[str]) -> list[str]:
    """The parts that keep a game from being played with these options."""
    return [
        need for need in needs_of(game, options) if not any(part in fitted for part in need.split(" or "))
    ]


def is_built_for(game: type[Game], fitted: Collection[str]) -> bool:
    """Whether it has the parts that it is meant for. With "rgb or lamps", the lamps only make do."""
    return all(need.partition(" or ")[0] in fitted for need in needs_of(game, read_settings(game, {})))


def named_parts(config: Config) -> list[tuple[str, str]]:
    """Each switch, lamp and mover, after the table of the config that it is in."""
    dotted = (part.partition(".") for part in sorted(config.fitted()))
    return [("inputs", name) for name in config.inputs] + [(table, name) for table, _, name in dotted if name]


def wrong_names(
    config: Config, game: type[Game], options: Mapping[str, Any], typed: Collection[str]
) -> Iterator[Problem]:
    """The typed names that the cabinet lacks, and inputs with two jobs. A default only hides the game."""
    jobs: dict[str, str] = {}
    for setting, name in named_by(game, options):
        key = f"games.{game.name}.{setting.name}"
        for need in setting.needs(name) if setting.name in typed else ():
            tables = [way.rpartition(".")[0] or "inputs" for way in need.split(" or ")]
            yield from unless_fitted(config, key, name, tables)
        if isinstance(setting, Input) and not setting.shared and (other := jobs.setdefault(name, key)) != key:
            yield Problem(f"{key} and {other} both have {name}", "change one", key=key, entry=name)


def unless_fitted(config: Config, key: str, name: str, tables: Collection[str]) -> Iterator[Problem]:
    if name not in (known := [each for table, each in named_parts(config) if table in tables]):
        near = _near_miss(name, known)
        cure = f"did you mean {near}?" if near else "add it there, or name another"
        yield Problem(f"{key}: {name} is not one of the {' or '.join(tables)}", cure, key=key, entry=name)


def debounce_of(config: Config, settings: Settings) -> Debounce:
    """The config's timing, with the inputs that a game which is not left out wants pressed as they open."""
    opening = (game.parts_opening(options) for game, options in settings.items() if options is not None)
    return config.debounce()._replace(on_opening=frozenset().union(*opening).intersection(config.inputs))


def unused_parts(config: Config, settings: Settings, refuse_slips: bool = True) -> list[Problem]:
    """A note for each switch and lamp that no game uses. One that looks like a slip is refused."""

    @cache
    def used() -> set[str]:  # it tries every option of every game, and most cabinets never ask
        uses = (use for game, options in settings.items() for use in _every_use(game, options))
        return {name for use in uses for name in use.split(" or ")} | {*config.roles()}

    notes, slips = [], []
    for table, prefix, standard in (("inputs", "", INPUTS), ("lamps", "lamps.", COLOURS)):
        for name in getattr(config, table):
            if name in standard or prefix + name in used():
                continue
            key = f"{table}.{name}"
            if refuse_slips and (meant := _near_miss(name, standard)):
                slips.append(Problem(f"{key} is not a key", f"did you mean {meant}?", key=key))
            notes.append(Problem(f"{key} is not used by any game", key=key))
    if slips:
        raise UserError(slips)
    return notes


def _every_use(game: type[Game], options: Mapping[str, Any] | None) -> Iterator[str]:
    """With the config's options, and with each choice that players can make on the cabinet."""
    settings = settings_of(game)
    options = read_settings(game, {}) | dict(options or {})
    choices = [{n: c} for n, option in settings.items() if isinstance(option, Option) for c in option.offered]
    for choice in [{}, *choices]:
        yield from needs_of(game, options | choice)
        yield from game.parts_used(options | choice)
    if game.launcher:
        yield game.launcher


def _near_miss(name: str, standard: Collection[str]) -> str | None:
    """`target5` and `red2` carry a standard name on, and do not misspell it."""
    from difflib import get_close_matches

    stems = {known.rstrip("0123456789") for known in standard}
    if name[-1].isdigit() and name.rstrip("0123456789_") in stems:
        return None
    return next(iter(get_close_matches(name, standard, n=1, cutoff=0.75)), None)
