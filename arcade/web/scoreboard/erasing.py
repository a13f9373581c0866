"""The owner erases players and single scores."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from arcade.runtime.door import Door
from arcade.runtime.services import Services
from arcade.services.people import PUPIL, Person
from arcade.storage.database import Database
from arcade.storage.erasing import erase
from arcade.storage.store import Rewrite, Store
from arcade.text.language import say
from arcade.web.messages import answer_to, done, refusal
from arcade.web.site import Site


class Erasing:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        site.for_owner += [
            web.delete("/api/players/{id}", self._erase_player),
            web.delete("/api/pupils", self._erase_pupils),
            web.delete(r"/api/scores/{id:\d{1,16}}", self._remove_score),
        ]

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
