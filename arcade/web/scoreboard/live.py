"""What is happening now, for every open page.

It gives the scores, and never a frame's text, lamps or picture: those could give a game's secret away.
A frame sends nothing unless its scores have changed, so the instant of Lightgame's light stays secret too.
"""

import asyncio
import json
from contextlib import suppress
from typing import Any, NamedTuple

from aiohttp import web

from arcade.api.frame import Frame
from arcade.games.yut import Yut
from arcade.names import COLOURS
from arcade.services.news import Ended, News, Started
from arcade.services.night import Call
from arcade.storage.rows import Score
from arcade.storage.store import NO_INITIALS, stamp
from arcade.text.language import in_use
from arcade.web.access import Access
from arcade.web.site import Site

CLAIM_SECONDS = 10 * 60
REST_S = 0.04  # between messages, so that a storm of strikes makes no storm of them
HEARTBEAT_S = 30
REPEAT_S = 20  # seats and claims run out unannounced, and a page takes a long silence for a power cut
CALLS_SHOWN = 3
CLAIMS_SHOWN = 8


class InPlay(NamedTuple):
    """What the game's thread hands to the server's."""

    game: str | None = None
    people: dict[str, str] = {}  # noqa: RUF012
    scores: tuple[int, ...] = ()
    stations: list[list[int]] = []  # noqa: RUF012


def can_be_claimed(row: Score) -> bool:
    is_nobodys = not row.person and row.initials == NO_INITIALS
    return is_nobodys and row.score != 0 and row.played_at >= stamp(CLAIM_SECONDS)


class Live:
    def __init__(self, access: Access, site: Site) -> None:
        self.revision = 0  # goes up whenever a table may have changed
        self._access = access
        self._site = site
        self._in_play = InPlay()
        self._last: tuple[str, InPlay, Ended] | None = None  # the last game to end, with a mark of its own
        self._pages: set[asyncio.Event] = set()
        self._message: str | None = None
        self._around: tuple[int, dict[str, Any]] | None = None  # with the revision that it is of
        self._repeats = 0
        self._next_repeat: asyncio.TimerHandle | None = None
        site.for_anyone += [web.get("/api/now", self._get), web.get("/api/live", self._attend)]
        access.machine.call(self._attach)

    # On the game's thread.

    def _attach(self) -> None:
        self._access.services.news.listeners.append(self._hear)
        self._access.machine.watchers.append(self._see)
        if game := self._access.remote.game:
            self._hear(Started(game))
            self._see(self._access.machine.frame)

    def _hear(self, news: News) -> None:
        party = self._access.services.seating.playing
        if isinstance(news, Started) and party:
            self._in_play = InPlay(party.game, party.people)
        elif isinstance(news, Ended):
            self._last = (f"{stamp()} {self.revision}", self._in_play, news) if news.scores else None
            self._in_play = InPlay()
        self.revision += 1
        self._access.machine.call(lambda: self._site.call(self._wake))  # once the press has been shown

    def _see(self, frame: Frame) -> None:
        before = self._in_play
        if not before.game:
            return
        scene = self._access.machine.scene
        stations = scene.stations() if isinstance(scene, Yut) else []
        self._in_play = before._replace(scores=frame.scores or before.scores, stations=stations)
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
            if not self._around or self._around[0] != self.revision:
                self._around = self.revision, self._surroundings()
                if self._next_repeat:
                    self._next_repeat.cancel()
                self._next_repeat = asyncio.get_running_loop().call_later(REPEAT_S, self._repeat)
            self._message = json.dumps(self._play() | self._around[1] | {"repeats": self._repeats})
        return self._message

    def _play(self) -> dict[str, Any]:
        game, people, scores, stations = self._in_play
        title = game and self._access.title(game)
        return {
            "game": game,
            "title": title,
            "scores": scores,
            "names": self._names(people),
            "stations": stations,
        }

    def _surroundings(self) -> dict[str, Any]:
        access, seating = self._access, self._access.services.seating
        night = seating.nights.tonight()
        unclaimed = [row for row in access.store.recent if can_be_claimed(row)][:CLAIMS_SHOWN]
        return {
            "revision": self.revision,
            "language": in_use().code,
            "last": self._last and self._result(*self._last),
            "seats": self._names(seating.seats),
            "unclaimed": [self._unclaimed(row) for row in unclaimed],
            "night": night and night.kind,
            "next": [self._call(call) for call in seating.calls()[:CALLS_SHOWN]],
        }

    def _result(self, mark: str, played: InPlay, ended: Ended) -> dict[str, Any]:
        return {
            "mark": mark,
            "game": ended.game.name,
            "title": self._access.title(ended.game.name),
            "names": self._names(played.people),
            "scores": ended.scores,
            "winners": [COLOURS[seat] for seat in ended.winners],
            "best": ended.best,
            "record": ended.record,
        }

    def _unclaimed(self, row: Score) -> dict[str, Any]:
        return {"id": row.id, "title": self._access.title(row.game), "colour": row.player, "score": row.score}

    def _call(self, call: Call) -> dict[str, Any]:
        return {"title": self._access.title(call.stage.name), "names": self._names(call.people)}

    def _names(self, people: dict[str, str]) -> dict[str, str]:
        return {colour: self._access.people.public_name(person) for colour, person in people.items()}
