"""Clearing the scores, bringing them back, and shutting down."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from arcade.screens.screen import ScreenContext
from arcade.screens.service.menu import Confirm, Item, Outcome, guarded, title
from arcade.services.button_code import ButtonLock
from arcade.services.scores import Scores
from arcade.text.language import phrase, say


def items(
    context: ScreenContext, scores: Scores, switch_off: Callable[[], None] | None, code: ButtonLock
) -> list[Item]:
    def asking(heading: str, question: str, act: Callable[[], Outcome]) -> Item:
        item = Item([title(heading)], phrase("go"), lambda parent: Confirm(context, parent, question, act))
        return guarded(context, code, item)

    def restore() -> Outcome:
        return partial(_brought_back, scores.bring_back())

    found = [asking(say("Clear scores"), say("Clear all?"), lambda: partial(_cleared, scores.clear()))]
    if scores.can_bring_back:
        found.append(asking(say("Restore scores"), say("Bring back?"), restore))
    if switch_off:
        found.append(asking(say("Shut down"), say("Shut down?"), partial(_shut_down, switch_off)))
    return found


def _cleared(count: Future[int]) -> list[str]:
    if not count.done():
        return [say("Clearing...")]
    if count.exception():
        return [say("Not cleared: no backup can be made")]
    return [say("Scores cleared"), say("A backup is kept")] if count.result() else [say("No scores to clear")]


def _brought_back(count: Future[int]) -> list[str]:
    if not count.done():
        return [say("Restoring...")]
    if count.exception():
        return [say("Not restored: the card refuses")]
    return [say("Scores restored: {n}", n=count.result())]


def _shut_down(switch_off: Callable[[], None]) -> Outcome:
    switch_off()
    return lambda: [say("Shutting down"), say("Unplug when the Pi's green light stops")]
