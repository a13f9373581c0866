"""Whatever happens in whatever order, the cabinet agrees with a ledger that is kept beside it.

For a long run with fresh seeds, say how many evenings: LEDGER_EVENINGS=100 pytest -s tests/ledger
"""

import os
import sys
from contextlib import ExitStack

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from arcade.web.middleware import Throttle
from tests.ledger.cabinet import TROUBLES
from tests.ledger.evening import REACHED
from tests.ledger.steps import Play, Steps

LONG_RUN = int(os.environ.get("LEDGER_EVENINGS", "0"))
KINDS = {
    *("join", "rename", "new phone", "sit", "stand", "claim", "give back", "pause", "refused by the rules"),
    *("night", "lesson", "latecomer", "away", "play again", "end a night", "match", "group of a lesson"),
    *("free game", "free game in a night", "free game left", "match left"),
    *("set aside", "free game carried on", "match carried on"),
    *("erase", "erase pupils", "backup", "restore", "restore of lost scores"),
    *("cut", "cut in a game", "cut in a change", "cut after an answer"),
    *("start on a failing disk", "game on a store that was never read", "mend"),
    *(f"refused on a {trouble} disk" for trouble in TROUBLES),
}
TOUR = [
    ("open_the_doors", ["Ann", "Bo", "Cy"], None),
    ("start_a_free_game", "pinball", Play(1, "cut")),
    ("sit", 1, "red"),
    ("start_a_free_game", "pinball", Play()),
    ("carry_on", 0, Play()),
    ("claim", 2, 0),
    ("claim", 1, 0),
    ("give_back", None, 0),
    ("rename", 2, "Eli"),
    ("sit", 2, "green"),
    ("start_a_free_game", "lightgame", Play(1, "leave")),
    ("stand", 2),
    ("begin_a_night", ("points", ["pinball", "lightgame"]), ["Ann", "Bo", "Dee"], 1, 4),
    ("start_the_match", Play(1, "leave")),
    ("start_the_match", Play(1, "cut")),
    ("start_a_free_game", "pinball", Play()),
    ("start_locked_out_and_play", (3, 1, 1, 1)),
    ("erase", 0),
    ("mend_the_disk",),
    ("carry_on", 0, Play()),
    ("pull_the_plug_in_the_next_change", 0),
    ("add_a_latecomer", "Eli"),
    ("start_the_match", Play()),
    ("play_again", 0),
    ("mark_away_or_back", 0),
    ("back_up",),
    ("end_the_night",),
    ("pull_the_plug_in_the_next_change", 1),
    ("release_a_name", 2),
    ("erase", 3),
    ("join", 0, "Ann"),
    ("restore", 0),
    ("restore", 0),
    ("spoil_the_disk", "full"),
    ("sit", 0, "blue"),
    ("start_a_free_game", "pinball", Play()),
    ("pull_the_plug", True),
    ("mend_the_disk",),
    ("begin_a_lesson", ["Ann", "Cy"], 2, "7a"),
    ("spoil_the_disk", "read-only"),
    ("start_the_match", Play()),
    ("erase_all_pupils",),
    ("mend_the_disk",),
    ("pull_the_plug", False),
    ("erase_all_pupils",),
    ("sit", 0, "blue"),
    ("go_for_a_drink",),
    ("go_for_a_drink",),
]


@pytest.fixture(autouse=True)
def reached(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # a full disk would leave half a file
    monkeypatch.setattr(Throttle, "allows", lambda self, caller: True)  # an evening passes in seconds
    REACHED.clear()
    return REACHED


def test_in_any_order(reached):
    """The short run takes no time to shrink a failure, and the long one does."""
    seeded = settings(max_examples=8, stateful_step_count=40, phases=[Phase.generate])
    fresh = settings(max_examples=LONG_RUN or 1, stateful_step_count=60, derandomize=False, print_blob=True)
    run_state_machine_as_test(Steps, settings=fresh if LONG_RUN else seeded)
    print(dict(reached.most_common()), "and never", KINDS - reached.keys())


def test_an_evening_that_has_every_kind_of_step(reached):
    """A few random evenings may miss some."""
    with ExitStack() as stack:
        evening = Steps()
        stack.callback(evening.teardown)
        for step, *args in TOUR:
            getattr(evening, step)(*args)
            evening.the_cabinet_agrees_with_the_ledger()
    assert reached.keys() >= KINDS


def test_a_menu_that_was_made_before_the_store_could_be_read_learns_of_the_night():
    with ExitStack() as stack:
        evening = Steps()
        stack.callback(evening.teardown)
        evening.open_the_doors(["Ann", "Bo", "Cy"], ("best", ["pinball"]))
        evening.the_cabinet_agrees_with_the_ledger()
        evening.cut_the_power(trouble="locked")
        evening.mend_the_disk()
        evening.start_the_match(Play())
        evening.the_cabinet_agrees_with_the_ledger()
