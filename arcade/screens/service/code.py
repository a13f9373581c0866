"""Asks for the owner's button code before an entry that guests must not use."""

from collections.abc import Callable
from functools import partial

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND
from arcade.screens.screen import Screen, ScreenContext
from arcade.screens.service.menu import Item
from arcade.services.button_code import ButtonLock
from arcade.sounds import tunes
from arcade.text.language import say


def guarded(context: ScreenContext, code: ButtonLock, item: Item) -> Item:
    """The same entry behind the code, if one is set."""
    if not code.buttons:
        return item
    return item._replace(act=lambda parent: AskCode(context, parent, code, partial(item.act, parent)))


class AskCode(Screen):
    def __init__(
        self, context: ScreenContext, parent: Scene, code: ButtonLock, then: Callable[[], Scene | None]
    ) -> None:
        super().__init__(context, parent)
        self.code = code
        self.then = then
        self.pressed: list[str] = []

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        asking, refused = Phase("asking", lasts=10 * SECOND), Phase("refused", lasts=2 * SECOND)
        match now.phase, event:
            case _, Start():
                return refused if self.code.is_paused else asking
            case "asking", Press(button) if button in COLOURS:
                self.context.sound.play(tunes.MOVE)
                self.pressed.append(button)
                if len(self.pressed) < len(self.code.buttons):
                    return asking
                return (self.then() or self.back()) if self.code.accepts(self.pressed) else refused
            case _, Timeout() | Press("black"):
                return self.back()
        return None

    def view(self, now: Now) -> Frame:
        if now.phase == "asking":
            stars = Row("*" * len(self.pressed), "yellow", role="text")
            return Frame([Row(say("Button code"), role="title"), stars], hint=say("Wait to go back"))
        why = (
            say("Too many wrong codes. Wait a minute.")
            if self.code.is_paused
            else say("That is not the code.")
        )
        return Frame([Row(why, "red", role="text")])
