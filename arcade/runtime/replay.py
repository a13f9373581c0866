"""Plays a recording on virtual time."""

import logging
from collections.abc import Iterator
from typing import Any

from arcade.api.frame import Figures, Frame
from arcade.api.game import Game, Host
from arcade.api.scene import Over, Scene
from arcade.api.trials import HasTrials
from arcade.engine.engine import Director, Engine
from arcade.engine.inputs import Inputs
from arcade.engine.play import Play
from arcade.names import DOUBLE_TAP, MS, SECOND, UserError
from arcade.storage.recording_reader import Recording

log = logging.getLogger(__name__)

# An added game may blink, or time out again and again, for ever.
ANIMATION_LIMIT = 10 * SECOND
WAITING_LIMIT = 2 * 3600 * SECOND


class _ReplayEngine(Engine):
    def _is_double_tap(self, button: str) -> bool:
        """A recording of release 2 has no `started_by`. Only a resumed game's first event was dropped."""
        game, is_first = self.play.scene, self.play.last_event == 0 and self.time < DOUBLE_TAP
        was_dropped = is_first and isinstance(game, Game) and button == game.host.resumed_by
        return super()._is_double_tap(button) or was_dropped


class Replay(Director):
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        header = recording.header
        version = header.get("version", 1)
        named = {name.lower() for name in header.get("options", {})}
        implied = recording.game.kept_versions.get(version, {})
        options = recording.options | {name: implied[name] for name in implied if name.lower() not in named}
        past: dict[str, Any] = {key: header.get(key) for key in ("best", "saved", "resumed_by")}
        past |= {"roles": recording.roles, "pixels": header.get("pixels", 0)}
        self._fired: list[str] = []  # since the last line. A replay only tells of them
        past["on_fire"] = self._fired.append
        try:
            self.names: dict[str, str] = dict(header.get("names", {}))
            self.game = recording.game(
                Host(options, header["seed"], names=self.names, version=version, **past)
            )
        except Exception as error:
            raise UserError(f"the game cannot start from this header ({error!r}): mend it") from None
        self.how: str | None = None  # how the game ended
        self.over: Over | None = None

    def read_by(self, began: int, time: int) -> int:
        return self.recording.stood.get(time, time)

    def failed(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):  # here it is the user's, and not the game's
            raise error

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        if not self.how:
            self.how, self.over = how, over

    def trials(self) -> list[dict[str, object]]:
        """Plays it all. The trials from before a power cut are in the recording that it cut off."""
        assert isinstance(self.game, HasTrials)
        earlier = len(self.game.trial_rows())
        for _ in self.lines():
            pass
        return self.game.trial_rows()[earlier:]

    def lines(self) -> Iterator[dict[str, Any]]:
        """The outputs at 0 and at each change, with the scores on the last line if the game ended.

        Each `fire` has a line of its own.
        """
        recording = self.recording
        engine = _ReplayEngine(Inputs(recording.debounce, recording.held), self, self.game, at=0)
        engine.single_tap = recording.header.get("started_by", ""), DOUBLE_TAP
        play = engine.play
        for edge in recording.edges:
            engine.feed(edge)
        end = recording.stopped
        if end is None:
            end = max((edge.at for edge in recording.edges), default=0) + WAITING_LIMIT
        shown = None
        at: int | None = 0
        while at is not None and at <= end:
            engine.advance(at)
            if not self.how:
                frame = engine.view(at)
                engine.shown(recording.lit.get(play.entered, at))
            while self._fired:
                yield {"ms": at / MS, "fire": self._fired.pop(0)}
            if self.over:
                frame = _last_view(play, at)
            elif self.how:
                return
            outputs: dict[str, Any] = {"lamps": frame.lamps, "rgb": frame.rgb, "digits": frame.digits}
            outputs |= {"oled": frame.text} | ({"pixels": frame.pixels} if frame.pixels else {})
            if isinstance(frame.digits, Figures) and len(frame.digits.whole) > len(frame.digits):
                outputs["all_digits"] = frame.digits.whole
            if self.over:
                yield {"ms": at / MS, **outputs, "scores": list(self.over.scores)}
                return
            if outputs != shown:
                yield {"ms": at / MS, **(shown := outputs)}
            if engine.next_event() is None:
                end = min(end, engine.time + ANIMATION_LIMIT)
            at = engine.next_time()


def _last_view(play: Play, at: int) -> Frame:
    try:
        return play.view(at)
    except (Exception, SystemExit):  # on the cabinet too, the scores stand
        log.exception("the game-over view failed")
        return Frame()
