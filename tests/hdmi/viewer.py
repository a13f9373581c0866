"""Somebody in front of a TV. A machine has `look()`, which gives the picture, `type()` and `expect()`."""

import time

KEYS = {"red": "q", "green": "c", "blue": "m", "yellow": "p"}
LAMPS_ACROSS, LAMPS_DOWN = (0.332, 0.444, 0.556, 0.668), 0.813  # a point on each, over its letter
# An emulated screen is slow to draw and to photograph.
PATIENT_SIMON = """
menu = { attract_s = 3600, dark_s = 3600, initials_after_s = 3, initials_idle_s = 600 }
games.simon = { length = 8, slow = true, slow_factor = 4, timeout_s = 600 }
"""


def hue(pixel):
    """The name of a strong colour."""
    if max(pixel) < 190 or max(pixel) - min(pixel) < 90:
        return None
    return "yellow" if min(pixel[:2]) > 190 else ("red", "green", "blue")[pixel.index(max(pixel))]


def lit(picture):
    points = ((round(x * picture.width), round(LAMPS_DOWN * picture.height)) for x in LAMPS_ACROSS)
    return [
        colour for colour, point in zip(KEYS, points, strict=True) if hue(picture.getpixel(point)) == colour
    ]


def headline(picture):
    """The colour of the large words in the middle, unless they are white."""
    width, height = picture.size
    middle = picture.crop((width // 10, height // 6, width * 7 // 10, height * 6 // 10))
    counts = [(count, hue(pixel)) for count, pixel in middle.getcolors(width * height) if hue(pixel)]
    count, colour = max(counts, default=(0, None))
    return colour if count > width * height / 400 else None


def is_a_console(picture):
    """Grey letters on black."""
    colours = {pixel for _, pixel in picture.getcolors(picture.width * picture.height)}
    return len(colours) > 1 and all(max(pixel) - min(pixel) < 9 for pixel in colours)


def settled(machine):
    before = None
    while (picture := machine.look()) != before:
        before = picture
        time.sleep(1.5)
    return picture


def watch(machine, count):
    """The last lamp of a pattern that is `count` long, for somebody who remembers the rest.

    Each lamp takes the same time, so the dark between two of one colour need not be seen.
    """
    last, dark_since, deadline = None, time.monotonic(), time.monotonic() + 120 + 3 * count
    while not last or time.monotonic() - dark_since < 2.5:
        assert time.monotonic() < deadline, "Simon showed no pattern"
        if lamps := lit(machine.look()):
            last, dark_since = lamps[0], time.monotonic()
    return last


def win_simon(machine):
    """From the menu's first entry."""
    machine.type(KEYS["green"])
    pattern = []
    for count in range(1, 9):
        pattern.append(watch(machine, count))
        machine.type(*map(KEYS.get, pattern))
    machine.expect(lambda: headline(machine.look()), "green")  # "You win!"
    machine.expect(lambda: headline(machine.look()), "yellow")  # the initials


def sign_pinball(machine):
    """As BAA, from any screen between games."""
    machine.type("l")
    machine.expect(lambda: lit(machine.look()), [*KEYS])
    machine.type("1", "1", "1", "1")
    machine.expect(lambda: lit(machine.look()), ["green", "blue", "yellow"])
    machine.type("d")
    machine.expect(lambda: (headline(picture := machine.look()), lit(picture)), ("yellow", []))
    machine.type("m", "c", "c", "c")
