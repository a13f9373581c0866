"""Tells the virtual page what is not on the pins: the playfield, the games, and what is going on."""

from arcade.api.game import Game
from arcade.games.pinball import Pinball
from arcade.games.pinball.tables.file import CLASSIC
from arcade.games.pinball.tables.model import Table
from arcade.runtime.door import Controls, Door
from arcade.screens.game_over import GameOver
from arcade.screens.menu import Menu
from arcade.screens.resting import Resting
from arcade.screens.signing import Signing
from arcade.text.language import say
from arcade.web.virtual import VirtualSite


def join(page: VirtualSite, door: Door, controls: Controls) -> None:
    """It is for the game's thread."""
    plays, scoreboard = controls.services.plays, controls.services.scoreboard

    def tell() -> None:
        games = [{"title": say(game.title), "launcher": game.launcher} for game in plays.games]
        page.tell(games=games, moment=moment_of(controls), scoreboard=bool(scoreboard.address()))

    table = Pinball.table_of(plays.options.values(Pinball)) if Pinball in plays.games else None
    page.tell(playfield=playfield_of(table) if table and table.places else None)
    page.scoreboard_url = lambda: scoreboard.address()
    page.switches.rest_closed(controls.resting_closed)
    door.watch(lambda frame, scene: tell())


def moment_of(controls: Controls) -> str:
    """The kind of thing that the cabinet is doing. page/instruction.js has the words for each."""
    phase, is_blank = controls.phase, controls.is_blank
    match controls.scene:
        case Pinball() if is_blank:
            return "asleep"
        case Game() as game:
            return "pinball" if "drain" in game.needs else "game"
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


def playfield_of(table: Table) -> dict[str, object]:
    """Each part comes with its lamp, and with the number of its group, from which it takes its colour."""
    in_groups = {
        switch: {"lamp": lamp, "group": number}
        for number, group in enumerate(table.groups.values())
        for switch, lamp in zip(group.switches, group.lamps, strict=True)
    }
    return {
        "title": "" if table is CLASSIC else table.title,
        "parts": [
            {"name": name, "lamp": name, **place._asdict(), **in_groups.get(name, {})}
            for name, place in table.places.items()
        ],
        "walls": table.walls,
    }
