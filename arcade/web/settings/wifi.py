"""The owner moves the cabinet to another Wi-Fi. No answer holds a password."""

from aiohttp import web

from arcade.config.hotspot import is_network_name, is_network_password
from arcade.names import UserError
from arcade.services.wifi import Wifi
from arcade.text.language import say
from arcade.web.messages import done, field
from arcade.web.site import Site, own_name

API = "/api/settings/wifi"


def add_wifi(site: Site, wifi: Wifi) -> None:
    async def report(request: web.Request) -> web.Response:
        return web.json_response(wifi.status._asdict() | {"host": f"{own_name()}.local"})

    async def look(request: web.Request) -> web.Response:
        wifi.look()
        return done()

    async def join(request: web.Request) -> web.Response:
        name, password = await field(request, "name", str), await field(request, "password", str)
        if not wifi.status.has_radio:
            raise UserError(say("This cabinet has no Wi-Fi that it can set up."))
        if not is_network_name(name):
            raise UserError(say("A network's name has 1 to 32 letters."))
        if password and not is_network_password(password):
            raise UserError(say("A Wi-Fi password has 8 to 63 letters. An open network has none."))
        wifi.join(name, password, await field(request, "hidden", bool, False))
        return done()

    site.for_owner += [web.get(API, report), web.post(f"{API}/look", look), web.put(API, join)]
