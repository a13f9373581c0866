"""What is happening now, for every open page.

It gives the scores, and never a frame's text, lamps or picture: those could give a game's secret away.
A frame sends nothing unless its scores have changed, so the instant of Lightgame's light stays secret too.
"""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from aiohttp import web

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Scene
from arcade.names import COLOURS
from arcade.runtime.door import Controls, Door, Snapshot
from arcade.services.news import Awarded, Ended, News, Started
from arcade.services.night import Call
from arcade.services.people import new_id
from arcade.services.scores import label, unclaimed
from arcade.storage.rows import Score
from arcade.storage.store import NO_INITIALS, PROVISIONAL
from arcade.text.language import in_use, say
from arcade.web.scoreboard.tables import claim_of, heading
from arcade.web.site import Site

log = logging.getLogger(__name__)

REST_S = 0.04  # between messages, so that a storm of strikes makes no storm of them
HEARTBEAT_S = 30
REPEAT_S = 20  # seats and claims run out unannounced, and a page takes a long silence for a power cut
CALLS_SHOWN = 3


class InPlay(NamedTuple):
    """What the game's thread hands to the server's."""

    game: str | None = None
    scores: tuple[int, ...] = ()
    extras: str | None = "{}"  # the game's `scoreboard_extras` as JSON, or None once that has failed

    def fields(self) -> dict[str, Any]:
        extras: dict[str, Any] = json.loads(self.extras or "{}")
        return {"stations": []} | extras | {"game": self.game, "scores": self.scores}


class Live:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        self._site = site
        self._revision = 0  # goes up whenever a table may have changed
        self._in_play = InPlay()
        self._last: tuple[str, InPlay, Ended] | None = None  # the last game to end, with a mark of its own
        self._awarded: Awarded | None = None  # to that game
        self._pages: set[asyncio.Event] = set()
        self._message: str | None = None
        self._around: tuple[int, dict[str, Any]] | None = None  # with the revision that it is of
        self._repeats = 0
        self._next_repeat: asyncio.TimerHandle | None = None
        site.for_anyone += [web.get("/api/now", self._get), web.get("/api/live", self._attend)]
        door.later(self._attach)

    # On the game's thread.

    def _attach(self, controls: Controls) -> None:
        if controls.game:
            self._hear(Started(controls.game))
        self._door.listen(self._hear)
        self._door.watch(self._see)

    def _hear(self, news: News) -> None:
        if isinstance(news, Started):
            self._in_play = InPlay(news.game.name)
        elif isinstance(news, Ended):
            self._last = (new_id(), self._in_play, news) if news.scores else None
            self._in_play, self._awarded = InPlay(), None
        elif isinstance(news, Awarded) and self._last and self._last[2].scores == news.scores:
            self._awarded = news
        self._revision += 1
        self._door.later(lambda _: self._site.call(self._wake))  # once the press has been shown

    def _see(self, frame: Frame, scene: Scene) -> None:
        before = self._in_play
        if before.game and isinstance(scene, Game):
            extras = before.extras and _extras_of(scene)
            self._in_play = InPlay(before.game, frame.scores or before.scores, extras)
            if self._in_play != before:
                self._site.call(self._wake)

    # On the server's thread.

    def _wake(self) -> None:
        self._message = None
        for changed in self._pages:
            changed.set()

    def _repeat(self) -> None:
        self._repeats += 1
        self._around = None
        self._wake()

    async def _get(self, request: web.Request) -> web.Response:
        return web.json_response(self._play() | self._surroundings())

    async def _attend(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=128, compress=False, heartbeat=HEARTBEAT_S)
        await page.prepare(request)
        sending = asyncio.create_task(self._send_to(page))
        try:
            await page.receive()  # a page has nothing to say but goodbye
        finally:
            sending.cancel()
        return page

    async def _send_to(self, page: web.WebSocketResponse) -> None:
        """Nothing is queued: a page that has stalled holds up only itself, and then skips to the newest."""
        changed, sent = asyncio.Event(), None
        self._pages.add(changed)
        self._message = self._around = None
        try:
            with suppress(ConnectionError):
                while True:
                    changed.clear()
                    if sent != (message := self._newest_message()):
                        await page.send_str(sent := message)
                        await asyncio.sleep(REST_S)
                    await changed.wait()
        finally:
            self._pages.discard(changed)

    def _newest_message(self) -> str:
        if self._message is None:
            if not self._around or self._around[0] != self._revision:
                self._around = self._revision, self._surroundings()
                if self._next_repeat:
                    self._next_repeat.cancel()
                self._next_repeat = asyncio.get_running_loop().call_later(REPEAT_S, self._repeat)
            self._message = json.dumps(self._play() | self._around[1] | {"repeats": self._repeats})
        return self._message

    def _play(self) -> dict[str, Any]:
        now, play = self._door.snapshot(), self._in_play
        people = now.playing.people if play.game and now.playing else {}
        return play.fields() | {"title": play.game and now.title(play.game), "names": _names(now, people)}

    def _surroundings(self) -> dict[str, Any]:
        revision, last, now = self._revision, self._last, self._door.snapshot()
        return {
            "revision": revision,
            "language": in_use().code,
            "knows_time": bool(now.kept.calendar.local_time()),
            "last": last and _result(now, *last) | _prizes(self._awarded),
            "seats": _names(now, now.seats),
            "unclaimed": [claim_of(now, row) for row in unclaimed(now.kept)],
            "night": now.night and now.night.kind,
            "next": [_call(now, call) for call in now.calls[:CALLS_SHOWN]],
        }


