"""What the handlers about people share: finding a player, and sending a command."""

from collections.abc import Callable

from aiohttp import web

from arcade.runtime.door import Door, Snapshot
from arcade.runtime.services import Services
from arcade.services.people import Person, Register
from arcade.text.language import say
from arcade.web.messages import Declined, answer_to, done


async def command(door: Door, job: Callable[[Services], object]) -> web.Response:
    await answer_to(door.command(job))
    return done()


def known(door: Door) -> Snapshot:
    """A store that could never be read must not pass for one with nobody in it."""
    now = door.snapshot()
    now.kept.require_read()
    return now


def find(people: Register, id_: str) -> Person:
    if not (person := people.get(id_)):
        raise Declined(web.HTTPNotFound, say("There is no such player."))
    return person
