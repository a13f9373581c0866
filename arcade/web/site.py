"""What one port serves, and to whom. Each part of the web adds its routes to a site."""

from collections.abc import Callable

from aiohttp import web

from arcade.text.language import say
from arcade.web.address import address_for_phones
from arcade.web.messages import refusal


class Site:
    """Add routes before the server opens it. A handler may raise `UserError`, which the page then shows."""

    def __init__(self, address: tuple[str, int], is_our_name: Callable[[str], bool]) -> None:
        """Port 0 takes any that is free."""
        self.bind, self.port = address
        self.is_our_name = is_our_name
        self.for_anyone: list[web.RouteDef] = []
        self.for_owner: list[web.RouteDef] = []
        self.owner_pages: dict[str, str] = {}  # for the owner's menu: each path, with a `phrase`
        self.on_listening: Callable[[], None] = lambda: None
        self.is_listening = False
        # Has a job run on the server's thread, if that is running. It is safe from any thread.
        self.call: Callable[[Callable[[], object]], None] = lambda job: None

    @property
    def url(self) -> str:
        """Empty unless it is listening."""
        return f"http://{address_for_phones(self.bind)}:{self.port}/" if self.is_listening else ""

    def is_owner(self, request: web.Request) -> bool:
        return False

    def refusal_of(self, request: web.Request) -> web.HTTPException:
        """For somebody else who asks for what is the owner's."""
        return refusal(web.HTTPUnauthorized, say("Only the owner may do that."))
