"""How many of each prize have been given, for the owner."""

from aiohttp import web

from arcade.runtime.door import Door
from arcade.web.messages import answer_to
from arcade.web.scoreboard.asking import command, known
from arcade.web.site import Site


class PrizeCounts:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        site.for_owner += [web.get("/api/prizes", self._get), web.delete("/api/prizes", self._reset)]

    async def _get(self, request: web.Request) -> web.Response:
        now = known(self._door)
        counts = await answer_to(self._door.ask(lambda controls: controls.services.prize_giver.counts()))
        return web.json_response(
            [
                {"game": game, "title": now.title(game), "says": says, "given": given}
                for game, says, given in counts
            ]
        )

    async def _reset(self, request: web.Request) -> web.Response:
        return await command(self._door, lambda services: services.prize_giver.count_from_zero())