def _extras_of(game: Game) -> str | None:
    """A mistake here costs only the extras: a game must play the same with the scoreboard on."""
    try:
        extras = game.scoreboard_extras()
        return json.dumps(dict(extras), allow_nan=False) if extras else "{}"
    except Exception:
        log.exception("%s's scoreboard_extras failed", game.name)
        return None


def _result(now: Snapshot, mark: str, played: InPlay, ended: Ended) -> dict[str, Any]:
    rows = [row for then in ended.rows if (row := _as_it_is_now(now, then))]
    signed = {row.player: name for row in rows if (name := label(row, now.people)) != NO_INITIALS}
    return played.fields() | {
        "mark": mark,
        "game": ended.game.name,
        "title": now.title(ended.game.name),
        "names": _names(now, ended.people) | signed,
        "scores": ended.scores,
        "winners": [COLOURS[seat] if seat < len(COLOURS) else str(seat + 1) for seat in ended.winners],
        "unranked": {colour: say(why) for colour, why in ended.unranked.items()},
        "best": ended.best,
        "record": ended.record,
        "ids": [row.id for row in rows],
        "table": heading(now, (rows[0].game, rows[0].rules)) if rows else None,
    }


def _prizes(awarded: Awarded | None) -> dict[str, Any]:
    if not awarded:
        return {}
    prizes = [{"says": says, "seats": seats} for says, seats in awarded.winners().items()]
    return {"prizes": prizes, "prize_trouble": say(awarded.trouble)}


def _as_it_is_now(now: Snapshot, then: Score) -> Score | None:
    """It may have been claimed, signed or dated anew. A store that was out of reach gives it a new id."""

    def facts(row: Score) -> object:
        return row.played_at if then.id > PROVISIONAL else row.id, row.game, row.player, row.score

    return next((row for row in now.kept.recent if facts(row) == facts(then)), None)


def _call(now: Snapshot, call: Call) -> dict[str, Any]:
    volunteers = dict.fromkeys(call.volunteers, say("Volunteer"))
    return {"title": now.title(call.stage.name), "names": _names(now, call.people) | volunteers}


def _names(now: Snapshot, people: Mapping[str, str]) -> dict[str, str]:
    return {colour: now.people.public_name(person) for colour, person in people.items()}
