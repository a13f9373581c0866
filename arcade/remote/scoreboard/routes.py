"""The whole scoreboard of a running cabinet. Each part adds its routes to the site."""

from arcade.remote.scoreboard.access import Access
from arcade.remote.scoreboard.backups import Backups
from arcade.remote.scoreboard.button_proof import ButtonProof
from arcade.remote.scoreboard.hosting import Hosting
from arcade.remote.scoreboard.live import Live
from arcade.remote.scoreboard.owner import Owner
from arcade.remote.scoreboard.phones import Phones
from arcade.remote.scoreboard.site import Site
from arcade.remote.scoreboard.tables import Tables
from arcade.runtime.machine import Machine


def site_of(machine: Machine, address: tuple[str, int] | None) -> Site:
    access, site = Access(machine), Site(machine.config.web, machine.store.folder, address)
    Tables(access, site, Live(access, site))
    for part in (Phones, Owner, Backups, Hosting, ButtonProof):
        part(access, site)
    return site
