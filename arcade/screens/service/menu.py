"""Service mode's list, and the question that comes before anything is destroyed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade.api.frame import Frame, Row
from arcade.api.scene import Now, Scene
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.text.language import phrase, say

Outcome = Callable[[], list[str]]  # what to say of something that was asked for, as far as that is known


def title(text: str) -> Row:
    return Row(text, role="title")


class Item(NamedTuple):
    text: Sequence[str]
    verb: str = ""  # what green does, as a `phrase`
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
    """No comes first, so that tapping green twice destroys nothing."""

    def __init__(
        self, context: ScreenContext, parent: Scene, question: str, act: Callable[[], Outcome]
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
        self.outcome = self.act()
        return None

    def view(self, now: Now) -> Frame:
        if self.outcome:
            return self.page([Row(sentence, role="text") for sentence in self.outcome()])
        return self.page(
            [title(self.question), Row(self.items()[self.index], "yellow", role="title")], phrase("ok")
        )
