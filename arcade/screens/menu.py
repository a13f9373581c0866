"""The menu."""

from collections.abc import Callable
from typing import NamedTuple

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.scene import Hold, Press, Scene
from arcade.names import COLOURS, MS
from arcade.screens.resting import Resting
from arcade.screens.screen import ScreenContext
from arcade.services.plays import Plays
from arcade.services.scores import Scores
from arcade.sounds import tunes
from arcade.text.language import say


class Entry(NamedTuple):
    title: str  # a `phrase`
    open: Callable[[], Scene]
    game: type[Game] | None = None
    set_up: Callable[[], Scene] | None = None  # opens its options
    is_saved: bool = False  # whether `open` offers a saved game


class Cursor:
    """The entry that is selected. It outlives each visit to the menu."""

    index = 0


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
            case Press(button) if self.context.chooses(button):
                return self.entry.open()
            case Press(button) if step := self.context.step(button):
                self.cursor.index = (self.cursor.index + step) % len(self.entries)
                self.context.sound.play(tunes.MOVE)
            case Press(self.roles.back) if self.entry.set_up:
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
        elif not self.plays.games:
            text.append(Row(say("No game has its parts"), "red", role="text"))
        start = self.roles.hint("{choose} play, {back} setup") if self.entry.set_up else ""
        hint = f"{self.browsing()}\n{start or self.context.how_to_start(game)}".strip()
        return self.warn(Frame(text, hint=hint, digits=spell(str(index + 1)), lamps=self.context.cue(colour)))

    def browsing(self) -> str:
        hint = self.roles.hint
        return hint("{next} next, {previous} previous") or self.moving(say("next"))

    def waiting_screen(self, game: type[Game]) -> Frame:
        """A game's own is made before the language and the buttons are known."""
        own = game.waiting_frame_for(self.plays.options.values(game))
        if own == Frame() and "screen" not in self.context.fitted:
            return Frame()
        if own is None or own == Frame():
            own = Frame([Row(game.title, role="title")], lamps=self.context.cue(self.roles.choose))
            hint = self.context.how_to_start(game)
        else:
            hint = self.roles.hint(own.hint)
        text = [Row(say(row), row.colour, role=row.role) for row in own.text]
        return self.warn(own.replace(text=text, hint=hint))
