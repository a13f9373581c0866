"""Records the game that is being played, if the config asks for recordings."""

import logging
from collections.abc import Callable, Collection
from typing import Any

from arcade.api.game import Game
from arcade.api.scene import Over
from arcade.engine.edge_queue import Edge
from arcade.names import Debounce
from arcade.services.after_lamps import AfterLamps
from arcade.storage import recording
from arcade.storage.recorder import Recorder

log = logging.getLogger(__name__)


class PlayRecorder:
    def __init__(
        self, recorder: Recorder | None, debounce: Debounce, after_lamps: AfterLamps, date: Callable[[], str]
    ) -> None:
        self._date = date
        self._after_lamps = after_lamps
        self._recorder = recorder
        self.debounce = debounce

    def begin(self, setup: recording.Setup, held: Collection[str]) -> None:
        self._after_lamps.run()  # what came before belongs to no recording, or to the last
        if self._recorder:
            self._recorder.begin(
                setup.game.name, recording.header_line(setup, self.debounce, held, self._date())
            )

    def edge(self, edge: Edge) -> None:
        self._after_lamps.do(lambda: self._add(recording.edge_line(edge)))

    def lit(self, asked: int, time: int) -> None:
        self._after_lamps.do(self._add, recording.lit_line(asked, time))

    def stood(self, due: int, until: int) -> None:
        self._after_lamps.do(self._add, recording.stood_line(due, until))

    def saved(self, time: int) -> None:
        """A round can end with no edge. A recording that is cut off must still play as far as that."""
        self._after_lamps.do(self._add, recording.saved_line(time))

    def end(self, game: type[Game], time: int, how: str, over: Over | None) -> None:
        self._after_lamps.do(self._add, recording.end_line(time, how, over.scores if over else None))
        if how == "failed" and self._recorder:
            log.error("its recording is the newest of %s/*-%s.jsonl", self._recorder.folder, game.name)

    def _add(self, line: dict[str, Any]) -> None:
        if self._recorder:
            self._recorder.add(line)
