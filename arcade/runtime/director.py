"""Passes what the engine does on to the services, and asks the flow for the next screen."""

from collections.abc import Callable, Collection

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Over, Scene
from arcade.engine.edge_queue import Edge
from arcade.engine.engine import Director
from arcade.runtime.flow import Flow
from arcade.runtime.services import Services
from arcade.screens.game_over import GameOver
from arcade.screens.screen import Screen, with_first_hint
from arcade.services.news import Awarded, Failed, News
from arcade.storage.rows import Score
from arcade.text.language import phrase, say

NOT_SAVED = phrase("Game is not saved!")


class LiveDirector(Director):
    def __init__(self, services: Services, flow: Flow, read_by: Callable[[], int]) -> None:
        self._screens_read_by = read_by
        self._scene = Scene()  # the one that has the cabinet
        self._services = services
        self._flow = flow
        self._rows: list[Score] = []  # the scores of the last game to end
        self._failed: type[Game] | None = None  # until a screen has named it
        self._awarded: Awarded | None = None
        services.news.listeners.append(self._hear)

    def home(self) -> Scene:
        failed, self._failed = self._failed, None
        return self._flow.failure(failed) if failed else self._flow.home()

    def after(self, scene: Scene, over: Over, time: int) -> Scene:
        assert isinstance(scene, Game)
        return self._flow.game_over(scene, over, time, self._rows)

    def read_by(self, began: int, time: int) -> int:
        if (until := self._screens_read_by() - began) > time:
            self._services.recordings.stood(time, until)
        return until

    def began(self, scene: Scene, held: Collection[str], started_by: str) -> None:
        self._scene = scene
        if isinstance(scene, Screen):
            scene.held = held
        elif isinstance(scene, Game):
            self._services.recordings.begin(
                self._services.plays.began()._replace(started_by=started_by), held
            )

    def saw(self, edge: Edge) -> None:
        if edge.closed:
            self._services.usage.closed.add(edge.name)
            if not edge.ignored:  # such as a switch that is closed as its port comes back
                self._services.firing.somebody_pressed()
        if isinstance(self._scene, Screen):
            self._scene.sense(edge)
        self._services.recordings.edge(edge)

    def lit(self, asked: int, time: int) -> None:
        self._services.recordings.lit(asked, time)

    def handled(self, time: int) -> None:
        if (playing := self._services.plays.playing) and playing.has_new_trials:
            playing.has_new_trials = False
            self._services.recordings.saved(time)

    def failed(self, error: BaseException) -> None:
        plays = self._services.plays
        scene = self._scene.game if isinstance(self._scene, GameOver) else self._scene
        self._failed = plays.unstarted or (type(scene) if isinstance(scene, Game) else None)
        plays.unstarted = None
        self._services.news.tell(Failed(error))

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        if playing := self._services.plays.playing:
            game, options, *_ = playing.setup
            self._services.recordings.end(game, time, how, over)
            with self._services.together():  # or a power cut could keep both the scores and the checkpoint
                self._rows = self._services.plays.ended(how, over)
            if over:
                self._services.usage.count(game, options)
                if self._services.prizes.get(game.name) and game.name not in self._services.plays.drafts:
                    self._services.prize_giver.ended(playing, over)
            self._services.firing.forget()
        self._scene = Scene()

    def amend(self, frame: Frame) -> Frame:
        """A result with its prizes, or a game with a warning if its checkpoint is not being kept."""
        if (awarded := self._awarded) and getattr(self._scene, "game", None) is awarded.play:
            from arcade.screens.prizes import with_prizes

            return with_prizes(frame, awarded)
        playing = self._services.plays.playing
        is_at_risk = playing and playing.is_saved and not self._services.health.store_works
        return with_first_hint(frame, say(NOT_SAVED)) if is_at_risk and (frame.text or frame.hint) else frame

    def _hear(self, news: News) -> None:
        if isinstance(news, Awarded):
            self._awarded = news
