"""Gathers what a large screen shows around the frame."""

from socket import gethostname
from urllib.parse import urlsplit

from arcade.api.game import Game
from arcade.api.roles import label_of
from arcade.api.scene import Scene
from arcade.api.teams import teams_of
from arcade.config.hotspot import ADDRESS
from arcade.drivers.fitting import Invitation, Scorer, Surround
from arcade.names import COLOURS
from arcade.runtime.services import Services
from arcade.screens.game_over import GameOver
from arcade.screens.resting import Resting
from arcade.text.language import say


def surround_of(scene: Scene, scores: int, services: Services) -> Surround:
    """`scores` is how many the frame has."""
    game = scene.game if isinstance(scene, GameOver) else scene
    if isinstance(game, Game):
        return Surround(say(game.title), _players(game, scores))
    return Surround(invitations=_invitations(services) if isinstance(scene, Resting) else ())


def _players(game: Game, count: int) -> tuple[Scorer, ...]:
    """One who plays alone and has no name needs no card: the game's own rows have the score."""
    names = game.host.names
    if teams := teams_of(game)[:count]:
        return tuple(map(Scorer, teams))
    if count > len(COLOURS):
        return tuple(Scorer(str(n)) for n in range(1, count + 1))
    if count == 1 and COLOURS[0] not in names:
        return ()
    return tuple(Scorer(names.get(colour) or label_of(colour), colour) for colour in COLOURS[:count])


def _invitations(services: Services) -> tuple[Invitation, ...]:
    if welcome := services.wifi.welcome:
        return (
            Invitation(say("Wi-Fi: {name}", name=welcome.name), welcome.code, welcome.password),
            Invitation(say("Then open"), f"http://{ADDRESS}/", ADDRESS),
        )
    address = urlsplit(services.scoreboard.address())
    # With no network the address is the computer's own name, at which no phone would find it.
    if address.hostname in (None, "127.0.0.1", "localhost", gethostname().lower()):
        return ()
    return (Invitation(say("Join in on your phone"), address.geturl(), address.netloc),)
