"""Passes what the engine does on to the services, and asks the flow for the next screen."""

from collections.abc import Collection

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.api.scene import Over, Scene
from arcade.engine.edge_queue import Edge
from arcade.engine.engine import Director
from arcade.runtime.flow import Flow
from arcade.runtime.services import Services
from arcade.screens.screen import Screen, with_warning
from arcade.services.news import Failed
from arcade.storage.rows import Score

NOT_SAVED = "Game is not saved!"


class LiveDirector(Director):
    def __init__(self, services: Services, flow: Flow) -> None:
        self._scene = Scene()  # the one that has the cabinet
        self._services = services
        self._flow = flow
        self._rows: list[Score] = []  # the scores of the last game to end

    def home(self) -> Scene:
        return self._flow.home()

    def after(self, scene: Scene, over: Over, time: int) -> Scene:
        assert isinstance(scene, Game)
        return self._flow.game_over(scene, over, time, self._rows)

    def began(self, scene: Scene, held: Collection[str]) -> None:
        self._scene = scene
        if isinstance(scene, Screen):
            scene.held = held
        elif isinstance(scene, Game):
            self._services.recordings.begin(self._services.plays.began(), held)

    def saw(self, edge: Edge) -> None:
        if edge.closed:
            self._services.usage.closed.add(edge.name)
        if isinstance(self._scene, Screen):
            self._scene.sense(edge)
        self._services.recordings.edge(edge)

    def lit(self, asked: int, time: int) -> None:
        self._services.recordings.lit(asked, time)

    def failed(self, error: BaseException) -> None:
        self._services.news.tell(Failed(error))

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        if self._services.plays.playing:
            game = self._services.plays.playing.setup.game
            self._services.recordings.end(game, time, how, over)
            self._rows = self._services.plays.ended(how, over)
            if over:
                self._services.usage.count(game)

    def warn(self, frame: Frame) -> Frame:
        """A game's frame, with a word for the players if it counts on a checkpoint that is not being kept."""
        playing = self._services.plays.playing
        is_at_risk = playing and playing.is_saved and not self._services.health.store_works
        return with_warning(frame, NOT_SAVED) if is_at_risk and (frame.text or frame.hint) else frame
