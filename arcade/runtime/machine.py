"""Joins the cabinet, the engine and the store, and runs them on the game's one thread."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from random import Random
from select import select

from arcade.api.frame import Frame
from arcade.api.scene import Scene
from arcade.config.keys import Config
from arcade.drivers.factory import Queue
from arcade.drivers.priority import RealTime
from arcade.engine.engine import Engine
from arcade.engine.inputs import Edge, Inputs
from arcade.names import SECOND
from arcade.runtime.cabinet import Cabinet, Hardware
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.director import LiveDirector
from arcade.runtime.flow import Flow
from arcade.runtime.inbox import Inbox
from arcade.runtime.services import Services
from arcade.runtime.worker import Worker
from arcade.services.health import STORE
from arcade.storage.recorder import Recorder
from arcade.storage.store import Store


class Machine:
    def __init__(
        self, config: Config, catalogue: Catalogue, hardware: Hardware, state_dir: Path, seeds: Random
    ) -> None:
        self.clock = clock = hardware.clock
        self.running = True
        self.frame = Frame()
        self._inbox = Inbox()
        # Edges that this thread reads from the kernel itself cannot be late, however busy the Pi is.
        self._edges = hardware.pins.take_queue()
        debounce = config.timing.debounce()
        # The engine runs this far behind the clock, so that every edge that bears on an event has arrived.
        self.lag = hardware.pins.window + debounce.noise

        self.config = config
        self.cabinet = cabinet = Cabinet(config, hardware, self._on_edge)
        self.store = store = Store(state_dir)
        self._disk = [self._disk_worker(STORE, store)]
        recorder = None
        self._recording: Callable[[], AbstractContextManager[None]] = nullcontext
        if config.recordings:
            recorder = Recorder(state_dir / "recordings", config.recordings.max_mb * 1_000_000)
            self._disk.append(self._disk_worker("the recorder", recorder))
            self._recording = self._disk[-1].undisturbed

        self.services = Services(config, catalogue, store, recorder, cabinet.play, seeds)
        self.flow = Flow(config, self.services)
        held = [name for name in cabinet.switches if cabinet.is_closed(name)]
        inputs = Inputs(debounce, held, cabinet.is_closed)
        self.engine = Engine(inputs, LiveDirector(self.services, self.flow), self.flow.first(), clock())

        self.workers = [*cabinet.workers, *self._disk]
        for worker in self.workers:
            worker.on_change = lambda: self.call(self._note_faults)

    @property
    def scene(self) -> Scene:
        """The one that has the cabinet."""
        return self.engine.play.scene

    def call(self, job: Callable[[], object]) -> None:
        """Has `job` run on the game's thread. It is safe from any thread, and from a signal handler."""
        self._inbox.put(job)

    def go(self, scene: Scene) -> None:
        self.engine.go(scene, self.clock() - self.lag)

    def redraw(self) -> None:
        self.engine.play.redraw = self.engine.time

    def stop(self) -> None:
        self.call(lambda: setattr(self, "running", False))

    def step(self) -> int | None:
        """Does all that is due, and returns when there is next something to do."""
        horizon = self.clock() - self.lag
        if self._edges:
            self._edges.deliver()
        self._inbox.run()
        engine = self.engine
        with self._recording():  # each edge is recorded, but the lamps come first
            engine.advance(horizon)
            if engine.play.redraw is not None and engine.play.redraw <= max(horizon, engine.time):
                self.frame = engine.view(horizon)
                engine.shown(self.cabinet.show(self.frame))
        due = engine.next_time()
        return None if due is None else due + self.lag

    def run(self) -> None:
        """Sleeps until the next edge, deadline or step of an animation. There is no tick."""
        self.step()  # the first frame, before the workers' imports compete for the GIL
        for worker in self.workers:
            worker.start()
        if not self._edges:  # another thread brings the edges, and this one must not overtake it
            return self._loop([self._inbox], lambda: None)
        real_time = RealTime()
        try:
            return self._loop([self._inbox, self._edges], real_time.keep)
        finally:
            real_time.give_up()

    def close(self) -> None:
        self.go(Scene())
        self.cabinet.close()
        for worker in self._disk:
            worker.stop()
        self._inbox.close()

    def _loop(self, sources: list[Inbox | Queue], before_sleep: Callable[[], None]) -> None:
        due = self.step()
        while self.running:
            before_sleep()
            seconds = None if due is None else max(0, due - self.clock()) / SECOND
            if self._inbox in select(sources, [], [], seconds)[0]:
                self._inbox.clear_wakeups()
            due = self.step()

    def _disk_worker(self, name: str, writer: Store | Recorder) -> Worker[None]:
        worker = Worker(name, writer, None, self.clock)
        writer.wake = worker.wake
        return worker

    def _note_faults(self) -> None:
        self.services.health.report({worker.name: worker.fault for worker in self.workers if worker.fault})
        self.redraw()

    def _on_edge(self, at: int, name: str, closed: bool) -> None:
        if self._edges:
            self.engine.feed(Edge(at, name, closed))
        else:
            self.call(lambda: self.engine.feed(Edge(at, name, closed)))
