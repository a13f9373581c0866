"""All that a page or a bridge has of the cabinet: a snapshot to read, commands to send, and news to hear."""

import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Semaphore
from typing import Any, TypeVar

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Scene
from arcade.names import UserError
from arcade.runtime.machine import Machine
from arcade.runtime.services import Services
from arcade.screens.menu import Menu
from arcade.screens.night import CallUp
from arcade.services.news import News
from arcade.services.night import Call, Night
from arcade.services.nights import night_in
from arcade.services.people import Register
from arcade.services.scores import TableKey, VenueScore
from arcade.services.seating import Party, calls_after
from arcade.storage.contents import Contents
from arcade.storage.database import Database
from arcade.storage.store import Rewrite
from arcade.storage.trouble import Unavailable
from arcade.text.language import say

log = logging.getLogger(__name__)

T = TypeVar("T")
Stop = Callable[[], None]
Begin = Callable[[Future[Any]], None]
MAX_WAITING = 64  # a class may join at the same moment


@dataclass(frozen=True)
class Snapshot:
    """Taking one is cheap. The rest is worked out by the first thread that asks for it."""

    kept: Contents
    games: Sequence[type[Game]]  # those that can be played, in the menu's order
    playing: Party | None
    seats: Mapping[str, str]  # who waits for the next game, by colour
    venue: Mapping[TableKey, list[VenueScore]]
    faults: Mapping[str, str]

    @cached_property
    def people(self) -> Register:
        return Register(self.kept)

    @cached_property
    def night(self) -> Night | None:
        return night_in(self.kept, [game.name for game in self.games if game.ranking])

    @cached_property
    def calls(self) -> list[Call]:
        """The night's matches that have not begun."""
        return calls_after(self.night, self.playing)

    def game(self, name: str) -> type[Game] | None:
        return next((game for game in self.games if game.name == name), None)

    def title(self, name: str) -> str:
        return say(game.title) if (game := self.game(name)) else name


class Refused(Exception):
    """A request that is not carried out. The message is the reason, for whoever asked."""


class Controls:
    """What a job may do on the game's thread."""

    def __init__(self, machine: Machine) -> None:
        self.config = machine.config
        self.services = machine.services
        self.flow = machine.flow
        self.clock = machine.clock
        self.go = machine.go
        self.redraw = machine.redraw
        self.is_closed = machine.cabinet.is_closed  # a switch, by its name
        self.listen = machine.cabinet.listen  # to pins that the config does not name
        self.watchers, self.edge_watchers = machine.watchers, machine.edge_watchers
        self.resting_closed = machine.engine.inputs.debounce.on_opening  # they count as they open
        self._machine = machine

    @property
    def scene(self) -> Scene:
        return self._machine.scene

    @property
    def phase(self) -> str:
        return self._machine.engine.play.phase

    @property
    def is_blank(self) -> bool:
        return self._machine.frame == Frame()

    @property
    def is_in_play(self) -> bool:
        """Whether a game, the signing of its scores or the paying of its prizes would be cut short."""
        is_busy = bool(self.game or self.services.signatures.next) and not self._machine.is_idle
        return is_busy or bool(self.services.firing.owed)

    @property
    def game(self) -> type[Game] | None:
        """The one that is being played."""
        return playing.setup.game if (playing := self.services.plays.playing) else None

    def require_idle(self) -> None:
        if not self._machine.is_idle:
            game = self.game
            raise Refused(f"{game.title} is being played" if game else "somebody is using the cabinet")

    def find_game(self, name: str) -> type[Game]:
        """By its name or its title, in any case."""
        games = self.services.plays.games
        for game in games:
            if name.strip().casefold() in (game.name.casefold(), game.title.casefold()):
                return game
        raise Refused(f"no such game: this cabinet has {', '.join(game.name for game in games) or 'none'}")

    def start_game(self, name: str) -> None:
        game = self.find_game(name)
        self.require_idle()
        self.services.firing.wait_for_somebody()
        self.go(self.services.plays.new_game(game))


