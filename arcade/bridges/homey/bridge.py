"""The cabinet's flow cards in Homey: its actions, its condition and its triggers."""

from collections.abc import Callable

from arcade.bridges.homey.mode import HomeyMode, read_pattern
from arcade.bridges.homey.server import Call, HomeyServer
from arcade.config.bridges import Homey
from arcade.names import SECOND
from arcade.runtime.door import Controls, Door
from arcade.screens.menu import Menu
from arcade.screens.resume import Resume
from arcade.services.news import Ended, News


class HomeyBridge:
    """It runs from when it is made. All of this class is on the game's thread."""

    def __init__(self, config: Homey, door: Door, id_: str) -> None:
        self._idle = None if config.stay else config.idle_s * SECOND
        self._door = door
        calls = {
            "act/showPattern": self._call(self._show_pattern),
            "act/startGame": self._call(self._start_game),
            "con/playing": self._call(lambda controls, body: controls.game is not None),
        }
        self._server = HomeyServer(config, id_, calls)
        self._fire = self._server.triggers.fire
        self._stop_listening = door.listen(self._hear)
        self._stop_staying: Callable[[], None] = lambda: None
        if config.stay:
            door.later(self._stay)
        self._server.start()

    def stop(self) -> None:
        self._stop_listening()
        self._stop_staying()
        self._server.stop()

    def _stay(self, controls: Controls) -> None:
        controls.flow.in_place_of_menu = lambda: self._new_mode(controls)
        stop_watching = self._door.watch(lambda frame, scene: self._leave_a_resting_menu(controls))

        def stop(controls: Controls) -> None:
            stop_watching()
            controls.flow.in_place_of_menu = None
            if isinstance(mode := controls.scene, HomeyMode):
                mode.leave()
                controls.go(controls.flow.home())

        self._stop_staying = lambda: self._door.later(stop)
        if isinstance(controls.scene, Menu):  # the offer of an interrupted game comes first
            controls.go(self._new_mode(controls))

    def _new_mode(self, controls: Controls) -> HomeyMode:
        return HomeyMode(controls, self._idle, self._fire)

    def _leave_a_resting_menu(self, controls: Controls) -> None:
        """Whoever held black for the menu has gone, or nobody wants the interrupted game."""
        if isinstance(controls.scene, Menu | Resume) and controls.phase != "awake":
            controls.go(self._new_mode(controls))

    def _call(self, job: Callable[[Controls, str], bool]) -> Call:
        return lambda body: self._door.ask(lambda controls: job(controls, body))

    def _show_pattern(self, controls: Controls, text: str) -> bool:
        pattern = read_pattern(text)
        mode = controls.scene
        if not isinstance(mode, HomeyMode):
            controls.require_idle()
            mode = self._new_mode(controls)
            controls.go(mode)
        mode.show(pattern)
        return True

    def _start_game(self, controls: Controls, name: str) -> bool:
        controls.find_game(name)
        if isinstance(mode := controls.scene, HomeyMode):  # the hub may end its own mode
            mode.leave()
            controls.go(controls.flow.menu())
        controls.start_game(name)
        return True

    def _hear(self, news: News) -> None:
        if isinstance(news, Ended) and news.scores:
            score = news.score or 0
            self._fire("gameOver", score)
            if news.record:
                self._fire("highScore", score)
