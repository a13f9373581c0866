"""Configs and a game that the tests of the pixels share."""

from arcade import Frame, Game

BRIGHT = "brightness = 100\nmax_ma = 100_000"
DARK = "#000000"


def strip(count, keys=BRIGHT, more=""):
    return f"digits = false\n{more}\n[pixels]\ncount = {count}\n{keys}\n"


def showing(**outputs):
    class Still(Game):
        name, title, needs = "still", "Still", ()

        def view(self, now):
            return Frame(**outputs)

    return Still


INSERTS = [f"insert{n}" for n in range(1, 45)]
TABLE = f"""
format = 1
title = "Inserts"
[groups.bank]
switches = ["target1", "target2", "target3", "target4"]
lamps = {INSERTS[:4]}
points = [100]
award = {{ points = 123_000, start = "party" }}
[modes.party]
seconds = 20
show = {{ lamps = {INSERTS}, pattern = "fill", step_ms = 50 }}
"""


def table_of_44(folder):
    """The config of a pinball table whose lamps are the first 44 of 60 pixels."""
    (table := folder / "inserts.toml").write_text(TABLE)
    colours = ["orange", "hotpink", "cyan", "lime"] * 11
    lamps = [f"{name} = {{ pixel = {n}, colour = '{colours[n]}' }}" for n, name in enumerate(INSERTS)]
    return "\n".join(
        [
            "defaults = false\noled = true\npixels = { count = 60, max_ma = 1500 }",
            "digits = { data = 17, clock = 27, latch = 22, count = 6 }",
            "inputs = { launch = 13, drain = 16, target1 = 23, target2 = 24, target3 = 25, target4 = 26 }",
            f"[games.pinball]\ntable = '{table}'\n[lamps]",
            *lamps,
        ]
    )