class Door:
    """Any thread may use it. A job that is cancelled before it has begun is never done.

    A job refuses by raising `Refused` or `UserError`. Whatever else it raises fails that job alone.
    """

    def __init__(self, machine: Machine) -> None:
        self.config = machine.config
        self.state_dir = machine.store.folder
        self._machine = machine
        self._controls = Controls(machine)
        self._room = Semaphore(MAX_WAITING)
        self._snapshot: Snapshot | None = None
        self._commands: deque[tuple[Begin, Future[Any]]] = deque()  # the first has begun

    def snapshot(self) -> Snapshot:
        """It is the same object for as long as nothing changes."""
        services = self._machine.services
        now = Snapshot(
            self._machine.store.frozen(),
            tuple(services.plays.games),
            services.seating.playing,
            services.seating.seats,
            services.scores.venue,
            services.health.faults,
        )
        if now == (last := self._snapshot):
            return last
        self._snapshot = now
        return now

    def query(self, read: Callable[[Database], T]) -> Future[T]:
        """For what is only in the file. It fails with `Unavailable` if that cannot be read."""
        return self._machine.store.query(read)

    def listen(self, listener: Callable[[News], None]) -> Stop:
        """It hears on the game's thread, perhaps between a press and its lamp. Work is for `later`."""
        listeners = self._machine.services.news.listeners
        listeners.append(listener)
        return partial(listeners.remove, listener)

    def watch(self, watcher: Callable[[Frame, Scene], None]) -> Stop:
        """It sees each frame once that is on the pins, on the game's thread. The first is the one of now."""
        machine = self._machine

        def see(frame: Frame) -> None:
            watcher(frame, machine.scene)

        machine.watchers.append(see)
        machine.call(lambda: see(machine.frame) if see in machine.watchers else None)
        return partial(machine.watchers.remove, see)

    def later(self, job: Callable[[Controls], object]) -> None:
        """Runs a job once the press in hand has been shown. It is never refused, so it is not for guests."""
        self._machine.call(lambda: job(self._controls))

    def ask(self, job: Callable[[Controls], T]) -> Future[T]:
        """Runs a job that promises to store nothing, such as starting a game."""

        def run(answer: Future[T]) -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job(self._controls))
                except BaseException as error:  # as from an added game's __init__
                    answer.set_exception(_as_refusal(error))

        return self._send(run)

    def command(self, job: Callable[[Services], T]) -> Future[T]:
        """Runs a job as one transaction. The answer comes once all that it changed is on the disk.

        If that cannot be, it fails with `Unavailable`, and nobody ever sees the change. So a command
        changes nothing but the store. Commands take turns, and each sees what the one before it did.
        """
        return self._in_turn(partial(self._machine.store.transact, lambda: job(self._machine.services)))

    def rewrite(self, plan: Callable[[Services], Rewrite[T]]) -> Future[T]:
        """A command for what only the file can do, such as erasing. `plan` checks, and gives the work."""
        return self._in_turn(partial(self._machine.store.rewrite, lambda: plan(self._machine.services)))

    def _in_turn(self, begin: Begin) -> Future[Any]:
        def queue(answer: Future[Any]) -> None:
            self._commands.append((begin, answer))
            if len(self._commands) == 1:
                self._begin_a_command()

        return self._send(queue)

    def _send(self, run: Callable[[Future[T]], None]) -> Future[T]:
        answer: Future[T] = Future()

        def take() -> None:  # one that was withdrawn keeps its place until now, or a flood would pile up
            answer.add_done_callback(lambda _: self._room.release())
            run(answer)

        if self._room.acquire(blocking=False):
            self._machine.call(take)
        else:
            answer.set_exception(Refused("the cabinet is too busy"))
        return answer

    # The rest is on the game's thread.

    def _begin_a_command(self) -> None:
        (begin, answer), machine = self._commands[0], self._machine
        before = self._what_home_shows()
        try:
            with machine.services.news.held_back():  # the store tells of the change once it is made
                begin(answer)
        except BaseException as error:
            if answer.set_running_or_notify_cancel():
                answer.set_exception(_as_refusal(error))
        answer.add_done_callback(lambda _: machine.call(lambda: self._end_a_command(before)))

    def _end_a_command(self, home_before: object) -> None:
        self._commands.popleft()
        if self._commands:
            self._begin_a_command()
        machine = self._machine
        if isinstance(machine.scene, Menu | CallUp) and self._what_home_shows() != home_before:
            machine.go(machine.flow.home())

    def _what_home_shows(self) -> object:
        services = self._machine.services
        return None if self._controls.game else (services.seating.calls()[:1], bool(services.scores.roster()))


def _as_refusal(error: BaseException) -> Exception:
    if isinstance(error, Refused | UserError | Unavailable):
        return error
    log.error("a request failed", exc_info=error)
    return Refused("it failed: see the cabinet's log")
