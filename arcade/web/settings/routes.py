"""The settings page's routes. All but its files are for the signed-in owner."""

import asyncio
import json
import secrets
import threading
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from arcade.names import Problem, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.door import Controls, Door, Refused
from arcade.runtime.subcommand import run_arcade
from arcade.sheets.quiz import QUIZ
from arcade.sounds.programme import SOUNDS
from arcade.storage.file_names import check_file
from arcade.text.files import composed
from arcade.text.language import phrase, say
from arcade.web.messages import answer_to, done, field
from arcade.web.pages import file_routes
from arcade.web.room_site import RoomSite
from arcade.web.settings import live_test
from arcade.web.settings.editor import Editor
from arcade.web.settings.running import Running
from arcade.web.sheet_preview import preview
from arcade.web.site import Site

PAGE = Path(__file__).with_name("page")
API = "/api/settings"
PIECE = 64 * 1024


def add_settings(
    site: RoomSite, door: Door, catalogue: Catalogue, path: Path, restart: Callable[[], None]
) -> None:
    """Gives the site of a running cabinet its settings, which are kept in `path`."""
    running = Running(door, restart)
    games = {game: values is not None for game, values in catalogue.settings.items()}
    Settings(site, Editor(path, games, running.choices), door.state_dir, running.status, running.apply)
    LiveTest(door, site)


class Settings:
    """`apply` hears of each change that was saved, with its keys and the lock that is held while saving."""

    def __init__(
        self,
        site: RoomSite,
        editor: Editor,
        state_dir: Path,
        status: Callable[[], Awaitable[dict[str, Any]]],
        apply: Callable[[Iterable[str], threading.Lock], None],
    ) -> None:
        self._site = site
        self._editor = editor
        self._state_dir = state_dir
        self._status = status
        self._apply = apply
        self._run = secrets.token_hex(4)  # by which a page sees that the arcade has restarted
        self._saving = threading.Lock()
        self._reporting = threading.Lock()  # a small Pi has memory for one more process, and not for many
        site.owner_pages["/settings"] = phrase("Settings")
        site.for_anyone += file_routes(PAGE)
        site.for_owner += [
            web.get(API, self._describe),
            web.patch(API, self._change),
            web.get(f"{API}/status", self._report_status),
            web.post(f"{API}/undo", self._undo),
            web.post(f"{API}/mend", self._mend),
            web.post(f"{API}/quiz", partial(preview, QUIZ)),
            web.put(f"{API}/files/{{key}}/{{name:[^/]+}}", self._add_file),
            web.put(f"{API}/sounds/{{name:[^/]+}}", self._add_sound),
            web.delete(f"{API}/sounds/{{name:[^/]+}}", self._remove_sound),
            web.get(f"{API}/wiring", self._wiring),
            web.get(f"{API}/wiring.svg", self._drawing),
            web.get(f"{API}/doctor", self._doctor),
        ]

    async def _describe(self, request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(self._editor.describe))

    async def _report_status(self, request: web.Request) -> web.Response:
        return web.json_response(
            {"run": self._run, "can_undo": self._editor.folder.can_undo} | await self._status()
        )

    async def _change(self, request: web.Request) -> web.Response:
        changes = await field(request, "changes", dict)
        return await self._save(request, lambda: self._editor.change(changes), changes)

    async def _undo(self, request: web.Request) -> web.Response:
        return await self._save(request, self._editor.undo)

    async def _mend(self, request: web.Request) -> web.Response:
        return await self._save(request, self._editor.mend)

    async def _add_file(self, request: web.Request) -> web.Response:
        key, name = request.match_info["key"], composed(request.match_info["name"])
        data = await _upload(request, name)
        return await self._save(request, lambda: self._editor.add_file(key, name, data))

    async def _add_sound(self, request: web.Request) -> web.Response:
        name = composed(request.match_info["name"])
        data = await _upload(request, f"{SOUNDS}/{name}")
        return await self._save(request, lambda: self._editor.add_sound(name, data))

    async def _remove_sound(self, request: web.Request) -> web.Response:
        return await self._save(request, lambda: self._editor.remove_sound(request.match_info["name"]))

    async def _save(
        self, request: web.Request, edit: Callable[[], None], keys: Iterable[str] = ()
    ) -> web.Response:
        def save() -> None:  # it goes on to the end, even if the phone hangs up
            if not self._saving.acquire(blocking=False):
                raise Refused(say("Another change is on its way. Try again in a moment."))
            try:
                edit()
                self._site.note_saved_codes(request)
                self._apply(keys, self._saving)
            finally:
                self._saving.release()

        await asyncio.to_thread(save)
        return done()

    async def _wiring(self, request: web.Request) -> web.Response:
        return web.json_response({"sheet": await self._output_of("wiring")})

    async def _drawing(self, request: web.Request) -> web.Response:
        return web.Response(text=await self._output_of("wiring", "--svg"), content_type="image/svg+xml")

    async def _doctor(self, request: web.Request) -> web.Response:
        report = json.loads(await self._output_of("doctor", "--json", "--state-dir", self._state_dir))
        found = []
        for verdict, name in (("FAIL", "problems"), ("note", "notes"), ("ok", "passed")):
            for each in report[name]:
                topic, cure = each.pop("topic"), each.pop("cure")
                found.append({"verdict": verdict, "topic": topic, "text": str(Problem(**each)), "cure": cure})
        return web.json_response(found)

    async def _output_of(self, *command: object) -> str:
        def run() -> str:
            path = self._editor.path
            with self._reporting:
                output, errors = run_arcade(*command, *(["--config", path] if path.exists() else []))
            if not output:
                raise UserError("\n".join(errors))
            return output

        return await asyncio.to_thread(run)


async def _upload(request: web.Request, name: str) -> bytes:
    check_file(name, request.content_length or 0)
    data = bytearray()
    async for piece in request.content.iter_chunked(PIECE):
        data += piece
        check_file(name, len(data))
    return bytes(data)


class LiveTest:
    def __init__(self, door: Door, site: Site) -> None:
        self._door = door
        site.for_owner += [
            web.get(f"{API}/test", self._report),
            web.post(f"{API}/test", self._begin),
            web.put(f"{API}/test", self._light),
            web.delete(f"{API}/test", self._end),
        ]

    async def _report(self, request: web.Request) -> web.Response:
        return await self._after(lambda controls: None)

    async def _begin(self, request: web.Request) -> web.Response:
        return await self._after(live_test.begin)

    async def _end(self, request: web.Request) -> web.Response:
        return await self._after(live_test.end)

    async def _light(self, request: web.Request) -> web.Response:
        key = await field(request, "output", str)
        return await self._after(partial(live_test.light, key))

    async def _after(self, job: Callable[[Controls], None]) -> web.Response:
        """Runs `job` on the game's thread, and answers with the state of the test."""

        def run(controls: Controls) -> dict[str, Any]:
            job(controls)
            return live_test.report(controls)

        return web.json_response(await answer_to(self._door.ask(run)))
