"""What a phone may do: join, change its own name, take a seat, claim a score, and see its own page."""

from typing import Any

from aiohttp import web

from arcade.names import COLOURS, UserError
from arcade.services.night import LESSON
from arcade.services.people import GUEST, Person
from arcade.text.language import say
from arcade.web.access import PHONE_COOKIE, Access
from arcade.web.messages import done, field, refusal, set_secret
from arcade.web.scoreboard.live import can_be_claimed
from arcade.web.scoreboard.tables import heading
from arcade.web.sign_in import digest, new_secret
from arcade.web.site import Site
from arcade.web.throttle import Throttle

PHONE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie
PROGRESS = 50  # scores in a chart


class Phones:
    def __init__(self, access: Access, site: Site) -> None:
        self._access = access
        self._site = site
        self._seating = access.services.seating
        self._joins = Throttle(burst=30, per_second=1 / 60)
        site.for_anyone += [
            web.get("/api/me", self._me),
            web.post("/api/me", self._join),
            web.put("/api/me/name", self._rename),
            web.put("/api/me/seat", self._sit),
            web.delete("/api/me/seat", self._stand),
            web.post("/api/me/back", self._come_back),
            web.post(r"/api/scores/{id:\d{1,16}}/claim", self._claim),
            web.get("/api/players/{id}", self._career),
        ]

    async def _me(self, request: web.Request) -> web.Response:
        person = self._access.holder(request)
        return web.json_response(person and self._about(person))

    async def _join(self, request: web.Request) -> web.Response:
        name, secret = await field(request, "name", str), new_secret()
        if self._access.holder(request):
            raise UserError(say("This phone has a name already."))
        if not self._joins.allows(request.remote or ""):
            raise refusal(web.HTTPTooManyRequests, say("That was too quick. Wait a moment."))
        person = await self._access.change(
            lambda: self._access.people.join(name, digest(secret), self._trusted())
        )
        response = web.json_response(self._about(person))
        set_secret(response, PHONE_COOKIE, secret, PHONE_SECONDS)
        return response

    async def _rename(self, request: web.Request) -> web.Response:
        person, name = self._player(request), await field(request, "name", str)
        if person.role != GUEST:
            raise refusal(web.HTTPForbidden, say("Your name is from the host's list, so ask the host."))
        await self._access.change(lambda: self._access.people.rename(person.id, name, self._trusted()))
        return done()

    async def _sit(self, request: web.Request) -> web.Response:
        person, colour = self._player(request), await field(request, "colour", str)
        if colour not in COLOURS:
            raise UserError(f"The colour is one of {', '.join(COLOURS)}.")
        await self._access.change(lambda: self._seating.sit(colour, person.id))
        return done()

    async def _stand(self, request: web.Request) -> web.Response:
        person = self._player(request)
        await self._access.change(lambda: self._seating.stand(person.id))
        return done()

    async def _come_back(self, request: web.Request) -> web.Response:
        person = self._player(request)
        await self._access.change(lambda: self._seating.nights.set_away(person.id, False))
        return done()

    async def _claim(self, request: web.Request) -> web.Response:
        person, id_ = self._player(request), int(request.match_info["id"])

        def claim() -> bool:  # on the game's thread, where no other phone can come in between
            rows = [row for row in self._access.store.recent if row.id == id_ and can_be_claimed(row)]
            for row in rows:
                self._access.services.scores.give(row, person.id)
            return bool(rows)

        if not await self._access.change(claim):
            raise refusal(web.HTTPConflict, say("That score is somebody else's by now, or too old to claim."))
        return done()

    async def _career(self, request: web.Request) -> web.Response:
        access, id_ = self._access, request.match_info["id"]
        if not self._site.is_owner(request) and self._player(request).id != id_:
            raise refusal(web.HTTPForbidden, say("That is another player's page."))
        person, keys = access.person(id_), sorted(access.store.tables)
        careers = await access.stored(
            access.store.query(lambda file: [file.career(id_, k, PROGRESS) for k in keys])
        )
        tables = [
            heading(access, key)
            | {"best": career[0].score, "place": access.store.place(career[0])}
            | {
                "latest": [
                    {"id": row.id, "score": row.score, "played_at": row.played_at} for row in career[1]
                ]
            }
            for key, career in zip(keys, careers, strict=True)
            if career
        ]
        return web.json_response({"name": person.name, "tables": tables})

    def _player(self, request: web.Request) -> Person:
        if not (person := self._access.holder(request)):
            raise refusal(web.HTTPUnauthorized, say("Join with a name first."))
        return person

    def _trusted(self) -> bool:
        return not self._access.services.scoreboard.approves_names

    def _about(self, person: Person) -> dict[str, Any]:
        night = self._seating.nights.tonight()
        calls = self._seating.calls() if night and night.kind != LESSON else []
        turns = (
            {"after": ahead, "colour": colour, "title": self._access.title(call.stage.name)}
            for ahead, call in enumerate(calls)
            for colour, called in call.people.items()
            if called == person.id
        )
        return {
            "id": person.id,
            "name": person.name,
            "approved": person.approved,
            "can_rename": person.role == GUEST,
            "seat": next((colour for colour, who in self._seating.seats.items() if who == person.id), None),
            "turn": next(turns, None),
            "away": bool(night and person.id in night.away),
        }
