"""Starts and stops the scoreboard as the config and the service menu say. It imports it only then."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade.runtime.machine import Machine
from arcade.services.news import News

if TYPE_CHECKING:
    from arcade.web.site import Site


class Switch:
    def __init__(
        self,
        machine: Machine,
        address: tuple[str, int] | None = None,
        extend: Callable[["Site"], None] = lambda site: None,
    ) -> None:
        """`address` stands in for the config's. `extend` adds more pages before the site starts."""
        self._extend = extend
        self.site: Site | None = None
        self._machine = machine
        self._address = address
        self._scoreboard = machine.services.scoreboard
        self._is_wanted = False
        self._lock = threading.Lock()
        machine.services.news.listeners.append(self._hear)
        machine.call(self._hear)

    def close(self) -> None:
        self._machine.services.news.listeners.remove(self._hear)
        self._is_wanted = False
        self._obey()

    def _hear(self, news: News | None = None) -> None:
        if self._is_wanted != self._scoreboard.is_on:
            self._is_wanted = not self._is_wanted
            # The import takes seconds on a Pi Zero, and the menu does not wait for it.
            threading.Thread(target=self._obey, name="scoreboard switch", daemon=True).start()

    def _obey(self) -> None:
        with self._lock:
            if self._is_wanted:
                self.site = self.site or self._build()
                self.site.start()
            elif self.site:
                self.site.stop()

    def _build(self) -> "Site":
        from arcade.web.scoreboard.routes import site_of

        site = site_of(self._machine, self._address)
        self._extend(site)
        self._scoreboard.address = lambda: site.url
        self._scoreboard.new_code = site.sign_in.new_code
        site.on_listening = lambda: self._machine.call(self._machine.redraw)
        return site
