"""Feeds one scene at a time with events and deadlines, in the order of their stamps."""

import logging
from collections.abc import Collection

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Event, Hold, Now, Over, Phase, Press, Scene, Start, Timeout
from arcade.engine.edge_queue import Edge
from arcade.engine.inputs import Inputs
from arcade.engine.play import Play
from arcade.names import DOUBLE_TAP

log = logging.getLogger(__name__)


class Director:
    """Chooses the next scene, and hears of all that a recording needs. Times count from the scene's start."""

    def home(self) -> Scene:
        return Scene()

    def after(self, scene: Scene, over: Over, time: int) -> Scene:
        """The game-over screen."""
        return self.home()

    def read_by(self, began: int, time: int) -> int:
        """A phase that waits for its readers has had its time. When will the screens have shown it all?"""
        return time

    def began(self, scene: Scene, held: Collection[str], started_by: str) -> None: ...
    def saw(self, edge: Edge) -> None: ...
    def lit(self, asked: int, time: int) -> None: ...
    def handled(self, time: int) -> None: ...
    def failed(self, error: BaseException) -> None: ...

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        """`how` is "over", "left", "failed" or "stopped"."""


class Engine:
    def __init__(self, inputs: Inputs, director: Director, scene: Scene, at: int) -> None:
        self.inputs = inputs
        self.director = director
        self.time = at  # of the last event; nothing can be put before it
        inputs.on_edge = self._pass_on
        self.play = Play(Scene(), at)
        # The button whose press has just brought up something new, and until when it is not heard again.
        self.single_tap = ("", 0)
        self._has_ended = True  # whether the director has heard of the end of this scene
        self._recovering = False  # from a failure, until the next scene has shown itself
        self.go(scene, at)

    def feed(self, edge: Edge) -> None:
        self.inputs.feed(edge, self.time)

    def next_event(self) -> int | None:
        deadline, step = self.play.deadline, self.inputs.next_time()
        return deadline if step is None or (deadline is not None and deadline < step) else step

    def next_time(self) -> int | None:
        """When there is next something to do: an event, or a change in the view."""
        return earliest(self.next_event(), self.play.redraw)

    def advance(self, to: int) -> None:
        while (at := self.next_event()) is not None and at <= to:
            if at > self.time:
                self.time = at
            if event := self._due(at) if at == self.play.deadline else self.inputs.step(at):
                try:
                    self._dispatch(event)
                except BaseException as error:  # a game can raise anything, SystemExit too
                    self.fail(error)

    def view(self, at: int) -> Frame:
        while True:
            try:
                frame = self.play.view(max(at, self.time))
            except BaseException as error:
                self.fail(error)
            else:
                self._recovering = False
                return frame

    def hold_progress(self, at: int, steps: int) -> int | None:
        """How many of `steps` a hold of black has done, if one is under way. It is asked after `view`."""
        if not (hold := self.inputs.hold_under_way()):
            return None
        at = max(at, self.time)
        changes = [hold.start + (hold.stop - hold.start) * n // steps for n in range(steps)]
        self.play.redraw = earliest(self.play.redraw, *(change for change in changes if change > at))
        return None if at < hold.start else sum(change <= at for change in changes[1:])

    def shown(self, at: int) -> None:
        """The last view reached the pins at `at`, which starts the clock of a phase that waits for it."""
        play = self.play
        if play.since is None:
            play.since = at
            self.director.lit(play.entered - play.began, at - play.began)

    def go(self, scene: Scene, at: int) -> None:
        """Changes the scene from outside."""
        self.time = max(self.time, at)
        try:
            self._end("stopped")
            self._begin(scene)
        except BaseException as error:
            self.fail(error)

    def fail(self, error: BaseException) -> None:
        """Ends the scene that is to blame, and goes to the menu. If that fails as well, it says so."""
        self.director.failed(error)
        log.error("%s failed, and the menu is back", type(self.play.scene).__name__, exc_info=error)
        was_recovering, self._recovering = self._recovering, True
        try:
            self._end("failed")
            self._begin(_NoMenu(self.director) if was_recovering else self.director.home())
        except Exception:
            log.exception("the menu failed")
            self._begin(_NoMenu(self.director))

    def _due(self, at: int) -> Event | None:
        play, event = self.play, self.play.due()
        if play.awaits_readers and isinstance(event, Timeout):
            until = play.began + self.director.read_by(play.began, at - play.began)
            if until > at:
                play.wait_for_readers(until)
                return None
        return event

    def _dispatch(self, event: Event) -> None:
        play = self.play
        if isinstance(event, Press) and self._is_double_tap(event.button):
            return
        if play.since is None:  # the light has not come yet, and may never: a replay must know that too
            self.director.lit(play.entered - play.began, self.time - play.began)
        answer = play.handle(event, self.time)
        if isinstance(event, Press):
            self.single_tap = (event.button if play.wants_one_tap else ""), self.time + DOUBLE_TAP
        self.director.handled(self.time - play.began)
        if isinstance(answer, Over):
            self._end("over", answer)
            if answer.leave:
                self._begin(self.director.home(), event)
            else:  # a hold of black that is under way goes on, and leads to the menu if nobody is to sign
                game_over = self.director.after(play.scene, answer, self.time - play.began)
                self._begin(game_over, event, use_up_presses=False)
        elif isinstance(answer, Scene):
            self._end("left")
            self._begin(answer, event)
        elif isinstance(event, Hold) and not isinstance(answer, Phase):
            self._end("left")
            self._begin(self.director.home())

    def _is_double_tap(self, button: str) -> bool:
        tapped, until = self.single_tap
        if is_double := button == tapped and self.time < until:
            self.inputs.use_up(button)
        return is_double

    def _begin(self, scene: Scene, cause: Event | None = None, use_up_presses: bool = True) -> None:
        self.play = play = Play(scene, self.time, self.inputs.pressed)
        self._has_ended = False
        self.inputs.hold = (not isinstance(scene, Game) and scene._hold) or self.inputs.debounce.hold
        opening = cause.button if isinstance(cause, Press) and cause.button == scene.launcher else None
        held, edges = self.inputs.restart(self.time, opening) if use_up_presses else ([], [])
        started_by = cause.button if isinstance(cause, Press) and not opening else ""
        self.single_tap = started_by, self.time + DOUBLE_TAP
        self.director.began(scene, held, started_by)
        for edge in edges:
            self._pass_on(edge)
        self._dispatch(Start())
        if opening and self.play is play:
            self._dispatch(Press(opening))

    def _pass_on(self, edge: Edge) -> None:
        if edge.name == "black":  # it has no event until it is let go, but its hold is shown
            self.play.redraw = self.time
        # An edge can still be queued when `go` changes the scene.
        self.director.saw(Edge(max(0, edge.at - self.play.began), edge.name, edge.closed, edge.ignored))

    def _end(self, how: str, over: Over | None = None) -> None:
        if not self._has_ended:
            self._has_ended = True
            self.director.ended(self.play.scene, self.time - self.play.began, how, over)


class _NoMenu(Scene):
    """Stands in for a menu that fails, and tries it again only at a press."""

    def __init__(self, director: Director) -> None:
        self._director = director

    def handle(self, event: Event, now: Now) -> Scene | None:
        return self._director.home() if isinstance(event, Press) else None

    def view(self, now: Now) -> Frame:
        return Frame(["The menu failed", "The log says why"], hint="Any button: try again")


def earliest(*times: int | None) -> int | None:
    first = None
    for at in times:  # a loop, as `min` over a generator takes thrice as long between a press and its lamp
        if at is not None and (first is None or at < first):
            first = at
    return first
