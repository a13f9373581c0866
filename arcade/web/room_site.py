"""The room's site, with the routes by which its owner signs in and out. It needs no running cabinet."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextvars import ContextVar
from pathlib import Path

from aiohttp import web

from arcade.config.web import Web
from arcade.names import UserError
from arcade.runtime.door import Refused
from arcade.runtime.settings import SettingsService
from arcade.runtime.trial import Checked
from arcade.text.language import say
from arcade.web.messages import done, field, refusal, set_secret
from arcade.web.pages import file_routes
from arcade.web.sign_in import SESSION_SECONDS, Codes, SignIn, new_secret
from arcade.web.site import Site, is_our_name

log = logging.getLogger(__name__)

PAGE = Path(__file__).with_name("scoreboard") / "page"
OWNER_COOKIE = "arcade_owner"
_saver = ContextVar("saver", default="")  # the secret of whoever is saving, who outlasts a change of code


class RoomSite(Site):
    """`address` stands in for that of `keys`."""

    def __init__(
        self, keys: Web, settings: SettingsService, sign_in: SignIn, address: tuple[str, int] | None
    ) -> None:
        super().__init__(address or (keys.bind, keys.port), lambda name: is_our_name(name, keys.host))
        self.sign_in = sign_in
        self.signs_in_by_buttons: Callable[[], bool] = lambda: False
        self.settings = settings
        settings.listeners.append(self._use_codes)
        self.for_anyone += [
            *file_routes(PAGE),
            web.get("/api/session", self._session),
            web.post("/api/session", self._sign_in),
            # These two are for whoever is signed in, even before a code has been chosen.
            web.delete("/api/session", self._sign_out),
            web.put("/api/session/code", self._choose_code),
        ]

    def is_owner(self, request: web.Request) -> bool:
        return self.sign_in.is_owner(_secret_of(request))

    def refusal_of(self, request: web.Request) -> web.HTTPException:
        if self.sign_in.session(_secret_of(request)):
            return refusal(web.HTTPForbidden, say("Choose a code of your own first, at /owner."))
        return super().refusal_of(request)

    async def save(self, request: web.Request, change: Callable[[], None]) -> None:
        """Runs a change of the settings to its end, even if the phone hangs up."""
        token = _saver.set(_secret_of(request))
        try:
            await asyncio.to_thread(change)
        finally:
            _saver.reset(token)

    def _use_codes(self, saved: Checked, names: Collection[str]) -> None:
        self.sign_in.use(Codes.of(saved.config), keep=_saver.get())

    async def _session(self, request: web.Request) -> web.Response:
        secret = _secret_of(request)
        session, is_owner = self.sign_in.session(secret), self.is_owner(request)
        return web.json_response(
            {
                "signed_in": bool(session),
                "owner": is_owner,
                "needs_code": bool(session) and self.sign_in.needs_code,
                "kept": self.sign_in.is_kept(secret),
                "pages": {path: say(title) for path, title in self.owner_pages.items() if is_owner},
                "cabinet_gives_code": self.sign_in.trusts_cabinet(self.sign_in.codes.buttons),
                "has_own_code": bool(self.sign_in.codes.owner),
                "buttons": self.signs_in_by_buttons(),
            }
        )

    async def _sign_in(self, request: web.Request) -> web.Response:
        """It works on a disk that fails, when the owner is needed most. `kept` is then false."""
        code, secret = await field(request, "code", str), new_secret()
        if not await asyncio.to_thread(self.sign_in.enter, code, request.remote or "", secret):
            why = say("That code is wrong, used up or too old. Ask for a new one.")
            raise refusal(web.HTTPForbidden, why)
        response = web.json_response({"kept": self.sign_in.is_kept(secret)})
        set_secret(response, OWNER_COOKIE, secret, SESSION_SECONDS)
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        try:
            await asyncio.to_thread(self.sign_in.dismiss, self._signed_in(request))
        except OSError:
            raise Refused(
                say("The cabinet cannot use its card just now, so you are still signed in.")
            ) from None
        return done()

    async def _choose_code(self, request: web.Request) -> web.Response:
        self._signed_in(request)
        code = "".join((await field(request, "code", str)).split())
        if not (code.isascii() and code.isdecimal() and 8 <= len(code) <= 20):
            raise UserError(say("A code has 8 to 20 digits."))
        await self.save(request, lambda: self._save_code(code, request))
        return done()

    def _save_code(self, code: str, request: web.Request) -> None:
        with self.settings.lock:
            self._signed_in(request)  # of two who choose at once, the second has just been signed out
            if not self.sign_in.needs_code:
                raise refusal(web.HTTPConflict, say("A code is set already. Change it in the settings."))
            try:
                self.settings.change({"web.owner_code": code})
            except UserError as error:
                log.error("the owner's code was not saved: %s", error)
                why = say(
                    "The code cannot be saved in {file}, so nothing was changed.", file=self.settings.path
                )
                raise Refused(why) from None

    def _signed_in(self, request: web.Request) -> str:
        if not self.sign_in.session(secret := _secret_of(request)):
            raise super().refusal_of(request)
        return secret


def _secret_of(request: web.Request) -> str:
    return request.cookies.get(OWNER_COOKIE, "")
