"""Whether a cabinet's own buttons can start its games and enter its code. It runs even if they cannot."""

from arcade.api.game import Game
from arcade.config.keys import Config
from arcade.names import COLOURS, Problem
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.needs import missing

NO_CHOOSE = 'add an input called start, or name one, as in menu.choose = "{}"'
NO_NEXT = "name another input as menu.next, or turn the other games off"


def unstartable(config: Config, catalogue: Catalogue) -> list[Problem]:
    """Why no game can be started, if that is so. A broken game has a problem of its own."""
    if catalogue.broken or _startable(config, catalogue.playable()):
        return []
    if catalogue.playable():
        return [Problem("no button starts a game", _name_one(config), key="menu.choose")]
    lacks = {
        game.name: missing(game, options, config.fitted())
        for game, options in catalogue.settings.items()
        if options is not None
    }
    if not lacks:
        return [Problem("every game is turned off", "turn one on, as in games.simon = true", key="games")]
    nearest = min(lacks, key=lambda name: (name not in config.games, len(lacks[name])))
    cure = f"for {nearest}, fit {', '.join(lacks[nearest])}"
    return [Problem("no game has all the parts that it needs", cure, key="inputs")]


def out_of_reach(config: Config, catalogue: Catalogue) -> list[Problem]:
    """A note of the games that cannot be started, on a cabinet where others can."""
    startable = _startable(config, catalogue.playable())
    names = ", ".join(game.name for game in catalogue.playable() if game not in startable)
    if not (startable and names):
        return []
    cure = NO_NEXT if config.roles().choose else _name_one(config)
    return [Problem(f"no button leads to {names}", cure, key="menu")]


def unpressable_code(config: Config) -> list[Problem]:
    """It does not say which colour is missing, since that is a part of the secret."""
    if set(config.owner.button_code.text.split()) <= set(config.inputs):
        return []
    fitted = ", ".join(colour for colour in COLOURS if colour in config.inputs)
    cure = f"use only {fitted}" if fitted else "remove it, or call an input red, green, blue or yellow"
    return [Problem("the button code needs a button that is not fitted", cure, key="owner.button_code")]


def _startable(config: Config, games: list[type[Game]]) -> set[type[Game]]:
    roles = config.roles()
    chosen = (games if roles.next or roles.previous else games[:1]) if roles.choose else []
    launched = {game.launcher: game for game in games if game.launcher in config.inputs}
    return {*chosen, *launched.values()}


def _name_one(config: Config) -> str:
    free = [name for name in config.inputs if name not in config.roles()]
    return NO_CHOOSE.format(next(iter([*free, *config.inputs, "start"])))
