"""Whether the scoreboard is on, and what the service menu shows of it."""

from collections.abc import Callable

from arcade.config.web import Web
from arcade.services.news import Announcer, Changed
from arcade.services.preferences import Preferences


class Scoreboard:
    def __init__(self, keys: Web, preferences: Preferences, news: Announcer) -> None:
        self.on_by_default = keys.enabled
        self.address: Callable[[], str] = lambda: ""  # empty unless it is listening
        self.new_code: Callable[[], str] = lambda: ""  # for the owner to sign in with
        self.gives_codes: Callable[[], bool] = lambda: True
        self._keys = keys
        self._preferences = preferences
        self._news = news
        preferences.drop_if_overruled("web.approve_names", keys.approve_names)

    def settle_default(self, on_anyway: bool) -> None:
        """A virtual cabinet's is on, whatever the config says."""
        self.on_by_default |= on_anyway
        self._preferences.drop_if_overruled("web.enabled", self.on_by_default)

    @property
    def is_on(self) -> bool:
        return bool(self._preferences.chosen("web.enabled", self.on_by_default, (False, True)))

    def switch(self, on: bool) -> None:
        self._preferences.choose("web.enabled", self.on_by_default, on)
        self._news.tell(Changed())

    @property
    def approves_names(self) -> bool:
        return bool(self._preferences.chosen("web.approve_names", self._keys.approve_names, (False, True)))

    def require_approval(self, required: bool) -> None:
        self._preferences.choose("web.approve_names", self._keys.approve_names, required)
        self._news.tell(Changed())
