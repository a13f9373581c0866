"""The handlers' way to the cabinet. They may read its services, but change them only on the game's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from aiohttp import web

from arcade.runtime.door import Controls, Door
from arcade.runtime.machine import Machine
from arcade.services.people import Person
from arcade.text.language import say
from arcade.web.messages import answer_to, refusal

T = TypeVar("T")


class Access:
    def __init__(self, machine: Machine, door: Door) -> None:
        self.machine = machine
        self.store = machine.store
        self.services = machine.services
        self.people = machine.services.scores.people
        self.door = door
        self.remote = Controls(machine)

    async def change(self, job: Callable[[], T]) -> T:
        return await answer_to(self.door.command(lambda services: job()))

    async def stored(self, chore: Future[T]) -> T:
        return await answer_to(chore)

    def person(self, id_: str) -> Person:
        if not (person := self.people.get(id_)):
            raise refusal(web.HTTPNotFound, say("There is no such player."))
        return person

    def title(self, name: str) -> str:
        return next((say(game.title) for game in self.services.plays.games if game.name == name), name)
