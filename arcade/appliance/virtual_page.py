"""Tells the virtual page what is not on the pins: the playfield, the games, and what is going on."""

from typing import Any

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.wired import Input, named_by
from arcade.names import COLOURS
from arcade.runtime.door import Controls, Door
from arcade.runtime.playfield import has_playfield
from arcade.screens.game_over import GameOver
from arcade.screens.menu import Menu
from arcade.screens.resting import Resting
from arcade.screens.signing import Signing
from arcade.services.news import News, Reconfigured
from arcade.text.language import say
from arcade.web.virtual import VirtualSite


def join(page: VirtualSite, door: Door, controls: Controls) -> None:
    """It is for the game's thread."""
    plays, scoreboard = controls.services.plays, controls.services.scoreboard

    def tell(frame: Frame) -> None:
        scene: Any = controls.scene
        page.tell(balls=max(1, scene.balls_out) if has_playfield(type(scene)) else 1)
        games = [{"title": say(game.title), "launcher": game.launcher} for game in plays.games]
        moment = moment_of(controls)
        question = [*frame.text, *frame.hint.splitlines()] if moment == "question" else []
        page.tell(**switches_of(scene if moment == "game" else None))
        page.tell(games=games, moment=moment, question=question, scoreboard=bool(scoreboard.address()))

    def lay_out(news: News) -> None:
        if isinstance(news, Reconfigured):
            settings = {game: plays.options.values(game) for game in plays.games}
            fields = (game.playfield_for(values) for game, values in settings.items() if has_playfield(game))
            page.tell(playfield=next(fields, None))

    lay_out(Reconfigured())
    door.listen(lay_out)
    page.scoreboard_url = lambda: scoreboard.address()
    page.switches.rest_closed(controls.resting_closed)
    door.watch(lambda frame, scene: tell(frame))


def switches_of(game: Game | None) -> dict[str, list[str]]:
    """The builder's own switches that a game listens to, and those that something must be lifted off."""
    if not game:
        return {"sensed": [], "latching": []}
    named = (name for setting, name in named_by(type(game), game.host.options) if isinstance(setting, Input))
    sensed = [name for name in named if name not in (*COLOURS, "black")]
    return {"sensed": sensed, "latching": [*game.parts_opening(game.host.options)]}


def moment_of(controls: Controls) -> str:
    """The kind of thing that the cabinet is doing. page/instruction.js has the words for each."""
    phase, is_blank = controls.phase, controls.is_blank
    match controls.scene:
        case Game() as game if is_blank and has_playfield(type(game)):
            return "asleep"
        case Game() as game:
            return "pinball" if "drain" in game.parts_needed(game.host.options) else "game"
        case Resting() if phase != "awake":
            return "asleep" if is_blank else "attract"
        case Menu() if is_blank:
            return "blank"
        case Menu():
            return "greeting" if len(controls.services.plays.games) == 1 else "menu"
        case Resting():
            return "question"
        case GameOver():
            return "ranked" if controls.services.signatures.next else "over"
        case Signing():
            return "signing"
    return "screen"
