"""What the owner may do with players and scores."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from aiohttp import web

from arcade.runtime.door import Door
from arcade.runtime.services import Services
from arcade.services.people import LISTED, PUPIL, Person
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.erasing import erase
from arcade.storage.export import COLUMNS, every_name, placed
from arcade.storage.store import Rewrite, Store
from arcade.text.language import phrase, say
from arcade.web.messages import Declined, answer_to, done, field, refusal, send_csv
from arcade.web.scoreboard.asking import command, find, known
from arcade.web.scoreboard.name_list import read_names
from arcade.web.site import Site

SHOWN = ("id", "name", "role", "approved", "hidden", "group")


class OwnerRoutes:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        site.owner_pages["/owner"] = phrase("Players")
        site.for_owner += [
            web.get("/api/players", self._players),
            web.post("/api/players", self._add),
            web.put("/api/players/{id}/name", self._rename),
            web.post("/api/players/{id}/approval", self._approve),
            web.delete("/api/players/{id}/approval", self._hide),
            web.post("/api/players/{id}/phone", self._confirm),
            web.delete("/api/players/{id}/phone", self._free),
            web.put("/api/approval", self._require_approval),
            web.get("/api/scores.csv", self._export),
            web.delete("/api/players/{id}", self._erase_player),
            web.delete("/api/pupils", self._erase_pupils),
            web.delete(r"/api/scores/{id:\d{1,16}}", self._remove_score),
        ]

    async def _players(self, request: web.Request) -> web.Response:
        approval = await answer_to(
            self._door.ask(lambda controls: controls.services.scoreboard.approves_names)
        )
        players = [
            {fact: getattr(person, fact) for fact in SHOWN}
            | {"phone": bool(person.phone), "confirmed": not person.taken_at}
            for person in known(self._door).people.all()
        ]
        return web.json_response({"players": players, "approval": approval})

    async def _add(self, request: web.Request) -> web.Response:
        names = read_names(await field(request, "names", str))
        return await command(self._door, lambda services: services.scores.people.enrol(names, LISTED))

    async def _rename(self, request: web.Request) -> web.Response:
        name = await field(request, "name", str)

        def rename(services: Services) -> None:
            people = services.scores.people
            people.rename(find(people, request.match_info["id"]), name, approved=True, fixed=True)

        return await command(self._door, rename)

    async def _approve(self, request: web.Request) -> web.Response:
        return await self._change(request, await field(request, "name", str), approved=True, hidden=False)

    async def _hide(self, request: web.Request) -> web.Response:
        return await self._change(request, hidden=True)

    async def _confirm(self, request: web.Request) -> web.Response:
        """The phone that took the name is its player's, and may see all their scores."""
        return await self._change(request, taken_at="", taken_after=0)

    async def _free(self, request: web.Request) -> web.Response:
        """The next phone to give the name gets it."""
        return await self._change(request, phone="", taken_at="", taken_after=0)

    async def _change(self, request: web.Request, seen_as: str | None = None, **changes: Any) -> web.Response:
        """`seen_as` is the name that the owner saw, where it matters if the player has changed it since."""

        def change(services: Services) -> None:
            person = find(services.scores.people, request.match_info["id"])
            if seen_as not in (None, person.name):
                raise Declined(web.HTTPConflict, say("They have just changed their name. Look at it again."))
            services.scores.people.change(person.id, **changes)

        return await command(self._door, change)

    async def _require_approval(self, request: web.Request) -> web.Response:
        required = await field(request, "required", bool)
        return await command(self._door, lambda services: services.scoreboard.require_approval(required))

    async def _export(self, request: web.Request) -> web.StreamResponse:
        name_of = await answer_to(self._door.query(every_name))
        with closing(Database(self._door.state_dir / FILE_NAME, read_only=True, patience=10)) as database:
            database.expect_bulk()
            rows = (row.values() for row in placed(database.ranked(), name_of))
            return await send_csv(request, "scores.csv", COLUMNS, rows)

    async def _erase_player(self, request: web.Request) -> web.Response:
        id_ = request.match_info["id"]
        if not await self._erase(lambda person: person.id == id_):
            raise refusal(web.HTTPNotFound, say("There is no such player."))
        return done()

    async def _erase_pupils(self, request: web.Request) -> web.Response:
        await self._erase(lambda person: person.role == PUPIL)
        return done()

    async def _erase(self, is_meant: Callable[[Person], bool]) -> bool:
        """Returns whether there was anybody."""
        people: set[str] = set()
        playing: set[str] = set()

        def plan(services: Services) -> Rewrite[bool]:
            people.update(person.id for person in services.scores.people.all() if is_meant(person))
            if party := services.seating.playing:
                playing.update(people.intersection(party.people.values()))
            return partial(erase, set() if playing else people)

        is_complete = await answer_to(self._door.rewrite(plan))
        if playing:
            raise refusal(web.HTTPConflict, say("They are playing. Try again when the game is over."))
        if not is_complete:
            why = say("They are erased, but not yet from every recording or copy. Restart the cabinet.")
            raise refusal(web.HTTPInternalServerError, why)
        return bool(people)

    async def _remove_score(self, request: web.Request) -> web.Response:
        id_ = int(request.match_info["id"])

        def remove(file: Database, store: Store) -> int:
            return file.remove("id = ?", store.final_id(id_))

        if not await answer_to(self._door.rewrite(lambda services: remove)):
            raise refusal(web.HTTPNotFound, say("There is no such score."))
        return done()
