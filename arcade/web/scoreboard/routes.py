"""The whole scoreboard of a running cabinet. Each part adds its routes to the site."""

from arcade.runtime.door import Door
from arcade.web.button_proof import ButtonProof
from arcade.web.room_site import RoomSite
from arcade.web.scoreboard.backups import Backups
from arcade.web.scoreboard.day import DayRoutes
from arcade.web.scoreboard.hosting import Hosting
from arcade.web.scoreboard.live import Live
from arcade.web.scoreboard.owner import OwnerRoutes
from arcade.web.scoreboard.phones import Phones
from arcade.web.scoreboard.prizes import PrizeCounts
from arcade.web.scoreboard.tables import Tables


def add_scoreboard(door: Door, site: RoomSite) -> None:
    Live(door, site)
    Tables(door, site)
    Phones(door, site)
    OwnerRoutes(door, site)
    PrizeCounts(door, site)
    DayRoutes(door, site)
    Hosting(door, site)
    Backups(door, site)
    ButtonProof(door, site)
