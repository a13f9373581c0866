"""The settings page's routes. All but its files are for the signed-in owner."""

import asyncio
import json
import secrets
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from arcade.names import Problem, UserError
from arcade.runtime.door import Controls, Door
from arcade.runtime.subcommand import run_arcade
from arcade.services.health import REBOOT_NOTE
from arcade.services.wifi import Wifi
from arcade.sheets.quiz import QUIZ
from arcade.sounds.programme import SOUNDS
from arcade.storage.file_names import check_file
from arcade.text.files import composed
from arcade.text.language import in_use, phrase
from arcade.web.messages import answer_to, field, refusal
from arcade.web.pages import file_routes
from arcade.web.room_site import RoomSite
from arcade.web.settings import live_test
from arcade.web.settings.editor import Editor
from arcade.web.settings.machines import add_machines
from arcade.web.settings.wifi import add_wifi
from arcade.web.sheet_preview import preview
from arcade.web.site import Site

PAGE = Path(__file__).with_name("page")
API = "/api/settings"
PIECE = 64 * 1024


def add_settings(site: RoomSite, door: Door, wifi: Wifi) -> None:
    """Gives the site of a running cabinet its settings."""

    async def status() -> dict[str, Any]:
        await asyncio.to_thread(site.settings.refresh)
        # The cabinet has been given every change by the time that it answers this.
        is_in_play = await answer_to(door.ask(lambda controls: controls.is_in_play))
        return {"waiting": site.settings.awaits_restart, "playing": is_in_play}

    Settings(site, door.state_dir, status)
    LiveTest(door, site)
    add_machines(site, door)
    add_wifi(site, wifi)


class Settings:
    def __init__(
        self, site: RoomSite, state_dir: Path, status: Callable[[], Awaitable[dict[str, Any]]]
    ) -> None:
        self._site = site
        self._editor = Editor(site.settings)
        self._state_dir = state_dir
        self._status = status
        self._run = secrets.token_hex(4)  # by which a page sees that the arcade has restarted
        self._reporting = threading.Lock()  # a small Pi has memory for one more process, and not for many
        site.owner_pages["/settings"] = phrase("Settings")
        site.for_anyone += file_routes(PAGE)
        site.for_owner += [
            web.get(API, self._describe),
            web.patch(API, self._change),
            web.get(f"{API}/status", self._report_status),
            web.post(f"{API}/undo", self._undo),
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
        status = await self._status()
        about = {
            "run": self._run,
            "stamp": self._site.settings.stamp(),
            "language": in_use().code.replace("_", "-"),
            "needs_reboot": REBOOT_NOTE.exists(),
        }
        return web.json_response(about | status)

    async def _change(self, request: web.Request) -> web.Response:
        changes = await field(request, "changes", dict)
        return await self._save(request, lambda: self._editor.change(changes))

    async def _undo(self, request: web.Request) -> web.Response:
        number = await field(request, "number", int) if request.can_read_body else None
        return await self._save(request, lambda: self._site.settings.undo(number))

    async def _add_file(self, request: web.Request) -> web.Response:
        key, name = request.match_info["key"], composed(request.match_info["name"])
        data = await _upload(request, name)
        add_parts = request.query.get("add") == "yes"
        try:
            return await self._save(request, lambda: self._editor.add_file(key, name, data, add_parts))
        except UserError as error:
            if not error.rest:
                raise
            offer = {key: [False, pin] for key, pin in error.rest.items()}
            raise refusal(web.HTTPBadRequest, str(error), offer=offer) from None

    async def _add_sound(self, request: web.Request) -> web.Response:
        name = composed(request.match_info["name"])
        data = await _upload(request, f"{SOUNDS}/{name}")
        return await self._save(request, lambda: self._editor.add_sound(name, data))

    async def _remove_sound(self, request: web.Request) -> web.Response:
        return await self._save(request, lambda: self._editor.remove_sound(request.match_info["name"]))

    async def _save(self, request: web.Request, edit: Callable[[], None]) -> web.Response:
        await self._site.save(request, edit)
        return await self._report_status(request)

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
