"""Joins the cabinet, the engine and the store, and runs them on the game's one thread."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from random import Random
from select import select

from arcade.api.frame import Frame
from arcade.api.scene import Scene
from arcade.config.hours import zone_of
from arcade.config.keys import Config
from arcade.drivers.buttons import OnEdge
from arcade.drivers.factory import Queue
from arcade.drivers.fitting import Hardware, Surround
from arcade.drivers.priority import RealTime
from arcade.engine.edge_queue import Edge
from arcade.engine.engine import Engine, earliest
from arcade.engine.inputs import Inputs
from arcade.names import MS, SECOND, Debounce
from arcade.runtime.cabinet import Cabinet
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.director import LiveDirector
from arcade.runtime.flow import Flow
from arcade.runtime.horizon import Horizon
from arcade.runtime.inbox import Inbox
from arcade.runtime.needs import debounce_of
from arcade.runtime.playfield import with_relay
from arcade.runtime.services import Services
from arcade.runtime.surround import surround_of
from arcade.runtime.worker import Worker
from arcade.screens.holding import STEPS, holding
from arcade.screens.menu import Menu
from arcade.screens.screen import Screen
from arcade.services.health import STORE
from arcade.services.news import Ended, Failed, News
from arcade.storage.keeper import Keeper
from arcade.storage.recorder import Recorder
from arcade.storage.store import Store

Guard = AbstractContextManager[None]
UNGUARDED = nullcontext()
LONGEST_SLEEP = 86_400 * SECOND  # a game may set a deadline that is further off than `select` can wait
LAST_WRITE_SECONDS = 4
LATCH_POLL = 5 * MS  # a worker that woke this thread to tell of a latch would delay its own write


class Machine:
    def __init__(
        self, config: Config, catalogue: Catalogue, hardware: Hardware, state_dir: Path, seeds: Random
    ) -> None:
        self.clock = clock = hardware.clock
        self.running = True
        self.frame = Frame()
        self.watchers: list[Callable[[Frame], None]] = []  # hear of each frame once it is on the pins
        self.edge_watchers: list[OnEdge] = []  # hear of each raw edge, on whatever thread brings it
        self._inbox = Inbox()
        # Edges that this thread reads from the kernel itself cannot be late, however busy the Pi is.
        self._edges = hardware.pins.take_queue()

        self.config = config
        self.cabinet = cabinet = Cabinet(config, hardware, self._on_edge)
        self._queues = [*([self._edges] if self._edges else []), *cabinet.queues]
        self.store = store = Store(state_dir, clock)
        store.calendar.zone = lambda: zone_of(config.timezone)
        self._disk = [Worker(STORE, Keeper(store), None, clock, last_try=True)]
        self._knows_the_store = store.has_been_read
        store.chores.wake = self._disk[0].wake
        self._recorder: Recorder | None = None
        recorder = None
        if config.recordings:
            self._recorder = recorder = Recorder(
                state_dir / "recordings", config.recordings.max_mb * 1_000_000, store.erased
            )
            self._disk.append(Worker("the recorder", recorder, None, clock, last_try=True))
            recorder.wake = self._disk[1].wake

        audio, after_lamps = cabinet.audio, cabinet.after_lamps
        self.services = Services(
            config, catalogue, store, recorder, audio, after_lamps, seeds, cabinet.movers
        )
        self.flow = Flow(config, self.services)
        held = [name for name in config.inputs if cabinet.is_closed(name)]
        inputs = Inputs(debounce_of(config, catalogue.settings), held, cabinet.is_closed)
        self._director = LiveDirector(self.services, self.flow, cabinet.read_by)
        self.engine = Engine(inputs, self._director, self.flow.first(), clock())
        pins = hardware.pins
        self._horizon = Horizon(inputs, clock, pins.window, self._queues, pins.agree)

        if config.strip():
            self._put_on_shows()

        cabinet.surround = self._surround
        self.workers = [*cabinet.workers, *self._disk]
        for worker in self.workers:
            worker.on_change = lambda: self.call(self._note_changes)
        store.on_change = lambda: self.call(self._note_changes)
        self._next_timing: Debounce | None = None
        self.services.news.listeners.append(self._hear)

    @property
    def scene(self) -> Scene:
        """The one that has the cabinet."""
        return self.engine.play.scene

    @property
    def is_idle(self) -> bool:
        """Whether nobody would lose anything if something remote took the cabinet."""
        play, playing = self.engine.play, self.services.plays.playing
        if isinstance(play.scene, Screen) and play.scene.is_idle:
            return True
        is_forgotten = self.clock() - play.last_event >= self.config.menu.dark_s * SECOND
        return self._is_dark and (playing is None or playing.is_saved or is_forgotten)

    @property
    def _is_dark(self) -> bool:
        """Whether nothing shows, and nothing will until somebody presses."""
        play = self.engine.play
        return play.redraw is None and play.deadline is None and self.frame == Frame()

    def call(self, job: Callable[[], object]) -> None:
        """Has `job` run on the game's thread. It is safe from any thread, and from a signal handler."""
        self._inbox.put(job)

    def go(self, scene: Scene) -> None:
        self.engine.go(scene, self.clock() - self._horizon.lag)

    def redraw(self) -> None:
        self.engine.play.redraw = self.engine.time

    def reconfigure(self) -> None:
        """Follows the config, which has taken new values for keys that move no pin or part."""
        if self._recorder and self.config.recordings:
            self._recorder.max_bytes = self.config.recordings.max_mb * 1_000_000
        self._next_timing = self.config.debounce()._replace(on_opening=self.engine.inputs.debounce.on_opening)
        self._retime()
        self.flow.reconfigure()
        self.services.reconfigure()
        self.redraw()

    def stop(self) -> None:
        self.call(lambda: setattr(self, "running", False))

    def step(self) -> int | None:
        """Does all that is due, and returns when there is next something to do."""
        horizon = self._horizon.advance()
        try:
            self._inbox.run()
            if self.engine.play.since is None:
                self._note_latch()
            self.engine.advance(horizon)
            self._show(horizon)
            self.cabinet.after_lamps.run()
        except Exception as error:  # the last resort, for a value of a game's that passed every check
            self.engine.fail(error)
        due = self.engine.next_time()
        if self.engine.play.since is None:
            due = earliest(due, horizon + LATCH_POLL)
        due = None if due is None else self._horizon.reaches(due)
        return earliest(due, self.services.firing.pay()) if self.services.firing.owed else due

    def run(self, guard: Guard = UNGUARDED) -> None:
        """Sleeps until the next edge, deadline or step of an animation. There is no tick."""
        with guard:
            self.step()  # the first frame, before the workers' imports compete for the GIL
        for worker in self.workers:
            worker.start()
        if not self._edges:  # another thread brings the edges, and this one must not overtake it
            return self._loop([self._inbox, *self._queues], guard, lambda: None)
        real_time = RealTime()
        try:
            return self._loop([self._inbox, *self._queues], guard, real_time.keep)
        finally:
            real_time.give_up()

    def close(self) -> None:
        self.go(Scene())
        self.cabinet.close()
        for worker in self._disk:
            worker.stop(LAST_WRITE_SECONDS)
        self._inbox.close()

    def _loop(self, sources: list[Inbox | Queue], guard: Guard, before_sleep: Callable[[], None]) -> None:
        while True:
            with guard:
                due = self.step()
            if not self.running:
                return
            before_sleep()
            seconds = None if due is None else min(max(0, due - self.clock()), LONGEST_SLEEP) / SECOND
            if self._inbox in select(sources, [], [], seconds)[0]:
                self._inbox.clear_wakeups()

    def _show(self, horizon: int) -> None:
        engine, audio = self.engine, self.cabinet.audio
        if engine.play.redraw is not None and engine.play.redraw <= max(horizon, engine.time):
            frame = self._director.amend(engine.view(horizon))
            is_held = "black" in engine.inputs.pressed
            self.frame = holding(frame, engine.hold_progress(horizon, STEPS)) if is_held else frame
            audio.awake = not self._is_dark
            timed = engine.play.entered if engine.play.since is None else None
            if (
                lit := self.cabinet.show(with_relay(self.frame, engine.play, self.config), timed)
            ) is not None:
                engine.shown(lit)
            engine.play.redraw = earliest(engine.play.redraw, audio.due)
            for watcher in tuple(self.watchers):  # another thread may take one away
                watcher(self.frame)

    def _note_latch(self) -> None:
        if (at := self.cabinet.latched(self.engine.play.entered)) is not None:
            self.engine.shown(max(at, self.engine.time))  # what the game has heard came before its light

    def _put_on_shows(self) -> None:
        from arcade.runtime.occasions import Occasions

        occasions = Occasions(self.clock)
        self.services.news.listeners.append(occasions.hear)
        self.cabinet.occasion = lambda frame: occasions.of(self.engine.play, frame)

    def _surround(self) -> Surround:
        return Surround() if self._is_dark else surround_of(self.scene, len(self.frame.scores), self.services)

    def _hear(self, news: News) -> None:
        if self._next_timing and isinstance(news, Ended | Failed):
            self.call(self._retime)

    def _retime(self) -> None:
        """A game ends with the timing that its recording says it began with."""
        if (debounce := self._next_timing) and not self.services.plays.playing:
            self.engine.inputs.retime(debounce)
            self._horizon.retime()
            self.services.recordings.debounce, self._next_timing = debounce, None

    def _note_changes(self) -> None:
        self.services.health.report({worker.name: worker.fault for worker in self.workers if worker.fault})
        if self.store.has_been_read and not self._knows_the_store:
            self._knows_the_store = True
            if isinstance(self.scene, Menu):  # it was made with no night, players or saved games
                self.go(self.flow.home())
        self.redraw()

    def _on_edge(self, at: int, name: str, closed: bool, ignored: bool = False) -> None:
        edge = Edge(at, name, closed, ignored)
        if self._edges:
            self.engine.feed(edge)
        else:
            self.call(lambda: self.engine.feed(edge))
        for watcher in self.edge_watchers:
            watcher(*edge)
