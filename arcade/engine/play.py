"""One scene's time on the cabinet: its phase, its clocks and its deadline."""

from math import ceil

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Event, Now, Over, Phase, Scene, Timeout


class Play:
    def __init__(self, scene: Scene, at: int) -> None:
        self.scene = scene
        self.began = self.last_event = at
        self.redraw: int | None = at  # when the view next changes
        self._lasts: int | None = None
        self._enter(Phase("start"), at)

    @property
    def deadline(self) -> int | None:
        return None if self.since is None or self._lasts is None else self.since + self._lasts

    def handle(self, event: Event, at: int) -> Phase | Over | Scene | None:
        if isinstance(event, Timeout):
            self._lasts = None
        self.redraw = self.last_event = at
        answer = self.scene.handle(event, self._now(at))
        if isinstance(answer, Phase):
            self._enter(answer, at)
        elif isinstance(answer, Over):
            self._enter(Phase("over"), at)
            # A checked copy, since the game could still change its lists.
            return Over(
                [*answer.scores], {*answer.unranked}, {*answer.again}, answer.locked, bool(answer.leave)
            )
        elif answer is not None and (isinstance(self.scene, Game) or not isinstance(answer, Scene)):
            raise TypeError(f"handle() returns a Phase, an Over or None, not {answer!r}")
        return answer

    def view(self, at: int) -> Frame:
        now = self._now(at)
        frame = self.scene.view(now)
        if not isinstance(frame, Frame):
            raise TypeError(f"view() returns a Frame, not {frame!r}")
        self.redraw = at + max(1, ceil(min(now._changes))) if now._changes else None
        return frame

    def _enter(self, phase: Phase, at: int) -> None:
        self.phase = phase.name
        self.entered = at
        self.since = None if phase.from_lamp else at  # when the phase's clock started
        self._lasts = phase.lasts

    def _now(self, at: int) -> Now:
        return Now(self.phase, 0 if self.since is None else max(0, at - self.since), at - self.began)
