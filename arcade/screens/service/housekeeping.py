"""Clearing the scores, and shutting down."""

from arcade.screens.screen import Basics
from arcade.screens.service.menu import Confirm, Item
from arcade.services.power import Power
from arcade.services.scores import Scores


def items(basics: Basics, scores: Scores, power: Power) -> list[Item]:
    def clear() -> list[str]:
        if not basics.health.store_works:
            return ["Not cleared:", "no backup can be made"]
        scores.clear()
        return ["Scores cleared", "A backup is kept"]

    def shut_down() -> list[str]:
        if power.switch_off:
            power.switch_off()
        return ["Shutting down", "Unplug when the", "Pi's green light stops"]

    found = [Item(["Clear scores"], "go", lambda parent: Confirm(basics, parent, "Clear all?", clear))]
    if power.switch_off:
        found.append(
            Item(["Shut down"], "go", lambda parent: Confirm(basics, parent, "Shut down?", shut_down))
        )
    return found
