"""The tables that anybody may see: all time, today, the venue and the standings, and the QR code."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from ipaddress import ip_address
from typing import Any, TypeVar

import segno
from aiohttp import web

from arcade.runtime.door import Door, Snapshot
from arcade.services.night import LESSON, Night
from arcade.services.scores import PODIUM, TableKey, VenueScore, label, rules_in_words
from arcade.storage.export import placed
from arcade.storage.rows import Score
from arcade.text.language import in_use
from arcade.web.scoreboard import lesson
from arcade.web.scoreboard.asking import known
from arcade.web.site import Site

T = TypeVar("T", Score, VenueScore)


class Tables:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        self._site = site
        self._worked_out: tuple[object, dict[str, Any]] | None = None  # with the moment that it is of
        site.for_anyone += [
            web.get("/api/scores", self._scores),
            web.get("/api/tables", self._tables),
            web.get("/qr.svg", self._qr_code),
        ]

    async def _scores(self, request: web.Request) -> web.Response:
        now = known(self._door)
        rows = [row for _, table in sorted(now.kept.tables.items()) for row in table]
        objects = placed(rows, now.people.public_name)
        return web.json_response([fields | {"id": row.id} for row, fields in zip(rows, objects, strict=True)])

    async def _tables(self, request: web.Request) -> web.Response:
        """Fifty pages ask as a game ends, and share one answer."""
        now = self._door.snapshot()
        moment = now, in_use().code, now.kept.calendar.today(), now.kept.calendar.just_closed()
        if not self._worked_out or self._worked_out[0] != moment:
            self._worked_out = moment, _all_tables(now)
        return web.json_response(self._worked_out[1] | {"address": self._address(request)})

    def _address(self, request: web.Request) -> str:
        """The one that this page was reached at, unless no phone could use that."""
        host, port = request.get_extra_info("sockname", ("127.0.0.1", 0))
        return self._site.url if ip_address(host).is_loopback else f"http://{host}:{port}/"

    async def _qr_code(self, request: web.Request) -> web.Response:
        picture = io.BytesIO()
        segno.make_qr(self._address(request)).save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def _all_tables(now: Snapshot) -> dict[str, Any]:
    own, calendar = partial(_entry, now), now.kept.calendar
    closed = calendar.just_closed()

    def shared(row: VenueScore) -> dict[str, Any]:
        return {"name": row.label, "score": row.score, "at": row.cabinet}

    return {
        "today": _titled(now, now.kept.best_of(calendar.today()), own),
        "winners": podiums(now, now.kept.best_of(closed)) if closed else [],
        "all_time": _titled(now, now.kept.tables, own),
        "venue": _titled(now, now.venue, shared),
        "night": now.night and _night(now, now.night),
    }


def podiums(now: Snapshot, tables: Mapping[TableKey, list[Score]]) -> list[dict[str, Any]]:
    return _titled(now, {key: rows[:PODIUM] for key, rows in tables.items()}, partial(_entry, now))


def _entry(now: Snapshot, row: Score) -> dict[str, Any]:
    return {"id": row.id, "name": label(row, now.people), "score": row.score}


def _titled(
    now: Snapshot, tables: Mapping[TableKey, list[T]], entry: Callable[[T], object]
) -> list[dict[str, Any]]:
    """As on the cabinet, a score of nothing or less has no row where the highest wins."""
    titled = []
    for key, rows in sorted(tables.items()):
        table = heading(now, key)
        if entries := [entry(row) for row in rows if row.score > 0 or table["lowest_wins"]]:
            titled.append(table | {"rows": entries})
    return titled


def _night(now: Snapshot, night: Night) -> dict[str, Any]:
    if night.kind == LESSON:
        return {"kind": night.kind, "distribution": lesson.distribution(night)}
    return standings(now, night, now.people.public_name)


def heading(now: Snapshot, key: TableKey) -> dict[str, Any]:
    name, rules = key
    game = now.game(name)
    return {
        "title": now.title(name),
        "rules": ", ".join(rules_in_words(game, rules, now.kept)) if game else rules,
        "lowest_wins": bool(game and game.ranking == "lowest"),
    }


def claim_of(now: Snapshot, row: Score) -> dict[str, Any]:
    return {"id": row.id, "title": now.title(row.game), "colour": row.player, "score": row.score}


def standings(now: Snapshot, night: Night, name_of: Callable[[str], str]) -> dict[str, Any]:
    rows = [
        {"place": place, "id": person, "name": name_of(person), "total": total, "away": person in night.away}
        | {"bests": [bests.get(stage.name) for stage in night.games]}
        for place, person, total, bests in night.standings()
    ]
    games = [now.title(stage.name) for stage in night.games]
    return {
        "kind": night.kind,
        "games": games,
        "rows": rows,
        "is_over": bool(night.matches) and not (night.calls() or night.is_open),
    }
