"""Feeds one scene at a time with events and deadlines, in the order of their stamps."""

import logging
from collections.abc import Collection

from arcade.api.frame import Frame
from arcade.api.scene import Event, Hold, Over, Phase, Press, Scene, Start, Timeout
from arcade.engine.inputs import Edge, Inputs
from arcade.engine.play import Play

log = logging.getLogger(__name__)


class Director:
    """Chooses the next scene, and hears of all that a recording needs. Times count from the scene's start."""

    def home(self) -> Scene:
        return Scene()

    def after(self, scene: Scene, over: Over, time: int) -> Scene:
        """The game-over screen."""
        return self.home()

    def began(self, scene: Scene, held: Collection[str]) -> None: ...
    def saw(self, edge: Edge) -> None: ...
    def lit(self, asked: int, time: int) -> None: ...
    def failed(self, error: BaseException) -> None: ...

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        """`how` is "over", "left", "failed" or "stopped"."""


class Engine:
    def __init__(self, inputs: Inputs, director: Director, scene: Scene, at: int) -> None:
        self.inputs = inputs
        self.director = director
        self.time = at  # of the last event; nothing can be put before it
        inputs.on_edge = self._pass_on
        self._begin(scene)

    def feed(self, edge: Edge) -> None:
        self.inputs.feed(edge, self.time)

    def next_event(self) -> int | None:
        return earliest(self.play.deadline, self.inputs.next_time())

    def next_time(self) -> int | None:
        """When there is next something to do: an event, or a change in the view."""
        return earliest(self.next_event(), self.play.redraw)

    def advance(self, to: int) -> None:
        while (at := self.next_event()) is not None and at <= to:
            self.time = max(self.time, at)
            event = Timeout() if at == self.play.deadline else self.inputs.step(at)
            if event:
                self._dispatch(event)

    def view(self, at: int) -> Frame:
        try:
            return self.play.view(max(at, self.time))
        except (Exception, SystemExit) as error:
            self._fail(error)
            return self.play.view(max(at, self.time))

    def shown(self, at: int) -> None:
        """The last view reached the pins at `at`, which starts the clock of a phase that waits for it."""
        play = self.play
        if play.since is None:
            play.since = at
            self.director.lit(play.entered - play.began, at - play.began)

    def go(self, scene: Scene, at: int) -> None:
        """Changes the scene from outside."""
        self.time = max(self.time, at)
        self._end("stopped")
        self._begin(scene)

    def _dispatch(self, event: Event) -> None:
        play = self.play
        try:
            answer = play.handle(event, self.time)
        except (Exception, SystemExit) as error:
            return self._fail(error)
        if isinstance(answer, Over):
            self._end("over", answer)
            if answer.leave or isinstance(event, Hold):
                self._begin(self.director.home())
            else:  # a hold of black that is under way goes on, and still leads to the menu
                self._begin(
                    self.director.after(play.scene, answer, self.time - play.began), use_up_presses=False
                )
        elif isinstance(answer, Scene):
            self._end("left")
            self._begin(answer, event)
        elif isinstance(event, Hold) and not isinstance(answer, Phase):
            self._end("left")
            self._begin(self.director.home())
        return None

    def _begin(self, scene: Scene, cause: Event | None = None, use_up_presses: bool = True) -> None:
        self.play = play = Play(scene, self.time)
        self.inputs.hold = scene._hold or self.inputs.debounce.hold
        opening = scene.launcher if scene.launcher and cause == Press(scene.launcher) else None
        held, edges = self.inputs.restart(self.time, opening) if use_up_presses else ([], [])
        self.director.began(scene, held)
        for edge in edges:
            self._pass_on(edge)
        self._dispatch(Start())
        if opening and self.play is play:
            self._dispatch(Press(opening))

    def _pass_on(self, edge: Edge) -> None:
        # An edge can still be queued when `go` changes the scene.
        self.director.saw(edge._replace(at=max(0, edge.at - self.play.began)))

    def _end(self, how: str, over: Over | None = None) -> None:
        self.director.ended(self.play.scene, self.time - self.play.began, how, over)

    def _fail(self, error: BaseException) -> None:
        log.exception("%s failed, and the menu is back", type(self.play.scene).__name__)
        self.director.failed(error)
        self._end("failed")
        self._begin(self.director.home())


def earliest(*times: int | None) -> int | None:
    return min((at for at in times if at is not None), default=None)
