"""The settings page of an arcade that cannot start, so that its owner can put that right."""

import asyncio
import logging
import os
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from arcade.config.guards import CODES, guards_in
from arcade.config.keys import Config
from arcade.config.salvage import text_of
from arcade.names import UserError
from arcade.runtime.settings import SettingsService
from arcade.runtime.trial import Checked
from arcade.storage.owner_code import CODE_SECONDS
from arcade.web.room_site import RoomSite
from arcade.web.server import Server
from arcade.web.settings.going_back import go_back, offer
from arcade.web.settings.routes import API, Settings
from arcade.web.sign_in import Codes, SignIn
from arcade.web.site import EVERYWHERE, LOOPBACK

log = logging.getLogger(__name__)

VISIT_SECONDS = 60  # an open page asks more often than this
ANSWER_SECONDS = 0.25  # for the page to hear that its change was saved


class Rescue:
    """`config` is what could be salvaged. `address` stands in for its own."""

    def __init__(
        self,
        config: Config,
        path: Path,
        error: UserError,
        is_mistake: bool,
        state_dir: Path,
        address: tuple[str, int] | None,
    ) -> None:
        # A guard that cannot be read stays shut, and so does every guard of a file that cannot be.
        is_unreadable = os.path.lexists(path) and not os.access(path, os.R_OK)
        guards = {"code", "bind"} if is_unreadable else {*guards_in(text_of(path))}
        codes = Codes.of(config)
        if guards & CODES and not any(codes):
            codes = Codes(buttons="unreadable")
        if "bind" in guards and config.web.bind == EVERYWHERE:
            address = address or (LOOPBACK, config.web.port)
        settings = SettingsService(path)
        settings.listeners.append(self._note_saving)
        # A broken config cannot take a new code. The running arcade asks for one, before it shows a name.
        self.site = RoomSite(config.web, settings, SignIn(state_dir, codes, asks_for_code=False), address)
        self.site.for_anyone.insert(0, web.get("/", _lead_to_settings))
        problems = [problem._asdict() for problem in error.within(path).problems]
        self._about = {"problems": problems, "is_mistake": is_mistake}
        self._offer = partial(offer, path, state_dir)
        self._shows_code = not (any(codes) or "service" in guards)
        self._code, self._code_until = "", 0.0
        self._visited_at = time.monotonic()
        self._saved_at: float | None = None
        Settings(self.site, state_dir, self._status)

        async def take_the_offer(request: web.Request) -> web.Response:
            await self.site.save(request, lambda: go_back(settings, state_dir))
            return web.json_response(await self._status())

        self.site.for_owner.append(web.post(f"{API}/back", take_the_offer))

    @contextmanager
    def serving(self) -> Iterator[None]:
        server = Server()
        self.site.on_listening = lambda: log.info("the settings page is at %s", self.site.url)
        server.open(self.site)
        try:
            yield
        finally:
            server.shut(self.site)

    @property
    def has_saved(self) -> bool:
        return self._saved_at is not None and time.monotonic() - self._saved_at >= ANSWER_SECONDS

    @property
    def is_deserted(self) -> bool:
        """Whether the owner has had time to come, and is not here."""
        return time.monotonic() - self._visited_at >= VISIT_SECONDS

    def way_in(self) -> list[str]:
        """Lines for the cabinet's screens: where the page is, and a code to sign in with."""
        if not self.site.url:
            return []
        if self._shows_code and time.monotonic() >= self._code_until:
            self._code, self._code_until = self.site.sign_in.new_code(), time.monotonic() + CODE_SECONDS
        return [
            self.site.url.removeprefix("http://").rstrip("/"),
            *([f"Code {self._code}"] if self._code else []),
        ]

    async def _status(self) -> dict[str, Any]:
        self._visited_at = time.monotonic()
        way_back = await asyncio.to_thread(self._offer)
        return self._about | {"waiting": self._saved_at is not None, "way_back": way_back}

    def _note_saving(self, saved: Checked, names: Collection[str]) -> None:
        self._saved_at = time.monotonic()


async def _lead_to_settings(request: web.Request) -> web.Response:
    raise web.HTTPFound("/settings")
