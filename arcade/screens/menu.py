"""The menu, and the offer of an interrupted game that can come before it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from arcade.frame import Frame, Row, spell
from arcade.game import Game
from arcade.names import COLOURS, MS
from arcade.scene import Event, Hold, Now, Press, Scene
from arcade.screens.high_scores import HighScores
from arcade.screens.options import Options
from arcade.screens.screen import STEP, Screen
from arcade.sounds import tunes

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby


class Entry(NamedTuple):
    title: str
    open: Callable[[], Scene]
    game: type[Game] | None = None


class Menu(Screen):
    """With one playable game, its waiting screen stands in for its entry."""

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby)
        self.hold = lobby.config.menu.start_hold_ms * MS
        self.entries = [Entry(game.title, partial(lobby.new_game, game), game) for game in lobby.games]
        if "screen" in lobby.fitted or not self.entries:
            self.entries.append(Entry("High scores", partial(HighScores, lobby)))
        if len(lobby.games) == 1:
            lobby.selected = 0

    @property
    def entry(self) -> Entry:
        return self.entries[self.lobby.selected]

    @property
    def waiting(self) -> Frame | None:
        game = self.entry.game
        if game and len(self.lobby.games) == 1:
            return game.waiting or Frame([game.title], hint="Green: start")
        return None

    def handle(self, event: Event, now: Now) -> Scene | None:
        lobby, game = self.lobby, self.entry.game
        match event:
            case Hold():
                return self.entry.open()
            case _ if self.waiting == Frame():  # a dark board shows nothing of what a tap would do
                return None
            case Press("green" | "black"):
                return self.entry.open()
            case Press("blue" | "red" as button):
                lobby.selected = (lobby.selected + STEP[button]) % len(self.entries)
                lobby.play(tunes.MOVE)
            case Press("yellow") if game and lobby.rules.options(game) and "screen" in lobby.fitted:
                lobby.play(tunes.CHOOSE)
                return Options(lobby, game)
            case Press(button):
                return next((lobby.new_game(game) for game in lobby.games if game.launcher == button), None)
        return None

    def view(self, now: Now) -> Frame:
        if waiting := self.waiting:
            return Frame(**vars(waiting) | {"hint": self.warn(waiting.hint)})
        number, game = self.lobby.selected + 1, self.entry.game
        start = "Green play, Yellow setup" if game and self.lobby.rules.options(game) else "Green: start"
        title = Row(self.entry.title, COLOURS[self.lobby.selected % 4] if game else "white")
        return Frame(
            [title], hint=self.warn(f"Blue next, Red previous\n{start}"), digits=spell(str(number)[:4])
        )


class Resume(Screen):
    def __init__(self, lobby: "Lobby", game: type[Game], checkpoint: dict[str, Any]) -> None:
        super().__init__(lobby)
        self.game = game
        self.checkpoint = checkpoint

    def handle(self, event: Event, now: Now) -> Scene | None:
        match event:
            case Press("green" | "black" | "blue"):
                return self.lobby.new_game(self.game, self.checkpoint)
            case Press("yellow" | "red") | Hold():
                self.lobby.store.remember("checkpoint", None)
                return self.lobby.home()
            case Press(button):  # the offer stands for the next start-up
                return next((self.lobby.new_game(g) for g in self.lobby.games if g.launcher == button), None)
        return None

    def view(self, now: Now) -> Frame:
        return Frame(
            [Row("Carry on?", "yellow"), self.game.title],
            hint="Green or Black: yes\nRed: no, forget it",
            digits=spell("----"),
        )
