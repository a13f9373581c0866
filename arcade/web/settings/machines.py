"""What "Add a machine" asks, read off the settings that each game declares. It knows no game."""

import asyncio
from collections.abc import Iterable
from typing import Any

from aiohttp import web

from arcade.api.game import Game
from arcade.api.settings import Option, Setting, read_settings, settings_of
from arcade.api.title import Title
from arcade.api.wired import Input, Lamp, Wired, needs_of
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.names import INPUTS, PARTS, UserError
from arcade.runtime.computer import Computer
from arcade.runtime.door import Controls, Door
from arcade.text.language import say
from arcade.web.messages import answer_to
from arcade.web.room_site import RoomSite
from arcade.web.settings import live_test
from arcade.web.settings.form import Json
from arcade.web.settings.listening import SensorSearch, spare_pins

PATH = "/api/settings/machine"
SHAPES: dict[type, tuple[str, object]] = {
    str: ("one", "a"),
    tuple: ("list", ("a",)),
    dict: ("table", {"a": 1}),
}


def add_machines(site: RoomSite, door: Door) -> None:
    """The page then reads what is heard as it reads the live test, and saves as it saves any change."""

    async def offer(request: web.Request) -> web.Response:
        def look() -> Json:
            config = site.settings.config()
            return describe(site.settings.games(), config, spare_pins(config, Computer()))

        return web.json_response(await asyncio.to_thread(look))

    async def listen(request: web.Request) -> web.Response:
        if site.settings.awaits_restart:  # the pins that are heard would not be those of the settings
            raise UserError(say("Another change is on its way. Try again in a moment."))
        spare = await asyncio.to_thread(spare_pins, door.config, Computer())

        def begin(controls: Controls) -> Json:
            live_test.begin(controls, lambda controls: SensorSearch(controls, spare))
            return live_test.report(controls)

        return web.json_response(await answer_to(door.ask(begin)))

    site.for_owner += [web.get(PATH, offer), web.post(PATH, listen)]


def describe(games: Iterable[type[Game]], config: Config, spare: list[int]) -> Json:
    games = [*games]
    lamps = {name: Config.lamps.spell(lamp) for name, lamp in config.lamps.items() if name != RELAY}
    return {
        "machines": [machine for game in games if (machine := _machine(game, config))["questions"]],
        "roles": config.roles()._asdict(),
        "launchers": [game.launcher for game in games if game.launcher],
        "reserved": [*PARTS, *config.parts, RELAY],
        "lamps": lamps,
        "spare": spare,
        "pixels": config.strip(),
    }


def _machine(game: type[Game], config: Config) -> Json:
    """The `chief` settings are shown at once, with the title first, and the rest are folded away."""
    where, settings = f"games.{game.name}", settings_of(game).values()
    chief: list[Setting[Any]] = [each for each in settings if isinstance(each, Title)]
    chief += [each for each in settings if each.scoring or isinstance(each, Option)]
    questions = [_question(game, each, config) for each in settings if isinstance(each, Input | Lamp)]
    return {"key": where, "questions": questions, "chief": [f"{where}.{each.name}" for each in chief]}


def _question(game: type[Game], setting: Wired[Any], config: Config) -> Json:
    defaults, names = read_settings(game, {}), setting.names(setting.default)
    shape, sample = SHAPES[type(setting.default)]
    # Left empty, it may make the game need another part in its place.
    instead = {*needs_of(game, defaults)} - {*needs_of(game, defaults | {setting.name: sample})}
    own = setting.name.lower().removesuffix("s" * (shape == "list"))[:28]
    return {
        "key": f"games.{game.name}.{setting.name}",
        "name": "sensor" if shape == "table" or own in (*INPUTS, *PARTS) else own,  # for a part that is new
        "of_lamps": isinstance(setting, Lamp),
        "shape": shape,
        "least": 1 if shape == "one" else setting.least,
        "most": 1 if shape == "one" else setting.most,
        "optional": not names and all(config.fitted() & {*need.split(" or ")} for need in instead),
        "opens": isinstance(setting, Input) and not {*names}.isdisjoint(game.parts_opening(defaults)),
        **{flag: getattr(setting, flag, False) for flag in ("lit", "shared", "black")},
    }
