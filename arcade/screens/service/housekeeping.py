"""Clearing the scores, bringing them back, and shutting down."""

from collections.abc import Callable
from functools import partial

from arcade.screens.screen import Basics
from arcade.screens.service.menu import Confirm, Item, Outcome
from arcade.services.power import Power
from arcade.services.scores import Scores
from arcade.storage.store import Chore


def items(basics: Basics, scores: Scores, power: Power) -> list[Item]:
    def asking(title: str, question: str, act: Callable[[], Outcome]) -> Item:
        return Item([title], "go", lambda parent: Confirm(basics, parent, question, act))

    found = [asking("Clear scores", "Clear all?", lambda: partial(_cleared, scores.clear()))]
    if scores.can_bring_back:
        found.append(
            asking("Restore scores", "Bring back?", lambda: partial(_brought_back, scores.bring_back()))
        )
    if power.switch_off:
        found.append(asking("Shut down", "Shut down?", partial(_shut_down, power.switch_off)))
    return found


def _cleared(chore: Chore) -> list[str]:
    if chore.error:
        return ["Not cleared:", "no backup can be made"]
    if chore.count is None:
        return ["Clearing..."]
    return ["Scores cleared", "A backup is kept"] if chore.count else ["No scores to clear"]


def _brought_back(chore: Chore) -> list[str]:
    if chore.error:
        return ["Not restored:", "the card refuses"]
    return ["Restoring..."] if chore.count is None else [f"Scores restored: {chore.count}"]


def _shut_down(switch_off: Callable[[], None]) -> Outcome:
    switch_off()
    return lambda: ["Shutting down", "Unplug when the", "Pi's green light stops"]
