"""Tells the virtual page what is not on the pins: the playfield, the games, and what is going on."""

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.games.pinball import Pinball
from arcade.pinball_tables.file import CLASSIC
from arcade.pinball_tables.model import Table
from arcade.runtime.machine import Machine
from arcade.screens.game_over import GameOver
from arcade.screens.menu import Menu
from arcade.screens.resting import Resting
from arcade.screens.signing import Signing
from arcade.text.language import say
from arcade.web.virtual import Server


def join(page: Server, machine: Machine) -> None:
    plays, scoreboard = machine.services.plays, machine.services.scoreboard

    def tell(frame: Frame) -> None:
        games = [{"title": say(game.title), "launcher": game.launcher} for game in plays.games]
        page.tell(games=games, moment=moment_of(machine), scoreboard=bool(scoreboard.address()))

    table = Pinball.table_of(plays.options.values(Pinball)) if Pinball in plays.games else None
    page.tell(playfield=playfield_of(table) if table and table.places else None)
    page.scoreboard_url = lambda: scoreboard.address()
    page.switches.rest_closed(machine.engine.inputs.debounce.on_opening)
    machine.watchers.append(tell)


def moment_of(machine: Machine) -> str:
    """The kind of thing that the cabinet is doing. page/instruction.js has the words for each."""
    phase, is_blank = machine.engine.play.phase, machine.frame == Frame()
    match machine.scene:
        case Pinball() if is_blank:
            return "asleep"
        case Game() as game:
            return "pinball" if "drain" in game.needs else "game"
        case Resting() if phase != "awake":
            return "asleep" if is_blank else "attract"
        case Menu() if is_blank:
            return "blank"
        case Menu():
            return "greeting" if len(machine.services.plays.games) == 1 else "menu"
        case Resting():
            return "question"
        case GameOver():
            return "ranked" if machine.services.signatures.next else "over"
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
