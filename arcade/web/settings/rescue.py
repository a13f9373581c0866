"""The settings page of an arcade that cannot start, so that its owner can put that right."""

import time
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import Any

from arcade.config.keys import Config
from arcade.games import GAMES, LATER_GAMES
from arcade.storage.owner_code import CODE_SECONDS
from arcade.web.settings.editor import Editor
from arcade.web.settings.routes import Settings
from arcade.web.site import Site

VISIT_SECONDS = 60  # an open page asks more often than this
ANSWER_SECONDS = 0.25  # for the page to hear that its change was saved


class Rescue:
    """`config` is what could be salvaged. `address` stands in for its own."""

    def __init__(
        self,
        config: Config,
        path: Path,
        problem: str,
        is_mistake: bool,
        state_dir: Path,
        address: tuple[str, int] | None,
    ) -> None:
        self.site = Site(config.web, state_dir, address, home="/settings")
        self._about = {"problem": problem.replace(f"{path}: ", ""), "can_mend": is_mistake}
        # The service menu shows a code only on these terms, and a mistake must not get round them.
        self._shows_code = config.menu.service and not config.owner.button_code.text
        self._code, self._code_until = "", 0.0
        self._visited_at = time.monotonic()
        self._saved_at: float | None = None
        editor = Editor(path, dict.fromkeys((*GAMES, *LATER_GAMES), True))
        Settings(self.site, editor, state_dir, self._status, self._apply)

    @property
    def has_saved(self) -> bool:
        return self._saved_at is not None and time.monotonic() - self._saved_at >= ANSWER_SECONDS

    @property
    def is_deserted(self) -> bool:
        """Whether the owner has had time to come, and is not here."""
        return time.monotonic() - self._visited_at >= VISIT_SECONDS

    def way_in(self) -> list[str]:
        """Lines for the cabinet's screens: where the page is, and a code to sign in with."""
        if not self.site.url:
            return []
        if self._shows_code and time.monotonic() >= self._code_until:
            self._code, self._code_until = self.site.sign_in.new_code(), time.monotonic() + CODE_SECONDS
        return [
            self.site.url.removeprefix("http://").rstrip("/"),
            *([f"Code {self._code}"] if self._code else []),
        ]

    def _status(self) -> dict[str, Any]:
        self._visited_at = time.monotonic()
        return self._about | {"waiting": self._saved_at is not None}

    def _apply(self, keys: Iterable[str], saving: Lock) -> None:
        self._saved_at = time.monotonic()
