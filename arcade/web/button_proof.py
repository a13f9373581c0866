"""Signing in at a cabinet with no working screen to show a code on: the page names switches to press."""

import secrets
from collections.abc import Callable

from aiohttp import web

from arcade.api.frame import Frame
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND, TARGETS
from arcade.runtime.machine import Machine
from arcade.sounds import tunes
from arcade.text.language import say
from arcade.web.access import Access
from arcade.web.messages import answer_to, refusal, set_secret
from arcade.web.sign_in import SESSION_SECONDS, new_secret
from arcade.web.site import OWNER_COOKIE, Site
from arcade.web.throttle import Throttle

SECONDS = 30
STEPS = 8
SCREENS = {"oled", "arduino", "lcd"}


class ButtonProof:
    def __init__(self, access: Access, site: Site) -> None:
        self._access = access
        self._site = site
        self._asks = Throttle(burst=3, per_second=1 / 300)  # each takes the idle cabinet for a while
        config = access.machine.config
        fitted = config.fitted()
        groups = (
            [name for name in group if name in fitted] for group in (COLOURS, TARGETS, sorted(config.inputs))
        )
        self._switches = next((group for group in groups if len(group) > 1), [])
        site.for_anyone.append(web.post("/api/session/buttons", self._ask))
        site.signs_in_by_buttons = self._is_offered

    def _is_offered(self) -> bool:
        config, faults = self._access.machine.config, self._access.services.health.faults
        has_a_screen = bool(config.fitted() & SCREENS - faults.keys())
        return bool(self._switches) and config.menu.service and not has_a_screen

    async def _ask(self, request: web.Request) -> web.Response:
        if not self._is_offered():
            raise refusal(web.HTTPForbidden, say("Sign in with a code."))
        if not self._asks.allows(request.remote or ""):
            raise refusal(web.HTTPTooManyRequests, say("That was too quick. Wait a moment."))
        machine, secret = self._access.machine, new_secret()
        wanted = [secrets.choice(self._switches) for _ in range(STEPS)]

        def listen() -> None:
            self._access.remote.require_idle()
            machine.go(
                Listening(machine, wanted, lambda: self._site.call(lambda: self._site.sign_in.admit(secret)))
            )

        await answer_to(self._access.door.ask(lambda controls: listen()))
        has_code = bool(machine.services.button_code.buttons)
        response = web.json_response({"buttons": wanted, "seconds": SECONDS, "code_first": has_code})
        set_secret(response, OWNER_COOKIE, secret, SESSION_SECONDS)
        return response


class Listening(Scene):
    """The owner's button code, if one is set, comes before the switches that the page names."""

    def __init__(self, machine: Machine, wanted: list[str], admit: Callable[[], None]) -> None:
        self._machine = machine
        self._wanted = wanted
        self._admit = admit
        self._pressed: list[str] = []

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        code, sound = self._machine.services.button_code, self._machine.services.sound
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
                return self._machine.flow.home()
            case Timeout():
                return self._machine.flow.home()
        return None

    def view(self, now: Now) -> Frame:
        return Frame(lamps=COLOURS)
