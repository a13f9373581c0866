"""Closing the day, and carrying the last one on."""

from collections.abc import Callable
from functools import partial

from arcade.api.scene import Scene
from arcade.screens.screen import ScreenContext
from arcade.screens.service.menu import Confirm, Item, Outcome, guarded, title
from arcade.services.button_code import ButtonLock
from arcade.services.scores import Scores
from arcade.text.language import phrase, say


def items(
    context: ScreenContext, scores: Scores, winners: Callable[[], Scene], code: ButtonLock
) -> list[Item]:
    def close() -> Scene:
        scores.close_the_day()
        return winners()

    def carry_on() -> Outcome:
        scores.carry_on_the_day()
        return lambda: [say("Its scores are today's again")]

    found = []
    if scores.has_winners:
        asking = partial(Confirm, context, question=say("Show the winners?"), act=close)
        found.append(Item([title(say("Close the day"))], phrase("go"), asking))
    if scores.calendar.can_carry_on:
        asking = partial(Confirm, context, question=say("Carry on?"), act=carry_on)
        found.append(Item([title(say("Carry on the last day"))], phrase("go"), asking))
    return [guarded(context, code, item) for item in found]
