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
