"""A stall's skee-ball, with one ball for each player."""

from arcade import SECOND

MOVERS = """
[servos]
gate = { pin = 14, hold_ms = 3000 }
[coils]
tickets = { pin = 4, pulse_ms = 2000, rest_ms = 5000, continuous = true }
"""
THROWS = """
[games.throws]
points = { target1 = 299, target2 = 300, target3 = 450, target4 = 900 }
balls = 1
prizes = [
  { at = 450, says = "A sweet!", fire = "tickets" },
  { at = 900, says = "A bear!", fire = "gate" },
  { at = 300, says = "A sticker!" },
]
"""
STALL = MOVERS + THROWS
NOTHING, STICKER, SWEET, BEAR = "target1", "target2", "target3", "target4"


def throw(bench, *switches):
    """Each is the next player's."""
    for player, switch in enumerate(switches):
        bench.wait(4 * SECOND if player else 0)
        bench.tap(switch)
    return bench


def given(bench):
    return {says: count for _, says, count in bench.machine.services.prize_giver.counts() if count}
