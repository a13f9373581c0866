"""The units and the names that every layer shares."""

# All times are integer nanoseconds.
MS = 1_000_000
SECOND = 1000 * MS

COLOURS = ("red", "green", "blue", "yellow")  # players 1 to 4
BUTTONS = (*COLOURS, "black")
TARGETS = ("target1", "target2", "target3", "target4")
INPUTS = (*BUTTONS, "launch", "drain", *TARGETS, "tilt")


class UserError(Exception):
    """A mistake that the user can mend. The message names the place and the cure."""
