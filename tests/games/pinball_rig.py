"""A small cabinet for a table of one's own."""

CABINET = """
defaults = false
oled = true
digits = true
inputs = { launch = 5, drain = 6, tilt = 7, green = 8, a = 12, b = 13, c = 16, d = 17 }
lamps = { a = 18, b = 19, c = 20, fast = 21, extra_ball = 22 }
"""
NO_TIME_POINTS = {"ms_per_point": 1_000_000}


def gains(table, *switches):
    """What each strike adds to the first player's score."""
    added = []
    for switch in switches:
        before = table.machine.frame.scores[0]
        table.tap(switch)
        added.append(table.machine.frame.scores[0] - before)
    return added
