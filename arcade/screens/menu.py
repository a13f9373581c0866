"""The menu, and the offer of an interrupted game that can come before it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.scene import Hold, Press, Scene
from arcade.names import COLOURS, MS
from arcade.screens.high_scores import HighScores
from arcade.screens.options import Options
from arcade.screens.resting import Resting
from arcade.screens.screen import STEP
from arcade.screens.service import Service
from arcade.sounds import tunes

if TYPE_CHECKING:
    from arcade.screens.lobby import Lobby


class Entry(NamedTuple):
    title: str
    open: Callable[[], Scene]
    game: type[Game] | None = None


class Menu(Resting):
    """With one playable game, its waiting screen stands in for its entry."""

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby)
        self._hold = lobby.config.menu.start_hold_ms * MS
        self.entries = [Entry(game.title, partial(lobby.new_game, game), game) for game in lobby.games]
        if "screen" in lobby.fitted or not self.entries:
            self.entries.append(Entry("High scores", partial(HighScores, lobby)))
            if lobby.config.menu.service:
                self.entries.append(Entry("Service", partial(Service, lobby)))
        if len(lobby.games) == 1:
            lobby.selected = 0

    @property
    def entry(self) -> Entry:
        return self.entries[self.lobby.selected]

    @property
    def has_options(self) -> bool:
        game = self.entry.game
        return bool(game and self.lobby.fitted >= {"screen", "yellow"} and self.lobby.rules.options(game))

    def act(self, event: Press | Hold) -> Scene | None:
        lobby, game = self.lobby, self.entry.game
        match event:
            case Hold():
                return self.entry.open()
            case _ if self.face() == Frame():  # a dark board shows nothing of what a tap would do
                return None
            case Press("green" | "black"):
                return self.entry.open()
            case Press("blue" | "red" as button):
                lobby.selected = (lobby.selected + STEP[button]) % len(self.entries)
                lobby.play(tunes.MOVE)
            case Press("yellow") if game and self.has_options:
                lobby.play(tunes.CHOOSE)
                return Options(lobby, game)
        return None

    def face(self) -> Frame:
        index, game = self.lobby.selected, self.entry.game
        if game and len(self.lobby.games) == 1:
            waiting = game.waiting or Frame([game.title], hint="Green: start")
            return waiting if waiting == Frame() else self.warn(waiting)
        start = "Green play, Yellow setup" if self.has_options else "Green: start"
        title = Row(self.entry.title, COLOURS[index % 4] if game else "white")
        return self.warn(
            Frame([title], hint=f"Blue next, Red previous\n{start}", digits=spell(str(index + 1)))
        )


class Resume(Resting):
    """A launch or a hold leaves the offer standing for the next start-up."""

    def __init__(self, lobby: "Lobby", game: type[Game], checkpoint: dict[str, Any]) -> None:
        super().__init__(lobby)
        self.game = game
        self.checkpoint = checkpoint

    def act(self, event: Press | Hold) -> Scene | None:
        match event:
            case Hold() if len(self.lobby.games) > 1:  # on a board alone, a hold is how its game starts
                return self.lobby.home()
            case Press("green" | "black" | "blue") | Hold():
                return self.lobby.new_game(self.game, self.checkpoint)
            case Press("yellow" | "red"):
                self.lobby.store.remember("checkpoint", {})
                return self.lobby.home()
        return None

    def face(self) -> Frame:
        text = [Row("Carry on?", "yellow"), self.game.title]
        return Frame(text, hint="Green or Black: yes\nRed: no, forget it", digits=spell("----"))
