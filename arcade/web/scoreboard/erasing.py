"""The owner erases players and single scores."""

import asyncio

from aiohttp import web

from arcade.runtime.door import Refused
from arcade.services.people import PUPIL
from arcade.storage.erasing import erase_from_recordings, erase_from_store
from arcade.text.language import say
from arcade.web.access import Access
from arcade.web.messages import done, refusal
from arcade.web.site import Site


class Erasing:
    def __init__(self, access: Access, site: Site) -> None:
        self._access = access
        self._people = access.people
        site.for_owner += [
            web.delete("/api/players/{id}", self._erase),
            web.delete("/api/pupils", self._erase_pupils),
            web.delete(r"/api/scores/{id:\d{1,16}}", self._remove_score),
        ]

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
