"""The handlers' way to the cabinet. They may read its services, but change them only on the game's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from aiohttp import web

from arcade.remote.control import Refused, Remote
from arcade.remote.scoreboard.messages import refusal
from arcade.remote.scoreboard.sign_in import digest
from arcade.runtime.machine import Machine
from arcade.screens.menu import Menu
from arcade.screens.night import CallUp
from arcade.services.people import Person
from arcade.text.language import say

T = TypeVar("T")
PHONE_COOKIE = "arcade_player"
STORE_SECONDS = 120


class Access:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.store = machine.store
        self.services = machine.services
        self.people = machine.services.scores.people
        self.remote = Remote(machine)

    async def change(self, job: Callable[[], T]) -> T:
        """Runs `job` on the game's thread. The menu and the call-up then show what has come of it."""

        def run() -> T:
            machine, before = self.machine, self._what_home_shows()
            result = job()
            if isinstance(machine.scene, Menu | CallUp) and self._what_home_shows() != before:
                machine.go(machine.flow.home())
            if not self.remote.game:
                machine.redraw()
            return result

        return await asyncio.wrap_future(self.remote.ask(run))

    async def stored(self, chore: Future[T]) -> T:
        """What the store's worker has made of a chore."""
        try:
            return await asyncio.wait_for(asyncio.wrap_future(chore), STORE_SECONDS)
        except Exception as error:  # the store has troubles of many kinds, and the log has this one
            raise Refused(say("The cabinet cannot use its card just now.")) from error

    def holder(self, request: web.Request) -> Person | None:
        """Whose phone is asking."""
        secret = request.cookies.get(PHONE_COOKIE)
        return self.people.with_phone(digest(secret)) if secret else None

    def person(self, id_: str) -> Person:
        if not (person := self.people.get(id_)):
            raise refusal(web.HTTPNotFound, say("There is no such player."))
        return person

    def title(self, name: str) -> str:
        return next((say(game.title) for game in self.services.plays.games if game.name == name), name)

    def _what_home_shows(self) -> object:
        if self.remote.game:
            return None
        return self.services.seating.calls()[:1], bool(self.services.scores.roster())
