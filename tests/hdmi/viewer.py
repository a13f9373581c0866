"""Somebody in front of a TV. A machine has `look()`, `type()`, `hold()` and `expect()`."""

from functools import cache
from itertools import cycle, islice

from arcade.testing import Bench

KEYS = {"red": "q", "green": "c", "blue": "m", "yellow": "p"}
LAMPS_ACROSS, LAMPS_DOWN = (0.332, 0.444, 0.556, 0.668), 0.813  # a point on each, over its letter
# An emulated screen is slow to draw and to photograph.
PATIENT_SIMON = """
menu = { attract_s = 3600, dark_s = 3600, initials_after_s = 10, initials_idle_s = 600 }
games.simon = { length = 8, mode = "add", slow = true, pause_ms = 2000, timeout_s = 600 }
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
        machine.run("sleep 1")  # on its clock, and at a lower priority than the arcade's
    return picture


def hint_width(picture):
    """Enough to tell Simon's few hints apart."""
    width, height = picture.size
    line = picture.crop((width // 10, height * 62 // 100, width * 7 // 10, height * 73 // 100))
    left, _, right, _ = line.convert("L").point(lambda level: level > 100).getbbox() or (0, 0, 0, 0)
    return right - left


@cache
def width_at_my_turn():
    with Bench("simon", config="hdmi = true") as bench:
        bench.until(lambda: "Your turn" in bench.text)
        return hint_width(bench.hdmi)


def watch(machine):
    """The lamps that are seen to light, until the screen asks for them."""
    seen = []

    def is_my_turn():
        seen.extend(lit(picture := machine.look()))
        return abs(hint_width(picture) - width_at_my_turn()) < 6

    machine.expect(is_my_turn)
    return seen


def win_simon(machine):
    """From the menu. A busy computer can miss any lamp, so the player adds the steps after Simon's first."""
    width_at_my_turn()
    machine.type("c")
    for _ in range(10):
        if pattern := watch(machine)[:1]:
            break
        machine.hold("spc", 4000)
        machine.expect(lambda: headline(machine.look()), "red")
        machine.type("c")
    for step in islice((colour for colour in cycle(KEYS) if colour != pattern[-1]), 7):
        machine.type(*map(KEYS.get, pattern))
        machine.expect(lambda: headline(machine.look()), "yellow")  # "Add one!"
        machine.type(KEYS[step])
        pattern.append(step)
        watch(machine)
    machine.type(*map(KEYS.get, pattern))
    machine.expect(lambda: headline(machine.look()), "green")  # "You win!"
    machine.expect(lambda: headline(machine.look()), "yellow")  # the initials


def sign_pinball(machine):
    """As BAA, from any screen between games."""

    def strike():
        machine.type("1")
        return lit(machine.look())

    machine.type("l")
    machine.expect(lambda: lit(machine.look()), [*KEYS])
    machine.expect(strike, ["green", "blue", "yellow"])
    machine.type("d")
    machine.expect(lambda: (headline(picture := machine.look()), lit(picture)), ("yellow", []))
    machine.type("m", "c", "c", "c")
