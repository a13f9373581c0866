"""What is wrong with the cabinet."""

from collections.abc import Sequence
from pathlib import Path

from arcade.names import Problem
from arcade.services.news import Announcer, Changed

STORE = "the score store"
REBOOT_NOTE = Path("/run/arcade-boot/reboot")  # root leaves it when it has changed config.txt for the parts


class Health:
    def __init__(self, broken_games: Sequence[Problem], news: Announcer) -> None:
        self.broken_games = broken_games  # what is wrong with each added game that would not load
        self.faults: dict[str, str] = {}  # what is wrong with each part that is not working
        self.disk_forgets = False  # whether the state is on an overlay, which is lost at power-off
        self.needs_reboot = False
        self._news = news

    @property
    def store_works(self) -> bool:
        return STORE not in self.faults

    def report(self, faults: dict[str, str]) -> None:
        self.faults = faults
        self._news.tell(Changed())
