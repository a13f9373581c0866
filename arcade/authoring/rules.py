"""What the cabinet asks of a game's class before it will offer the game."""

import re
from collections.abc import Collection, Iterator, Mapping
from inspect import isfunction, signature

from arcade.api.file import File
from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.settings import settings_of
from arcade.api.slip import Slip, nearest
from arcade.api.wired import Wired
from arcade.config.kinds import is_part
from arcade.names import COLOURS, INPUTS, PARTS, UserError, is_name

GAME_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")
_STANDARD_NEEDS = {*INPUTS, *PARTS, *(f"lamps.{colour}" for colour in COLOURS)}
_METHODS = {"__init__": ("self", "host"), "handle": ("self", "event", "now"), "view": ("self", "now")}


def slips_of(game: type[Game], taken: Collection[str] = ()) -> Iterator[Slip]:
    """Each reason to refuse the game. `taken` are the names of the other games."""
    for check in (_attributes, _needs, _settings, _methods):
        for member, words, cure in check(game):
            yield Slip(words, cure, game, member)
    if (name := getattr(game, "name", None)) in ("folder", *taken):
        yield Slip(f"its name must not be taken, as {name} is", "choose another", game, "name")


def _attributes(game: type[Game]) -> Iterator[tuple[str, str, str]]:
    name = getattr(game, "name", None)
    if not (isinstance(name, str) and GAME_NAME.fullmatch(name)):
        spelt = re.sub(r"[^a-z0-9]+", "_", str(name or game.__name__).lower()).lstrip("_0123456789")[:32]
        yield "name", "its name is lower-case letters, digits and _", f'write name = "{spelt or "my_game"}"'
    if not isinstance(getattr(game, "title", None), str):
        yield "title", "it needs a title for the menu", f'write title = "{game.__name__}"'
    if game.ranking not in ("highest", "lowest", None):
        yield "ranking", 'its ranking is "highest", "lowest" or None', "choose one of those"
    if not (game.launcher is None or is_name(game.launcher)):
        yield "launcher", "its launcher is one input, or None", 'write launcher = "launch"'
    if type(game.version) is not int:
        yield "version", "its version is a whole number", "write version = 1"
    kept = game.kept_versions
    if not (isinstance(kept, Mapping) and all(isinstance(options, Mapping) for options in kept.values())):
        cure = "write kept_versions = {1: {}}"
        yield "kept_versions", "its kept_versions give each old version's options", cure
    if not isinstance(game.waiting, Frame | None):
        yield "waiting", "its waiting screen is a Frame", 'write waiting = Frame(["Press green"])'


def _needs(game: type[Game]) -> Iterator[tuple[str, str, str]]:
    rule = "its needs are a list of inputs and parts"
    if not isinstance(game.needs, Collection) or (game.needs and isinstance(game.needs, str)):
        yield "needs", rule, 'put them in brackets, as in needs = ["red", "lamps"]'
        return
    for need in game.needs:
        part, dot, name = str(need).partition(".")  # as in "lamps.lane1"
        if not isinstance(need, str):
            yield "needs", f"{rule}, each in quotes", 'write needs = [*COLOURS, "lamps"] for all four colours'
        elif need in _STANDARD_NEEDS or is_part(need) or re.fullmatch(r"target\d+", need):
            continue
        elif meant := nearest(need, _STANDARD_NEEDS, cutoff=0.85):
            yield "needs", f'{rule}, and "{need}" is neither', f'did you mean "{meant}"?'
        elif not is_name(name if dot and is_part(part) else need):
            yield "needs", f'{rule}, and "{need}" is neither', "use lower-case letters, digits and _"


def _settings(game: type[Game]) -> Iterator[tuple[str, str, str]]:
    for name, setting in settings_of(game).items():
        if not all(isinstance(text, str) for text in (setting.label, setting.unit, *setting.words.values())):
            yield name, "a setting's label, unit and words are text", "put them in quotes"
        elif {*"{}"} & {*setting.unit.replace("{n}", "")}:
            yield name, "only {n} can stand in a unit", 'write unit="{n} s"'
        if isinstance(setting, File):
            continue
        items = setting.default if isinstance(setting.default, tuple) else [setting.default]
        if not isinstance(setting, Wired) and not all(isinstance(item, int | float | str) for item in items):
            yield name, "its settings are numbers, text, booleans or lists of those", "give this one of them"
            continue
        try:
            setting.read(setting.default, f"the default of {name}")  # or its recordings would be refused
        except UserError as error:
            yield name, f"{error}", "change it, or give low= and high="


def _methods(game: type[Game]) -> Iterator[tuple[str, str, str]]:
    for name, arguments in _METHODS.items():
        if isfunction(method := vars(game).get(name)):
            try:
                signature(method, follow_wrapped=False).bind(*arguments)
            except TypeError:
                cure = f"write def {name}({', '.join(arguments)}):"
                yield name, f"{name}() is called with {len(arguments)} arguments", cure
