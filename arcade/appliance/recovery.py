"""An arcade that cannot start: it says why on its screens, and its settings page stays up."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from arcade.appliance.network import can_ask_root
from arcade.appliance.notice import Notice
from arcade.config.keys import Config
from arcade.config.salvage import salvage
from arcade.drivers.i2c import open_bus
from arcade.names import UserError
from arcade.services.news import Announcer
from arcade.services.preferences import Preferences
from arcade.services.wifi import Wifi
from arcade.storage.keeper import Keeper
from arcade.storage.last_good import last_good
from arcade.storage.store import Store
from arcade.text.language import Language, languages

if TYPE_CHECKING:
    from arcade.appliance.network.link import RootLink
    from arcade.web.settings.rescue import Rescue

clock = time.monotonic_ns

LOOK_SECONDS = 0.5


class RecoveryMode:
    """`is_mistake` tells a config that is wrong from one that cannot be carried out, as with a pin in use."""

    def __init__(
        self,
        error: UserError,
        is_mistake: bool,
        path: Path,
        state_dir: Path,
        loopback_of: Callable[[Config], tuple[str, int] | None],
    ) -> None:
        self._notice = Notice(error, path, open_bus, clock)
        self.page: Rescue | None = None
        config = salvage(
            path, "web", "hotspot", "owner", "menu", "language", under=last_good(state_dir) or ""
        )
        self._config, self._state_dir, self._wifi = config, state_dir, Wifi()
        Keeper(store := Store(state_dir, clock))  # which reads the file
        preferences = Preferences(store, Announcer())
        loopback = loopback_of(config)
        if loopback or preferences.chosen("web.enabled", config.web.enabled, (False, True)):
            from arcade.web.settings import rescue
            from arcade.web.settings.wifi import add_wifi

            Language(preferences.chosen("language", config.language, languages())).use()
            self.page = rescue.Rescue(config, path, error, is_mistake, state_dir, loopback)
            add_wifi(self.page.site, self._wifi)

    @property
    def is_unattended(self) -> bool:
        """Whether the screens have said it all, and nobody is using the page."""
        return self._notice.shown_in_full and (not self.page or self.page.is_deserted)

    def _link_up(self, page: "Rescue") -> "RootLink":
        """In a hall, the hotspot is the only way to the page."""
        from arcade.appliance.network.link import RootLink

        return RootLink(self._wifi, self._state_dir, lambda: (page.site.port, self._config.hotspot, ""))

    def _welcome(self) -> list[str]:
        return [f"Wi-Fi {own.name}", own.password] if (own := self._wifi.welcome) else []

    def wait(self, until: Callable[[], bool]) -> None:
        """It also ends when the owner has saved a change."""
        page = self.page
        with ExitStack() as stack:
            stack.callback(self._notice.clear)
            if page:
                stack.enter_context(page.serving())
                if can_ask_root():
                    stack.callback(self._link_up(page).close)
            while not (until() or (page and page.has_saved)):
                self._notice.way_in = [*self._welcome(), *page.way_in()] if page else []
                self._notice.show()
                time.sleep(LOOK_SECONDS)
