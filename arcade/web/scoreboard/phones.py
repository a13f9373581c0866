"""What a phone may do: join, change its own name, take a seat, claim a score, and see its own page."""

import unicodedata
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

from aiohttp import web

from arcade.names import COLOURS, UserError
from arcade.runtime.door import Door, Snapshot
from arcade.runtime.services import Services
from arcade.services.night import LESSON, Night
from arcade.services.nights import may_join
from arcade.services.people import Person, Register, clean_name
from arcade.services.scores import claimed_by
from arcade.storage.rows import Score
from arcade.text.language import say
from arcade.web.messages import Declined, answer_to, field, refusal, set_secret
from arcade.web.middleware import Throttle
from arcade.web.scoreboard.asking import command, find, known
from arcade.web.scoreboard.tables import claim_of, heading
from arcade.web.sign_in import digest, new_secret
from arcade.web.site import Site

PHONE_COOKIE = "arcade_player"
PHONE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie
PROGRESS = 50  # scores in a chart
SIFTED = 2000  # of the latest, for those that an unconfirmed phone may see
MOST_OFFERS = 3
ALIKE = 0.8  # one slip in a name of five letters


class Phones:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        self._site = site
        self._joins = Throttle(burst=30, per_second=1 / 60)
        site.for_anyone += [
            web.get("/api/me", self._me),
            web.post("/api/me", self._join),
            web.get("/api/me/offers", self._offers),
            web.post("/api/me/offers", self._take_offer),
            web.put("/api/me/name", self._rename),
            web.put("/api/me/seat", self._sit),
            web.delete("/api/me/seat", self._stand),
            web.post("/api/me/night", self._join_the_night),
            web.post("/api/me/back", self._come_back),
            web.post(r"/api/scores/{id:\d{1,16}}/claim", self._claim),
            web.delete(r"/api/scores/{id:\d{1,16}}/claim", self._give_back),
            web.get("/api/players/{id}", self._career),
        ]

    async def _me(self, request: web.Request) -> web.Response:
        now = known(self._door)
        person = _holder(request, now.people)
        return web.json_response(person and _about(person, now))

    async def _join(self, request: web.Request) -> web.Response:
        name, secret = await field(request, "name", str), new_secret()
        if _holder(request, known(self._door).people):
            raise UserError(say("This phone has a name already."))
        self._joins.admit(request)

        def join(services: Services) -> Person:
            return services.scores.people.join(name, digest(secret), not services.scoreboard.approves_names)

        person = await answer_to(self._door.command(join))
        response = web.json_response(_about(person, known(self._door)))
        set_secret(response, PHONE_COOKIE, secret, PHONE_SECONDS)
        return response

    async def _offers(self, request: web.Request) -> web.Response:
        """Asked before joining."""
        return web.json_response(offers(request.query.get("name", ""), known(self._door).people.all()))

    async def _take_offer(self, request: web.Request) -> web.Response:
        """The name that the phone had keeps its scores."""
        name = await field(request, "name", str)

        def take(services: Services, person: Person) -> None:
            people = services.scores.people
            if name not in offers_tonight(person, services.seating.nights.tonight(), people):
                raise Declined(web.HTTPConflict, say("Somebody has that name already."))
            services.seating.stand(person.id)
            people.change(person.id, phone="")
            people.join(name, person.phone, approved=True)

        return await self._as_player(request, take)

    async def _rename(self, request: web.Request) -> web.Response:
        name = await field(request, "name", str)

        def rename(services: Services, person: Person) -> None:
            if not person.can_rename:
                raise Declined(web.HTTPForbidden, say("Your name is from the host's list, so ask the host."))
            services.scores.people.rename(person, name, approved=not services.scoreboard.approves_names)

        return await self._as_player(request, rename)

    async def _sit(self, request: web.Request) -> web.Response:
        colour = await field(request, "colour", str)
        if colour not in COLOURS:
            raise UserError(f"The colour is one of {', '.join(COLOURS)}.")
        return await self._as_player(request, lambda services, me: services.seating.sit(colour, me.id))

    async def _stand(self, request: web.Request) -> web.Response:
        return await self._as_player(request, lambda services, me: services.seating.stand(me.id))

    async def _join_the_night(self, request: web.Request) -> web.Response:
        return await self._as_player(request, lambda services, me: services.seating.nights.join(me))

    async def _come_back(self, request: web.Request) -> web.Response:
        return await self._as_player(
            request, lambda services, me: services.seating.nights.set_away(me.id, False)
        )

    async def _claim(self, request: web.Request) -> web.Response:
        def claim(services: Services, person: Person) -> None:
            if not services.scores.claim(int(request.match_info["id"]), person):
                raise Declined(
                    web.HTTPConflict, say("That score is somebody else's by now, or too old to claim.")
                )

        return await self._as_player(request, claim)

    async def _give_back(self, request: web.Request) -> web.Response:
        def give_back(services: Services, person: Person) -> None:
            if not services.scores.give_back(int(request.match_info["id"]), person):
                raise Declined(web.HTTPConflict, say("That score can no longer be given back."))

        return await self._as_player(request, give_back)

    async def _as_player(self, request: web.Request, job: Callable[[Services, Person], None]) -> web.Response:
        """A command for whoever has the phone when its turn comes. A stranger's never joins the queue."""
        _player(request, known(self._door).people)
        return await command(self._door, lambda it: job(it, _player(request, it.scores.people)))

    async def _career(self, request: web.Request) -> web.Response:
        now, id_, is_owner = known(self._door), request.match_info["id"], self._site.is_owner(request)
        if not is_owner and _player(request, now.people).id != id_:
            raise refusal(web.HTTPForbidden, say("That is another player's page."))
        person = find(now.people, id_)
        sees_all, keys = is_owner or not person.taken_at, sorted(now.kept.tables)
        most = PROGRESS if sees_all else SIFTED
        careers = await answer_to(
            self._door.query(lambda file: [file.career(id_, key, most) for key in keys])
        )
        tables = []
        for best, latest in filter(None, careers):
            if sees_all:
                tables.append(_progress(now, best, latest))
            elif since := list(filter(person.phone_sees, latest)):
                tables.append(_progress(now, min(since, key=lambda row: row.order), since[-PROGRESS:]))
        return web.json_response({"name": person.name, "tables": tables, "whole": sees_all})


