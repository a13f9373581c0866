"""The menu."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.scene import Hold, Press, Scene
from arcade.names import COLOURS, MS
from arcade.screens.resting import Resting
from arcade.screens.screen import STEP, ScreenContext
from arcade.services.plays import Plays
from arcade.services.scores import Scores
from arcade.sounds import tunes
from arcade.text.language import phrase, say


class Entry(NamedTuple):
    title: str  # a `phrase`
    open: Callable[[], Scene]
    game: type[Game] | None = None
    set_up: Callable[[], Scene] | None = None  # opens its options
    is_saved: bool = False  # whether `open` offers a saved game


@dataclass
class Cursor:
    """The entry that is selected. It outlives each visit to the menu."""

    index: int = 0


class Menu(Resting):
    """With one playable game, its waiting screen stands in for its entry."""

    is_idle = True

    def __init__(
        self, context: ScreenContext, plays: Plays, scores: Scores, entries: list[Entry], cursor: Cursor
    ) -> None:
        super().__init__(context, plays, scores)
        self._hold = context.menu.start_hold_ms * MS
        self.entries = entries
        self.cursor = cursor
        if len(plays.games) == 1:
            cursor.index = 0

    @property
    def entry(self) -> Entry:
        return self.entries[self.cursor.index]

    def act(self, event: Press | Hold) -> Scene | None:
        match event:
            case Hold():
                return self.entry.open()
            case _ if self.face() == Frame():  # a dark board shows nothing of what a tap would do
                return None
            case Press("green" | "black"):
                return self.entry.open()
            case Press("blue" | "red" as button):
                self.cursor.index = (self.cursor.index + STEP[button]) % len(self.entries)
                self.context.sound.play(tunes.MOVE)
            case Press("yellow") if self.entry.set_up:
                self.context.sound.play(tunes.CHOOSE)
                return self.entry.set_up()
        return None

    def face(self) -> Frame:
        index, game = self.cursor.index, self.entry.game
        if game and len(self.plays.games) == 1:
            return self.waiting_screen(game)
        colour = COLOURS[index % len(COLOURS)]
        text = [Row(say(self.entry.title), colour if game else "white", role="title")]
        if self.entry.is_saved:
            text.append(Row(say("A game is saved"), role="text"))
        start = say("Green play, Yellow setup") if self.entry.set_up else say("Green: start")
        hint = f"{say('Blue next, Red previous')}\n{start}"
        return self.warn(Frame(text, hint=hint, digits=spell(str(index + 1)), lamps=self.context.cue(colour)))

    def waiting_screen(self, game: type[Game]) -> Frame:
        title, lamps = Row(game.title, role="title"), self.context.cue("green")
        own = game.waiting_frame_for(self.plays.options.values(game))
        waiting = own or Frame([title], hint=phrase("Green: start"), lamps=lamps)
        return waiting if waiting == Frame() else self.warn(_translated(waiting))


def _translated(frame: Frame) -> Frame:
    """A game's waiting screen is made before the language is known."""
    text = [Row(say(row), row.colour, role=row.role) for row in frame.text]
    return frame.replace(text=text, hint=say(frame.hint))
