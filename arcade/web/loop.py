"""An event loop on a thread of its own, so that no caller can hold up the game's."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

STOP_SECONDS = 3


class LoopThread:
    """Runs `main` from `start` until `stop` cancels it."""

    def __init__(self, name: str, main: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self._main = main
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, job: Callable[[], object]) -> None:
        """Has `job` run on the loop, unless that has stopped. It is safe from any thread, and never waits."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    def finish(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Has `work` run on the loop, and waits a while for its end."""
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(work(), self._loop).result(STOP_SECONDS)

    def stop(self) -> None:
        self.call(self._stopping.set)
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        with self._runner:
            try:
                self._runner.run(self._until_stopped())
            except Exception:
                log.exception("the %s server failed", self._thread.name)

    async def _until_stopped(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            main = tasks.create_task(self._main())
            await self._stopping.wait()
            main.cancel()
