"""Service mode's list, and what guards an entry: a question, or the owner's button code."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import COLOURS, SECOND
from arcade.screens.screen import ListScreen, Screen, ScreenContext
from arcade.services.button_code import ButtonLock
from arcade.sounds import tunes
from arcade.text.language import phrase, say

Outcome = Callable[[], list[str]]  # what to say of something that was asked for, as far as that is known


def title(text: str) -> Row:
    return Row(text, role="title")


class Item(NamedTuple):
    text: Sequence[str]
    verb: str = ""  # what choosing it does, as a `phrase`
    act: Callable[[Scene], Scene | None] = lambda parent: None  # is given the list, to come back to


class ServiceMenu(ListScreen):
    def __init__(self, context: ScreenContext, *sections: Callable[[], list[Item]]) -> None:
        super().__init__(context)
        self.sections = sections

    def items(self) -> list[Item]:
        return [item for section in self.sections for item in section()]

    @property
    def item(self) -> Item:
        items = self.items()  # faults come and go
        return items[self.index % len(items)]

    def choose(self) -> Scene | None:
        return self.item.act(self)

    def view(self, now: Now) -> Frame:
        return self.page(self.item.text, self.item.verb)


class Confirm(ListScreen):
    """No comes first, so that choosing twice destroys nothing."""

    def __init__(
        self, context: ScreenContext, parent: Scene, question: str, act: Callable[[], Outcome | Scene]
    ) -> None:
        super().__init__(context, parent)
        self.question = question
        self.act = act
        self.outcome: Outcome | None = None

    def items(self) -> list[str]:
        return [] if self.outcome else [say("No"), say("Yes")]

    def choose(self) -> Scene | None:
        if self.outcome or self.index == 0:
            return self.back()
        if isinstance(result := self.act(), Scene):
            return result
        self.outcome = result
        return None

    def view(self, now: Now) -> Frame:
        if self.outcome:
            return self.page([Row(sentence, role="text") for sentence in self.outcome()])
        return self.page(
            [title(self.question), Row(self.items()[self.index], "yellow", role="title")], phrase("ok")
        )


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
        if self.code.is_paused:
            return Frame([Row(say("Too many wrong codes. Wait a minute."), "red", role="text")])
        return Frame([Row(say("That is not the code."), "red", role="text")])
