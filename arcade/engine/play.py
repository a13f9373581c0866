"""One scene's time on the cabinet: its phase, its clocks and its deadline."""

from collections.abc import Collection
from math import ceil

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Event, Now, Over, Phase, Press, Scene, Timeout, Timer
from arcade.api.slip import Slip
from arcade.names import COLOURS


class Play:
    def __init__(self, scene: Scene, at: int, pressed: Collection[str] = ()) -> None:
        self.scene = scene
        self._pressed = pressed  # the engine keeps it up to date
        self.began = self.last_event = at
        self.redraw: int | None = at  # when the view next changes
        self.wants_one_tap = False  # whether the last event asked for its double tap to be dropped
        self._lasts: int | None = None
        self._timers: dict[str, int] = {}  # when each runs out, in the game's time
        self._enter(Phase("start"), at)

    @property
    def deadline(self) -> int | None:
        """When the phase or a timer next runs out."""
        phase_ends = None if self.since is None or self._lasts is None else self.since + self._lasts
        if not self._timers:
            return phase_ends
        timer_ends = self.began + min(self._timers.values())
        return timer_ends if phase_ends is None else min(timer_ends, phase_ends)

    def wait_for_readers(self, until: int) -> None:
        """At the end of an `until_read` phase, makes it last until then. That happens only once."""
        assert self.since is not None
        self._lasts, self.awaits_readers, self._is_being_read = until - self.since, False, True

    def due(self) -> Timeout | Timer:
        """The event of the deadline. At a tie the phase is first, and then the timer that was set first."""
        if self.since is not None and self._lasts is not None and self.deadline == self.since + self._lasts:
            return Timeout()
        return Timer(min(self._timers, key=self._timers.__getitem__))

    def handle(self, event: Event, at: int) -> Phase | Over | Scene | None:
        if isinstance(event, Timeout):
            self._lasts = None
        elif isinstance(event, Timer):
            del self._timers[event.name]
        self.redraw = self.last_event = at
        self.wants_one_tap = False
        if self._is_being_read and isinstance(event, Press) and self._lasts is not None:
            self.wait_for_readers(until=at)
            self.wants_one_tap = True
        answer = self.scene.handle(event, self._now(at, in_view=False))
        if isinstance(answer, Phase):
            self._enter(answer, at)
        elif isinstance(answer, Over):
            if len(answer.scores) > len(COLOURS) and getattr(self.scene, "ranking", None):
                problem = "a game with high scores ends with one to four scores"
                raise Slip(problem, "write ranking = None to have more", type(self.scene), "handle")
            self._enter(Phase("over"), at)
            self._timers.clear()
            # A checked copy, since the game could still change its lists.
            return Over(
                [*answer.scores],
                {*answer.unranked, *answer.absent},
                {*answer.again},
                answer.locked,
                bool(answer.leave),
                {*answer.winners},
                {*answer.absent},
                answer.why_unranked,
            )
        elif answer is not None and (isinstance(self.scene, Game) or not isinstance(answer, Scene)):
            cure = 'write return Phase("name") to go on, or return Over([score]) to end'
            problem = f"handle() returns a Phase, an Over or None, not {answer!r:.60}"
            raise Slip(problem, cure, type(self.scene), "handle")
        return answer

    def view(self, at: int) -> Frame:
        now = self._now(at, in_view=True)
        frame = self.scene.view(now)
        if not isinstance(frame, Frame):
            problem = f"view() returns a Frame, but gave {frame!r:.60} in the phase {self.phase!r}"
            raise Slip(problem, 'end it with return Frame(["Your text"])', type(self.scene), "view")
        self.redraw = at + max(1, ceil(min(now._changes))) if now._changes else None
        return frame

    def _enter(self, phase: Phase, at: int) -> None:
        self.phase = phase.name
        self.entered = at
        self.since = None if phase.from_lamp else at  # when the phase's clock started
        self._lasts = phase.lasts
        self.awaits_readers = phase.until_read
        self._is_being_read = False  # it is past its time, and a press ends it

    def _now(self, at: int, in_view: bool) -> Now:
        elapsed = 0 if self.since is None else max(0, at - self.since)
        return Now(
            self.phase, elapsed, at - self.began, [], self._timers, in_view, self._pressed, self._want_one_tap
        )

    def _want_one_tap(self) -> None:
        self.wants_one_tap = True
