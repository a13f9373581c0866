"""What the host of a party night, or the teacher of a lesson, may do. They sign in as the owner."""

from typing import Any

from aiohttp import web

from arcade.games.lightgame import Lightgame
from arcade.names import COLOURS, UserError
from arcade.services.night import BEST, LESSON, POINTS, Night
from arcade.text.language import phrase, say
from arcade.web.access import Access
from arcade.web.messages import done, field, refusal, send_csv
from arcade.web.scoreboard import lesson
from arcade.web.scoreboard.name_list import decode, read_names
from arcade.web.scoreboard.tables import standings
from arcade.web.site import Site

MAX_TRIES = 10
LESSON_TURNS = 5


class Hosting:
    def __init__(self, access: Access, site: Site) -> None:
        self._access = access
        self._seating = access.services.seating
        self._nights = access.services.seating.nights
        site.owner_pages["/night"] = phrase("Party night")
        if Lightgame.name in self._nights.games:
            site.owner_pages["/lesson"] = phrase("Lesson")
        site.for_owner += [
            web.post("/api/names", self._read_list),
            web.get("/api/night", self._get),
            web.post("/api/night", self._begin),
            web.delete("/api/night", self._end),
            web.post("/api/night/players", self._add),
            web.put("/api/night/players/{id}", self._set_away),
            web.delete(r"/api/night/matches/{number:\d{1,6}}", self._replay),
            web.get("/api/night/standings.csv", self._export_standings),
            web.get("/api/night/trials.csv", self._export_trials),
        ]

    async def _read_list(self, request: web.Request) -> web.Response:
        """It keeps nothing: the host looks the names over first."""
        return web.json_response(read_names(decode(await request.read())))

    async def _get(self, request: web.Request) -> web.Response:
        night = self._nights.tonight()
        games = [{"name": name, "title": self._access.title(name)} for name in self._nights.games]
        return web.json_response({"games": games, "night": night and self._about(night)})

    async def _begin(self, request: web.Request) -> web.Response:
        kind, names = await field(request, "kind", str), read_names(await field(request, "names", str))
        games = [Lightgame.name] if kind == LESSON else await field(request, "games", list)
        tries, seats = await field(request, "tries", int, 1), await field(request, "seats", int, len(COLOURS))
        if kind not in (BEST, POINTS, LESSON) or not (1 <= tries <= MAX_TRIES and 1 <= seats <= len(COLOURS)):
            raise UserError(
                f"The kind is best, points or lesson, with 1 to {MAX_TRIES} tries and 1 to 4 seats."
            )
        if not games or not all(isinstance(game, str) and game in self._nights.games for game in games):
            raise UserError(say("Choose a game that this cabinet can play."))
        if kind == BEST and len(games) > 1:
            raise UserError(say("The best score is for one game. For several, choose points."))
        options = {"turns": await field(request, "turns", int, LESSON_TURNS)} if kind == LESSON else {}
        if options and options["turns"] not in Lightgame.turns.offered:
            raise UserError(f"The turns are one of {Lightgame.turns.offered}.")
        await self._access.change(lambda: self._nights.begin(kind, games, names, tries, seats, options))
        return done()

    async def _end(self, request: web.Request) -> web.Response:
        await self._access.change(self._nights.end)
        return done()

    async def _add(self, request: web.Request) -> web.Response:
        names = read_names(await field(request, "names", str))
        self._tonight()
        await self._access.change(lambda: self._nights.add(names))
        return done()

    async def _set_away(self, request: web.Request) -> web.Response:
        person, is_away = self._access.person(request.match_info["id"]), await field(request, "away", bool)
        await self._access.change(lambda: self._nights.set_away(person.id, is_away))
        return done()

    async def _replay(self, request: web.Request) -> web.Response:
        night, number = self._tonight(), int(request.match_info["number"])
        await self._access.change(lambda: self._nights.replay(night, number))
        return done()

    async def _export_standings(self, request: web.Request) -> web.StreamResponse:
        night = self._tonight()
        games = [stage.name for stage in night.games]
        columns = ["place", "name", "points" if night.kind == POINTS else "best", *games]
        rows = (
            [place, self._name(who), total, *map(bests.get, games)]
            for place, who, total, bests in night.standings()
        )
        return await send_csv(request, "standings.csv", columns, rows)

    async def _export_trials(self, request: web.Request) -> web.StreamResponse:
        return await send_csv(
            request, "trials.csv", lesson.COLUMNS, lesson.trial_rows(self._tonight(), self._name)
        )

    def _tonight(self) -> Night:
        if not (night := self._nights.tonight()):
            raise refusal(web.HTTPNotFound, say("No night has been started."))
        return night

    def _name(self, id_: str) -> str:
        person = self._access.people.get(id_)
        return person.name if person else ""

    def _about(self, night: Night) -> dict[str, Any]:
        def group(game: str, people: dict[str, str]) -> dict[str, Any]:
            return {
                "title": self._access.title(game),
                "names": {c: self._name(who) for c, who in people.items()},
            }

        about = standings(self._access, night, self._name)
        playing = self._seating.playing
        about["playing"] = group(playing.game, playing.people) if playing and playing.night else None
        about["next"] = [group(call.stage.name, call.people) for call in self._seating.calls()]
        about["matches"] = [
            group(m.game, m.people) | {"number": m.number, "scores": m.scores} for m in night.matches
        ]
        if night.kind == LESSON:
            about["distribution"] = lesson.distribution(night)
            about["pupils"] = [
                {"id": pupil, "name": self._name(pupil), "away": pupil in night.away, "reactions": times}
                | lesson.figures(times)
                for pupil, times in lesson.reactions(night).items()
            ]
        return about