def _holder(request: web.Request, people: Register) -> Person | None:
    """Whose phone is asking."""
    secret = request.cookies.get(PHONE_COOKIE)
    return people.with_phone(digest(secret)) if secret else None


def _player(request: web.Request, people: Register) -> Person:
    if not (person := _holder(request, people)):
        raise Declined(web.HTTPUnauthorized, say("Join with a name first."))
    return person


def _progress(now: Snapshot, best: Score, latest: list[Score]) -> dict[str, Any]:
    table = heading(now, (best.game, best.rules))
    return table | {
        "best": best.score,
        "place": now.kept.place(best) if best.score or table["lowest_wins"] else None,
        "latest": [{"id": row.id, "score": row.score, "played_at": row.played_at} for row in latest],
    }


def _about(person: Person, now: Snapshot) -> dict[str, Any]:
    night = now.night
    turns = (
        {"after": ahead, "colour": colour, "title": now.title(call.stage.name)}
        for ahead, call in enumerate(now.calls if night and night.kind != LESSON else [])
        for colour, called in call.people.items()
        if called == person.id
    )
    return {
        "id": person.id,
        "name": person.name,
        "approved": person.approved,
        "hidden": person.hidden,
        "can_rename": person.can_rename,
        "seat": next((colour for colour, who in now.seats.items() if who == person.id), None),
        "turn": next(turns, None),
        "away": bool(night and person.id in night.away),
        "may_join": bool(night and may_join(night, person)),
        "offers": offers_tonight(person, night, now.people),
        "claimed": [claim_of(now, row) for row in claimed_by(person, now.kept)],
    }


def offers(typed: str, people: Sequence[Person]) -> list[str]:
    """The names that a guest may have meant, such as Zoë for Zoe: public, with no phone, likest first."""
    name = clean_name(typed)
    free = [person.name for person in people if person.public_name and not person.phone]
    if name.casefold() in map(str.casefold, free):
        return []
    likeness = {other: _likeness(_bare(name), _bare(other)) for other in free}
    return [
        other
        for other in sorted(free, key=lambda other: -likeness[other])[:MOST_OFFERS]
        if likeness[other] >= ALIKE
    ]


def offers_tonight(person: Person, night: Night | None, people: Register) -> list[str]:
    """For somebody who has joined, and gets no turns. A hidden player is offered no way round that."""
    if not night or person.id in night.players or person.hidden:
        return []
    return offers(person.name, list(filter(None, map(people.get, night.players))))


def _bare(name: str) -> str:
    """Without its case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("-", " "))
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ").strip()


def _likeness(one: str, other: str) -> float:
    if not (one and other):
        return 0
    fewer, more = sorted((set(one.split()), set(other.split())), key=len)
    at_least = ALIKE if fewer <= more else 0  # Zoe, for Zoë Müller
    return max(SequenceMatcher(None, one, other).ratio(), at_least)
