"""What the host of a party night, or the teacher of a lesson, may do. They sign in as the owner."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from aiohttp import web

from arcade.api.settings import Option, settings_of
from arcade.names import COLOURS, UserError
from arcade.runtime.door import Door, Snapshot
from arcade.runtime.services import Services
from arcade.services.night import BEST, LESSON, POINTS, Night
from arcade.text.language import phrase, say
from arcade.web.messages import Declined, field, send_csv
from arcade.web.scoreboard import lesson
from arcade.web.scoreboard.asking import command, find, known
from arcade.web.scoreboard.name_list import NAMES, read_names
from arcade.web.scoreboard.tables import standings
from arcade.web.sheet_preview import preview
from arcade.web.site import Site

MAX_TRIES = 10
LESSON_TURNS = 5


class Hosting:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        site.owner_pages["/night"] = phrase("Party night")
        if lesson.game_among(door.snapshot().games):
            site.owner_pages["/lesson"] = phrase("Lesson")
        site.for_owner += [
            web.post("/api/names", partial(preview, NAMES)),
            web.get("/api/night", self._get),
            web.post("/api/night", self._begin),
            web.delete("/api/night", self._end),
            web.put("/api/night/open", self._set_open),
            web.post("/api/night/players", self._add),
            web.put("/api/night/players/{id}", self._set_away),
            web.delete(r"/api/night/matches/{number:\d{1,6}}", self._replay),
            web.get("/api/night/standings.csv", self._export_standings),
            web.get("/api/night/trials.csv", self._export_trials),
        ]

    async def _get(self, request: web.Request) -> web.Response:
        now = known(self._door)
        games = [{"name": game.name, "title": now.title(game.name)} for game in now.games if game.ranking]
        return web.json_response({"games": games, "night": now.night and _about(now, now.night)})

    async def _begin(self, request: web.Request) -> web.Response:
        kind, typed = await field(request, "kind", str), await field(request, "names", str)
        tries, seats = await field(request, "tries", int, 1), await field(request, "seats", int, len(COLOURS))
        if kind not in (BEST, POINTS, LESSON) or not (1 <= tries <= MAX_TRIES and 1 <= seats <= len(COLOURS)):
            raise UserError(
                f"The kind is best, points or lesson, with 1 to {MAX_TRIES} tries and 1 to 4 seats."
            )
        games: list[Any]
        if kind == LESSON:
            options = {"turns": await field(request, "turns", int, LESSON_TURNS)}
            games = _lesson_games(known(self._door), options["turns"])
        else:
            games, options = await field(request, "games", list), {}
        typed_class = await field(request, "class", str, "")
        is_open = await field(request, "open", bool, False)
        names = [] if is_open and not typed.strip() else read_names(typed)
        if kind == BEST and len(games) > 1:
            raise UserError(say("The best score is for one game. For several, choose points."))

        def begin(services: Services) -> None:
            nights = services.seating.nights
            if not games or not all(isinstance(game, str) and game in nights.games for game in games):
                raise UserError(say("Choose a game that this cabinet can play."))
            group = services.scores.people.class_of(names, typed_class) if kind == LESSON else ""
            nights.begin(kind, games, names, tries, seats, options, group)
            nights.set_open(is_open)

        return await command(self._door, begin)

    async def _end(self, request: web.Request) -> web.Response:
        return await command(self._door, lambda services: services.seating.nights.end())

    async def _set_open(self, request: web.Request) -> web.Response:
        is_open = await field(request, "open", bool)

        def set_open(services: Services) -> None:
            _running(services.seating.nights.tonight())
            services.seating.nights.set_open(is_open)

        return await command(self._door, set_open)

    async def _add(self, request: web.Request) -> web.Response:
        names = read_names(await field(request, "names", str))

        def add(services: Services) -> None:
            _running(services.seating.nights.tonight())
            services.seating.nights.add(names)

        return await command(self._door, add)

    async def _set_away(self, request: web.Request) -> web.Response:
        is_away = await field(request, "away", bool)

        def set_away(services: Services) -> None:
            person = find(services.scores.people, request.match_info["id"])
            services.seating.nights.set_away(person.id, is_away)

        return await command(self._door, set_away)

    async def _replay(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])

        def replay(services: Services) -> None:
            nights = services.seating.nights
            nights.replay(_running(nights.tonight()), number)

        return await command(self._door, replay)

    async def _export_standings(self, request: web.Request) -> web.StreamResponse:
        now = known(self._door)
        night = _running(now.night)
        games = [stage.name for stage in night.games]
        columns = ["place", "name", "points" if night.kind == POINTS else "best", *games]
        rows = (
            [place, _name(now, who), total, *map(bests.get, games)]
            for place, who, total, bests in night.standings()
        )
        return await send_csv(request, "standings.csv", columns, rows)

    async def _export_trials(self, request: web.Request) -> web.StreamResponse:
        now = known(self._door)
        night = _running(now.night)
        columns = lesson.trial_columns(lesson.game_among(now.games))
        rows = lesson.trial_rows(night, columns, partial(_name, now))
        return await send_csv(request, "trials.csv", ["name", "group", *columns, "pressed_by"], rows)


def _lesson_games(now: Snapshot, turns: int) -> list[str]:
    if not (game := lesson.game_among(now.games)):
        return []
    option = settings_of(game).get("turns")
    if isinstance(option, Option) and turns not in option.offered:
        raise UserError(f"The turns are one of {option.offered}.")
    return [game.name]


def _running(night: Night | None) -> Night:
    if not night:
        raise Declined(web.HTTPNotFound, say("No night has been started."))
    return night


def _name(now: Snapshot, id_: str) -> str:
    person = now.people.get(id_)
    return person.name if person else ""


def _about(now: Snapshot, night: Night) -> dict[str, Any]:
    name_of, playing = partial(_name, now), now.playing

    def group(game: str, people: dict[str, str], volunteers: Sequence[str] = ()) -> dict[str, Any]:
        names = {colour: name_of(who) for colour, who in people.items()}
        return {"title": now.title(game), "names": names | dict.fromkeys(volunteers, say("Volunteer"))}

    about = standings(now, night, name_of) | {"open": night.is_open}
    about["playing"] = group(playing.game, playing.people) if playing and playing.night else None
    about["next"] = [group(call.stage.name, call.people, call.volunteers) for call in now.calls]
    about["matches"] = [
        group(m.game, m.people) | {"number": m.number, "scores": m.scores} for m in night.matches
    ]
    if night.kind == LESSON:
        played = {pupil for match in night.matches for pupil in match.people.values()}
        about["distribution"] = lesson.distribution(night)
        about["pupils"] = [
            {"id": pupil, "name": name_of(pupil), "away": pupil in night.away, "played": pupil in played}
            | {"reactions": times, **lesson.figures(times)}
            for pupil, times in lesson.reactions(night).items()
        ]
    return about
