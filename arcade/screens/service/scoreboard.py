"""Turning the scoreboard on and off, its address, and the code with which the owner signs in to it."""

from arcade.api.frame import Frame, Row
from arcade.api.scene import Now, Scene
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.screens.service.menu import Item, guarded, title
from arcade.services.button_code import ButtonLock
from arcade.services.preferences import Scoreboard
from arcade.text.language import phrase, say


def items(context: ScreenContext, scoreboard: Scoreboard, code: ButtonLock) -> list[Item]:
    is_on, address = scoreboard.is_on, scoreboard.address()
    state = (
        address.removeprefix("http://").rstrip("/") or say("Not listening yet") if is_on else say("It is off")
    )
    rows = [title(say("Scoreboard")), Row(state, "yellow", role="text")]
    found = [
        Item(rows, phrase("off") if is_on else phrase("on"), lambda parent: scoreboard.switch(not is_on))
    ]
    heading = title(say("Owner's code"))
    if is_on and address and scoreboard.gives_codes():
        found.append(
            Item([heading], phrase("go"), lambda parent: ShowCode(context, parent, scoreboard.new_code()))
        )
    elif is_on and address:
        found.append(Item([heading, Row(say("Use your own code"), role="text")]))
    return [guarded(context, code, item) if item.verb else item for item in found]


class ShowCode(ListScreen):
    def __init__(self, context: ScreenContext, parent: Scene, code: str) -> None:
        super().__init__(context, parent)
        self.code = code

    def view(self, now: Now) -> Frame:
        return self.page(
            [Row(self.code, "yellow", role="number"), Row(say("Type it in at /owner"), role="text")]
        )
