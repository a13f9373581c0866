"""What the bridges and the scoreboard may ask of the cabinet, and the one way onto the game's thread."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from threading import Semaphore
from typing import TypeVar

from arcade.api.game import Game
from arcade.names import UserError
from arcade.remote.identity import cabinet_id
from arcade.runtime.machine import Machine
from arcade.services.news import Ended

log = logging.getLogger(__name__)

T = TypeVar("T")
MAX_WAITING = 16


class Refused(Exception):
    """A request that is not carried out. The message is the reason, for whoever asked."""


class Remote:
    def __init__(self, machine: Machine) -> None:
        self.id = cabinet_id(machine.store.folder)
        self._machine = machine
        self._plays = machine.services.plays
        self._room = Semaphore(MAX_WAITING)

    def ask(self, job: Callable[[], T]) -> Future[T]:
        """Runs `job` on the game's thread, unless it is cancelled first or too many are waiting."""
        answer: Future[T] = Future()

        def run() -> None:
            self._room.release()
            if not answer.set_running_or_notify_cancel():
                return
            try:
                answer.set_result(job())
            except (Refused, UserError) as refusal:
                answer.set_exception(refusal)
            except BaseException:  # as from an added game's __init__, which must not end the daemon
                log.exception("a remote request failed")
                answer.set_exception(Refused("it failed: see the cabinet's log"))

        if self._room.acquire(blocking=False):
            self._machine.call(run)
        else:
            answer.set_exception(Refused("the cabinet is too busy"))
        return answer

    # The rest is for the game's thread.

    @property
    def game(self) -> type[Game] | None:
        """The one that is being played."""
        return self._plays.playing.setup.game if self._plays.playing else None

    def require_idle(self) -> None:
        if not self._machine.is_idle:
            playing = self._plays.playing
            raise Refused(
                f"{playing.setup.game.title} is being played" if playing else "somebody is using the cabinet"
            )

    def find_game(self, name: str) -> type[Game]:
        """By its name or its title, in any case."""
        games = self._plays.games
        for game in games:
            if name.strip().casefold() in (game.name.casefold(), game.title.casefold()):
                return game
        raise Refused(f"no such game: this cabinet has {', '.join(game.name for game in games) or 'none'}")

    def start_game(self, name: str) -> None:
        game = self.find_game(name)
        self.require_idle()
        self._machine.go(self._plays.new_game(game))


def score_of(ended: Ended) -> int | None:
    """The one number that stands for a game: its best score, or None if it has no ranking or was left."""
    if ended.best is not None or not (ended.scores and ended.game.ranking):
        return ended.best
    return min(ended.scores) if ended.game.ranking == "lowest" else max(ended.scores)
