"""Service mode's entry for the servos and the coils, which the test of the outputs leaves alone."""

from arcade.api.frame import Frame, Row
from arcade.api.scene import Now, Scene
from arcade.config.keys import Config
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.screens.service.menu import Item, guarded
from arcade.services.button_code import ButtonLock
from arcade.services.firing import Firing
from arcade.text.language import phrase, say


def items(context: ScreenContext, config: Config, firing: Firing, code: ButtonLock) -> list[Item]:
    item = Item([say("Test movers")], phrase("go"), lambda parent: MoverTest(context, parent, config, firing))
    return [guarded(context, code, item)] if firing.movers else []


class MoverTest(ListScreen):
    """Coming to one does nothing. Each press of `choose` fires it once."""

    def __init__(self, context: ScreenContext, parent: Scene, config: Config, firing: Firing) -> None:
        super().__init__(context, parent)
        self.parts = {name: part.name for part in config.parts.values() for name in part.entries}
        self.firing = firing

    def items(self) -> list[str]:
        return [*self.parts]

    def choose(self) -> None:
        self.firing.fire(self.items()[self.index])

    def view(self, now: Now) -> Frame:
        name = self.items()[self.index]
        warning = (
            say("Not working") if self.parts[name] in self.context.health.faults else say("Hands clear!")
        )
        # Translators: what choosing does in the test of a servo or a coil: it works it once.
        return self.page([Row(name, role="text"), Row(warning, "yellow", role="text")], phrase("fire"))
