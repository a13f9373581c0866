"""Signing in at a cabinet with no working screen to show a code on: the page names switches to press."""

import secrets
import threading
from collections.abc import Callable

from aiohttp import web

from arcade.api.frame import Frame
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND, TARGETS
from arcade.runtime.door import Controls, Door
from arcade.sounds import tunes
from arcade.text.language import say
from arcade.web.messages import answer_to, refusal, set_secret
from arcade.web.middleware import Throttle
from arcade.web.room_site import OWNER_COOKIE, RoomSite
from arcade.web.sign_in import SESSION_SECONDS, new_secret

SECONDS = 30
STEPS = 8


class ButtonProof:
    def __init__(self, door: Door, site: RoomSite) -> None:
        self._door = door
        self._site = site
        self._asks = Throttle(burst=3, per_second=1 / 300)  # each takes the idle cabinet for a while
        config = door.config
        fitted = config.fitted()
        groups = (
            [name for name in group if name in fitted] for group in (COLOURS, TARGETS, sorted(config.inputs))
        )
        self._switches = next((group for group in groups if len(group) > 1), [])
        site.for_anyone.append(web.post("/api/session/buttons", self._ask))
        site.signs_in_by_buttons = self._is_offered

    @property
    def _button_code(self) -> str:
        return self._door.config.owner.button_code.text

    def _is_offered(self) -> bool:
        config, faults = self._door.config, self._door.snapshot().faults
        has_a_screen = bool(config.screens().keys() - faults.keys())
        is_trusted = config.menu.service and self._site.sign_in.trusts_cabinet(self._button_code)
        return bool(self._switches) and is_trusted and not has_a_screen

    async def _ask(self, request: web.Request) -> web.Response:
        if not self._is_offered():
            raise refusal(web.HTTPForbidden, say("Sign in with a code."))
        self._asks.admit(request)
        sign_in, secret = self._site.sign_in, new_secret()
        wanted = [secrets.choice(self._switches) for _ in range(STEPS)]

        asked_for = self._button_code

        def admit() -> None:
            with sign_in.changing:
                if sign_in.trusts_cabinet(asked_for):  # a code may have been chosen meanwhile
                    sign_in.admit(secret)

        def listen(controls: Controls) -> None:
            controls.require_idle()
            controls.go(Listening(controls, wanted, threading.Thread(target=admit, name="sign-in").start))

        await answer_to(self._door.ask(listen))
        has_code = bool(self._button_code)
        response = web.json_response({"buttons": wanted, "seconds": SECONDS, "code_first": has_code})
        set_secret(response, OWNER_COOKIE, secret, SESSION_SECONDS)
        return response


class Listening(Scene):
    """The owner's button code, if one is set, comes before the switches that the page names."""

    def __init__(self, controls: Controls, wanted: list[str], admit: Callable[[], None]) -> None:
        self._controls = controls
        self._wanted = wanted
        self._admit = admit
        self._pressed: list[str] = []

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        code, sound = self._controls.services.button_code, self._controls.services.sound
        match event:
            case Start():
                return Phase("listening", lasts=SECONDS * SECOND)
            case Press(button):
                self._pressed.append(button)
                if len(self._pressed) < len(code.buttons) + STEPS:
                    sound.play(tunes.MOVE)
                    return None
                is_owner = self._pressed[-STEPS:] == self._wanted and code.accepts(self._pressed[:-STEPS])
                sound.play(tunes.WIN if is_owner else tunes.LOSE)
                if is_owner:
                    self._admit()
                return self._controls.flow.home()
            case Timeout():
                return self._controls.flow.home()
        return None

    def view(self, now: Now) -> Frame:
        return Frame(lamps=COLOURS)
