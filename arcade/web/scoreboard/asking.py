"""What the handlers about people share: finding a player, and sending a command that may be declined."""

from collections.abc import Callable
from typing import TypeVar

from aiohttp import web

from arcade.names import UserError
from arcade.runtime.door import Door, Snapshot
from arcade.runtime.services import Services
from arcade.services.people import Person, Register
from arcade.text.language import say
from arcade.web.messages import answer_to, done, refusal

T = TypeVar("T")


class Declined(UserError):
    """A command's refusal, with the answer that it gets."""

    def __init__(self, kind: type[web.HTTPException], why: str) -> None:
        super().__init__(why)
        self.kind = kind


async def carry_out(door: Door, job: Callable[[Services], T]) -> T:
    try:
        return await answer_to(door.command(job))
    except Declined as declined:
        raise refusal(declined.kind, str(declined)) from None


async def command(door: Door, job: Callable[[Services], object]) -> web.Response:
    await carry_out(door, job)
    return done()


def known(door: Door) -> Snapshot:
    """A store that could never be read must not pass for one with nobody in it."""
    now = door.snapshot()
    now.kept.require_read()
    return now


def find(people: Register, id_: str) -> Person:
    """For a command."""
    if not (person := people.get(id_)):
        raise Declined(web.HTTPNotFound, say("There is no such player."))
    return person
