"""The cabinet's flow cards in Homey: its actions, its condition and its triggers."""

from collections.abc import Callable

from arcade.api.frame import Frame
from arcade.bridges.homey.mode import HomeyMode, read_pattern
from arcade.bridges.homey.server import Call, HomeyServer
from arcade.config.bridges import Homey
from arcade.names import SECOND
from arcade.runtime.door import Controls, Door
from arcade.runtime.machine import Machine
from arcade.screens.menu import Menu
from arcade.screens.resume import Resume
from arcade.services.news import Ended, News


class HomeyBridge:
    """It runs from when it is made. All of this class is on the game's thread."""

    def __init__(self, config: Homey, machine: Machine, door: Door, id_: str) -> None:
        self._idle = None if config.stay else config.idle_s * SECOND
        self._machine = machine
        self._door, self._id, self._remote = door, id_, Controls(machine)
        calls = {
            "act/showPattern": self._call(self._show_pattern),
            "act/startGame": self._call(self._start_game),
            "con/playing": self._call(lambda body: self._remote.game is not None),
        }
        self._server = HomeyServer(config, self._id, calls)
        self._fire = self._server.triggers.fire
        machine.services.news.listeners.append(self._hear)
        self._server.start()
        if config.stay:
            machine.flow.in_place_of_menu = self._new_mode
            machine.watchers.append(self._leave_a_resting_menu)
            if isinstance(machine.scene, Menu):  # the offer of an interrupted game comes first
                machine.go(self._new_mode())

    def stop(self) -> None:
        self._machine.services.news.listeners.remove(self._hear)
        self._server.stop()

    def _new_mode(self) -> HomeyMode:
        return HomeyMode(self._machine, self._idle, self._fire)

    def _leave_a_resting_menu(self, frame: Frame) -> None:
        """Whoever held black for the menu has gone, or nobody wants the interrupted game."""
        machine = self._machine
        if isinstance(machine.scene, Menu | Resume) and machine.engine.play.phase != "awake":
            machine.go(self._new_mode())

    def _call(self, job: Callable[[str], bool]) -> Call:
        return lambda body: self._door.ask(lambda controls: job(body))

    def _show_pattern(self, text: str) -> bool:
        pattern = read_pattern(text)
        mode = self._machine.scene
        if not isinstance(mode, HomeyMode):
            self._remote.require_idle()
            mode = self._new_mode()
            self._machine.go(mode)
        mode.show(pattern)
        return True

    def _start_game(self, name: str) -> bool:
        self._remote.find_game(name)
        if isinstance(mode := self._machine.scene, HomeyMode):  # the hub may end its own mode
            mode.leave()
            self._machine.go(self._machine.flow.menu())
        self._remote.start_game(name)
        return True

    def _hear(self, news: News) -> None:
        if isinstance(news, Ended) and news.scores:
            score = news.score or 0
            self._fire("gameOver", score)
            if news.record:
                self._fire("highScore", score)
