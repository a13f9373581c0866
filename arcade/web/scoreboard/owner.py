"""What the owner may do with players and scores."""

import asyncio
from contextlib import closing

from aiohttp import web

from arcade.runtime.door import Refused
from arcade.services.people import LISTED, PUPIL
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.erasing import erase_from_recordings, erase_from_store
from arcade.storage.export import COLUMNS, every_name, placed
from arcade.text.language import phrase, say
from arcade.web.access import Access
from arcade.web.messages import done, field, refusal, send_csv
from arcade.web.scoreboard.name_list import read_names
from arcade.web.site import Site


class Owner:
    def __init__(self, access: Access, site: Site) -> None:
        self._access = access
        self._people = access.people
        site.owner_pages["/owner"] = phrase("Players")
        site.for_owner += [
            web.get("/api/players", self._players),
            web.post("/api/players", self._add),
            web.put("/api/players/{id}/name", self._rename),
            web.post("/api/players/{id}/approval", self._approve),
            web.delete("/api/players/{id}/phone", self._free),
            web.delete("/api/players/{id}", self._erase),
            web.delete("/api/pupils", self._erase_pupils),
            web.put("/api/approval", self._require_approval),
            web.delete(r"/api/scores/{id:\d{1,16}}", self._remove_score),
            web.get("/api/scores.csv", self._export),
        ]

    async def _players(self, request: web.Request) -> web.Response:
        players = [person._asdict() | {"phone": bool(person.phone)} for person in self._people.all()]
        return web.json_response(
            {"players": players, "approval": self._access.services.scoreboard.approves_names}
        )

    async def _add(self, request: web.Request) -> web.Response:
        names = read_names(await field(request, "names", str))
        await self._access.change(lambda: self._people.enrol(names, LISTED))
        return done()

    async def _rename(self, request: web.Request) -> web.Response:
        person, name = self._access.person(request.match_info["id"]), await field(request, "name", str)
        await self._access.change(lambda: self._people.rename(person.id, name, approved=True))
        return done()

    async def _approve(self, request: web.Request) -> web.Response:
        """The owner says which name they saw, since the player may have changed it since."""
        person, name = self._access.person(request.match_info["id"]), await field(request, "name", str)
        if not await self._access.change(lambda: self._people.approve(person.id, name)):
            raise refusal(web.HTTPConflict, say("They have just changed their name. Look at it again."))
        return done()

    async def _free(self, request: web.Request) -> web.Response:
        """The next phone to give the name gets it."""
        person = self._access.person(request.match_info["id"])
        await self._access.change(lambda: self._people.change(person.id, phone=""))
        return done()

    async def _require_approval(self, request: web.Request) -> web.Response:
        required = await field(request, "required", bool)
        await self._access.change(lambda: self._access.services.scoreboard.require_approval(required))
        return done()

    async def _erase(self, request: web.Request) -> web.Response:
        person = self._access.person(request.match_info["id"])
        await asyncio.shield(self._erase_wholly({person.id}))  # even if the page is closed meanwhile
        return done()

    async def _erase_pupils(self, request: web.Request) -> web.Response:
        await asyncio.shield(self._erase_wholly({one.id for one in self._people.all() if one.role == PUPIL}))
        return done()

    async def _erase_wholly(self, people: set[str]) -> None:
        access, seating = self._access, self._access.services.seating

        def withdraw() -> bool:
            """So that no game that begins meanwhile writes a name down again."""
            if seating.playing and people.intersection(seating.playing.people.values()):
                return False
            for person in people:
                self._people.change(person, approved=False, phone="")
                seating.stand(person)
                seating.nights.set_away(person, True)
            return True

        if not await access.change(withdraw):
            raise refusal(web.HTTPConflict, say("They are playing. Try again when the game is over."))
        try:
            await asyncio.to_thread(erase_from_recordings, access.store.folder / "recordings", people)
        except OSError as error:
            raise Refused(say("The cabinet cannot use its card just now.")) from error
        await access.stored(access.store.rewrite(lambda path: erase_from_store(path, people)))

    async def _remove_score(self, request: web.Request) -> web.Response:
        if not await self._access.stored(self._access.store.remove_score(int(request.match_info["id"]))):
            raise refusal(web.HTTPNotFound, say("There is no such score."))
        return done()

    async def _export(self, request: web.Request) -> web.StreamResponse:
        store = self._access.store
        name_of = await self._access.stored(store.query(every_name))
        with closing(Database(store.folder / FILE_NAME, read_only=True, patience=10)) as database:
            rows = (row.values() for row in placed(database.ranked(), name_of))
            return await send_csv(request, "scores.csv", COLUMNS, rows)
