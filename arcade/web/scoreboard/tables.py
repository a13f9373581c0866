"""The tables that anybody may see: all time, tonight, the venue and the standings, and the QR code."""

import io
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from ipaddress import ip_address
from typing import Any, TypeVar

import segno
from aiohttp import web

from arcade.screens.high_scores import rules_in_words
from arcade.services.night import LESSON, Night
from arcade.services.scores import TableKey, VenueScore
from arcade.storage.export import placed
from arcade.storage.rows import Score
from arcade.storage.store import stamp
from arcade.storage.trouble import Unavailable
from arcade.web.access import Access
from arcade.web.scoreboard import lesson
from arcade.web.scoreboard.live import Live
from arcade.web.site import Site

T = TypeVar("T", Score, VenueScore)
TONIGHT_SECONDS = 12 * 60 * 60
TONIGHT_MOST = 1000  # scores
FRESH_SECONDS = 60


class Tables:
    def __init__(self, access: Access, site: Site, live: Live) -> None:
        self._access = access
        self._site = site
        self._live = live
        self._tonight: tuple[object, Future[list[Score]]] | None = None
        site.for_anyone += [
            web.get("/api/scores", self._scores),
            web.get("/api/tables", self._tables),
            web.get("/qr.svg", self._qr_code),
        ]

    async def _scores(self, request: web.Request) -> web.Response:
        rows = [row for _, table in sorted(self._access.store.tables.items()) for row in table]
        objects = placed(rows, self._access.people.public_name)
        return web.json_response([fields | {"id": row.id} for row, fields in zip(rows, objects, strict=True)])

    async def _tables(self, request: web.Request) -> web.Response:
        scores, night = self._access.services.scores, self._access.services.seating.nights.tonight()
        tonight: dict[TableKey, list[Score]] = {}
        for row in sorted(await self._tonights_best(), key=lambda row: row.order):
            tonight.setdefault((row.game, row.rules), []).append(row)

        def own(row: Score) -> dict[str, Any]:
            return {"id": row.id, "name": scores.label(row), "score": row.score}

        def shared(row: VenueScore) -> dict[str, Any]:
            return {"name": row.label, "score": row.score, "at": row.cabinet}

        content = {
            "tonight": self._titled(tonight, own),
            "all_time": self._titled(scores.tables, own),
            "venue": self._titled(scores.venue, shared),
            "night": night and self._night(night),
            "address": self._address(request),
        }
        return web.json_response(content)

    async def _tonights_best(self) -> list[Score]:
        """Fifty pages ask as a game ends, and share one reading of the file."""
        store, moment = self._access.store, (self._live.revision, time.monotonic() // FRESH_SECONDS)
        if not self._access.services.health.store_works:
            return []
        if not self._tonight or self._tonight[0] != moment:
            since = stamp(TONIGHT_SECONDS)
            self._tonight = moment, store.query(lambda file: file.best_since(since, TONIGHT_MOST))
        try:
            return await self._access.stored(self._tonight[1])
        except Unavailable:  # the other tables are in memory, and are worth showing
            return []

    def _titled(
        self, tables: Mapping[TableKey, list[T]], entry: Callable[[T], object]
    ) -> list[dict[str, Any]]:
        """As on the cabinet, a score of nothing has no row where the highest wins."""
        titled = []
        for key, rows in sorted(tables.items()):
            table = heading(self._access, key)
            if entries := [entry(row) for row in rows if row.score or table["lowest_wins"]]:
                titled.append(table | {"rows": entries})
        return titled

    def _night(self, night: Night) -> dict[str, Any]:
        if night.kind == LESSON:
            return {"kind": night.kind, "distribution": lesson.distribution(night)}
        return standings(self._access, night, self._access.people.public_name)

    def _address(self, request: web.Request) -> str:
        """The one that this page was reached at, unless no phone could use that."""
        host, port = request.get_extra_info("sockname", ("127.0.0.1", 0))
        return self._site.url if ip_address(host).is_loopback else f"http://{host}:{port}/"

    async def _qr_code(self, request: web.Request) -> web.Response:
        picture = io.BytesIO()
        segno.make_qr(self._address(request)).save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def heading(access: Access, key: TableKey) -> dict[str, Any]:
    name, rules = key
    game = next((game for game in access.services.plays.games if game.name == name), None)
    return {
        "title": access.title(name),
        "rules": ", ".join(rules_in_words(game, rules)) if game else rules,
        "lowest_wins": bool(game and game.ranking == "lowest"),
    }


def standings(access: Access, night: Night, name_of: Callable[[str], str]) -> dict[str, Any]:
    rows = [
        {"place": place, "id": person, "name": name_of(person), "total": total, "away": person in night.away}
        | {"bests": [bests.get(stage.name) for stage in night.games]}
        for place, person, total, bests in night.standings()
    ]
    games = [access.title(stage.name) for stage in night.games]
    return {
        "kind": night.kind,
        "games": games,
        "rows": rows,
        "is_over": bool(night.matches) and not night.calls(),
    }
