"""Opens and shuts the room's pages as the config and the service menu say. It imports the web only then."""

import logging
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade.runtime.services import Services
from arcade.services.news import News

if TYPE_CHECKING:
    from arcade.runtime.door import Door
    from arcade.runtime.settings import SettingsService
    from arcade.web.room_site import RoomSite
    from arcade.web.server import Server

log = logging.getLogger(__name__)


class WebSwitch:
    def __init__(
        self,
        services: Services,
        door: Callable[[], "Door"],
        server: Callable[[], "Server"],
        settings: Callable[[], "SettingsService"],
        address: tuple[str, int] | None = None,
        extend: Callable[["RoomSite"], None] = lambda site: None,
    ) -> None:
        """`address` stands in for the config's. `extend` adds more pages."""
        self._scoreboard, self._news = services.scoreboard, services.news
        self._door, self._server = door, server
        self._settings, self._address, self._extend = settings, address, extend
        self._is_wanted = False
        self._lock = threading.Lock()
        self.site: RoomSite | None = None

    def start(self) -> None:
        """It is for the game's thread."""
        self._news.listeners.append(self._hear)
        self._hear()

    def close(self) -> None:
        if self._hear in self._news.listeners:
            self._news.listeners.remove(self._hear)
        self._is_wanted = False
        self._obey()

    def _hear(self, news: News | None = None) -> None:
        if self._is_wanted != self._scoreboard.is_on:
            self._is_wanted = not self._is_wanted
            # The import takes seconds on a Pi Zero, and the menu does not wait for it.
            threading.Thread(target=self._obey, name="web switch", daemon=True).start()

    def _obey(self) -> None:
        with self._lock:
            if self._is_wanted:
                self.site = self.site or self._build()
                self._server().open(self.site)
            elif self.site:
                self._server().shut(self.site)

    def _build(self) -> "RoomSite":
        from arcade.web.room_site import RoomSite
        from arcade.web.scoreboard.routes import add_scoreboard
        from arcade.web.sign_in import Codes, SignIn

        def announce() -> None:
            log.info("the scoreboard is at %s, and its page for a TV at %stv", site.url, site.url)
            door.later(lambda controls: controls.redraw())

        door = self._door()
        site = RoomSite(
            door.config.web, self._settings(), SignIn(door.state_dir, Codes.of(door.config)), self._address
        )
        site.on_listening = announce
        add_scoreboard(door, site)
        self._extend(site)
        self._scoreboard.gives_codes = lambda: site.sign_in.trusts_cabinet(Codes.of(door.config).buttons)
        self._scoreboard.new_code = site.sign_in.new_code
        self._scoreboard.address = lambda: site.url
        return site
