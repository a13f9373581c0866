"""The owner's phone gives the time, and the owner closes the day or carries the last one on."""

from typing import Any

from aiohttp import web

from arcade.config.hours import zone_of
from arcade.names import UserError
from arcade.runtime.door import Controls, Door, Snapshot
from arcade.runtime.services import Services
from arcade.storage.contents import with_rows
from arcade.storage.days import Day, Instant
from arcade.storage.system_clock import EARLIEST, LATEST
from arcade.storage.trouble import Unavailable
from arcade.text.language import phrase, say
from arcade.web.messages import Declined, answer_to, done, field
from arcade.web.room_site import RoomSite
from arcade.web.scoreboard.asking import command, known
from arcade.web.scoreboard.tables import podiums

EARLIER_DAYS = 7
HALF_A_YEAR = 182 * 86_400


class DayRoutes:
    def __init__(self, door: Door, site: RoomSite) -> None:
        self._door = door
        self._site = site
        site.owner_pages["/day"] = phrase("The day")
        site.for_owner += [
            web.get("/api/day", self._about),
            web.put("/api/day/time", self._take_the_time),
            web.put("/api/day/zone", self._take_the_zone),
            web.post("/api/day/close", self._close),
            web.post("/api/day/carry-on", self._carry_on),
        ]

    async def _about(self, request: web.Request) -> web.Response:
        now = known(self._door)
        calendar = now.kept.calendar
        moment, today = calendar.now(), calendar.today()
        return web.json_response(
            {
                "time": f"{moment.local(moment.date):%Y-%m-%dT%H:%M}" if moment.source else None,
                "zone": self._door.config.timezone or moment.local(moment.date).astimezone().tzname(),
                "zone_differs": _would_change_the_hours(request.query.get("zone", ""), moment),
                "today": podiums(now, now.kept.best_of(today)),
                "can_carry_on": calendar.can_carry_on,
                "is_closed": bool(calendar.just_closed()),
                "earlier": await self._earlier_days(now, moment),
            }
        )

    async def _earlier_days(self, now: Snapshot, moment: Instant) -> list[dict[str, Any]]:
        days = now.kept.calendar.earlier_days(EARLIER_DAYS)
        try:
            tables = await answer_to(
                self._door.query(lambda file: [with_rows({}, file.best_of(d)) for d in days])
            )
        except Unavailable:  # today's winners are still worth showing
            return []

        def date_of(day: Day) -> str | None:
            return None if day.began is None else f"{moment.local(day.began):%Y-%m-%d}"

        return [
            {"date": date_of(day), "tables": podiums(now, best)}
            for day, best in zip(days, tables, strict=True)
        ]

    async def _take_the_time(self, request: web.Request) -> web.Response:
        """It needs no disk. The answer says whether to offer the phone's zone."""
        date, zone = await field(request, "seconds", int), await field(request, "zone", str)
        if not EARLIEST <= date < LATEST:
            raise UserError(say("This phone's date is wrong, so the cabinet has not taken it."))
        await answer_to(self._door.ask(lambda controls: controls.services.scores.take_the_time(date)))
        differs = _would_change_the_hours(zone, self._door.snapshot().kept.calendar.now())
        return web.json_response({"offers_zone": differs and not self._door.config.timezone})

    async def _take_the_zone(self, request: web.Request) -> web.Response:
        zone = await field(request, "zone", str)
        await self._site.save(request, lambda: self._site.settings.change({"timezone": zone}))
        return done()

    async def _close(self, request: web.Request) -> web.Response:
        def close(services: Services) -> None:
            if services.plays.playing or services.signatures.next:
                raise Declined(
                    web.HTTPConflict, say("Somebody is still playing or signing. Try again after that.")
                )
            if not services.scores.has_winners:
                raise Declined(web.HTTPConflict, say("Nobody has scored today."))
            services.scores.close_the_day()

        def announce(controls: Controls) -> None:
            if not controls.is_in_play and "screen" in controls.config.fitted():
                controls.go(controls.flow.winners())

        response = await command(self._door, close)
        self._door.later(announce)
        return response

    async def _carry_on(self, request: web.Request) -> web.Response:
        def carry_on(services: Services) -> None:
            if not services.scores.calendar.can_carry_on:
                raise Declined(web.HTTPConflict, say("There is no day to carry on."))
            services.scores.carry_on_the_day()

        return await command(self._door, carry_on)


def _would_change_the_hours(zone: str, ours: Instant) -> bool:
    try:
        theirs = ours._replace(zone=zone_of(zone) or ours.zone)
    except UserError:
        return False
    dates = ours.date, ours.date + HALF_A_YEAR
    return any(ours.local(at).timetuple()[:5] != theirs.local(at).timetuple()[:5] for at in dates)
