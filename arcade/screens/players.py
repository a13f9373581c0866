"""For players who have no phone: taking a seat, and saying that somebody is missing, with the buttons."""

from arcade.api.frame import Frame, Row
from arcade.api.roles import COLOUR_NAMES
from arcade.api.scene import Now, Scene
from arcade.names import COLOURS
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.services.people import Person
from arcade.services.seating import Seating
from arcade.text.language import phrase, say


class PickSeat(ListScreen):
    def __init__(self, context: ScreenContext, seating: Seating, roster: list[Person]) -> None:
        super().__init__(context)
        self.seating = seating
        self.roster = roster

    def items(self) -> tuple[str, ...]:
        return COLOURS

    def choose(self) -> Scene:
        return PickName(self, COLOURS[self.index])

    def view(self, now: Now) -> Frame:
        colour = COLOURS[self.index]
        name = self.seating.names_of(self.seating.seats).get(colour) or say("Nobody")
        return self.page(_seat(colour, name), phrase("set")).replace(lamps=[colour])


class PickName(ListScreen):
    def __init__(self, seats: PickSeat, colour: str) -> None:
        super().__init__(seats.context, seats)
        self.seating = seats.seating
        self.choices = [*seats.roster, None]
        self.colour = colour

    def items(self) -> list[Person | None]:
        return self.choices

    def choose(self) -> Scene:
        self.seating.stand(self.seating.seats.get(self.colour, ""))
        if person := self.choices[self.index]:
            self.seating.sit(self.colour, person.id)
        return self.back()

    def view(self, now: Now) -> Frame:
        person = self.choices[self.index]
        name = person.name if person else say("Nobody")
        return self.page(_seat(self.colour, f"{name}?"), phrase("ok")).replace(lamps=[self.colour])


class Missing(ListScreen):
    """Whoever is set aside is called again once they, or the host, say that they are back."""

    def __init__(self, context: ScreenContext, seating: Seating, called: dict[str, str]) -> None:
        super().__init__(context)
        self.seating = seating
        self.called = called

    def items(self) -> list[str]:
        return list(self.called)

    def choose(self) -> Scene:
        self.seating.nights.set_away(self.called[self.items()[self.index]], True)
        return self.back()

    def view(self, now: Now) -> Frame:
        colour = self.items()[self.index]
        name = self.seating.names_of(self.called).get(colour, "?")
        return self.page(
            [Row(say("Who is missing?"), role="text"), Row(name, colour, role="title")], phrase("ok")
        )


def _seat(colour: str, name: str) -> list[Row]:
    return [Row(say(COLOUR_NAMES[colour]), colour, role="title"), Row(name, role="text")]
