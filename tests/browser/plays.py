"""Plays each game from the menu to its end. `pose` is called at a moment that is worth a picture."""

import re
from pathlib import Path

from arcade.names import COLOURS
from tests.browser.driving import until, until_equal

MENU = ("Simon", "Lightgame", "Pinball", "Yut")
EXAMPLES = Path(__file__).parents[2] / "examples"
CASTLE = (EXAMPLES / "configs/castle.toml").read_text().replace("../", f"{EXAMPLES.as_posix()}/")
SHORT_GAMES = """
[games.lightgame]
players = 2
turns = 1
"""


def choose(visitor, game):
    visitor.read(MENU[0])
    for number in range(1, MENU.index(game) + 1):
        until_equal(lambda: visitor.digits()[0], str(number))
        visitor.tap("blue")
    visitor.read(game)
    visitor.flashes()
    visitor.tap("green")


def simon(visitor, pose=lambda: None):
    """Repeats the first pattern, and gets the second wrong."""
    choose(visitor, "Simon")
    (first,) = until(visitor.flashes)
    until_equal(visitor.lamps, [])
    visitor.tap(first)
    lit = []
    until(lambda: lit.extend(visitor.flashes()) or lit, lambda lit: len(lit) >= 2)
    assert lit[:2] == [first, first]  # the answer, and then the pattern again
    pose()

    def blunder():
        if not visitor.lamps():  # a press is ignored while the pattern shows, and game over keeps a lamp lit
            visitor.tap(next(colour for colour in COLOURS if colour != first))
        return visitor.oled()

    return visitor.read("Game over", blunder)


def lightgame(visitor, pose=lambda: None):
    """Each of two players answers their own light. Gives the colours in the order that they lit."""
    choose(visitor, "Lightgame")
    lit = []
    for _ in range(2):
        colour, _ = until(lambda: (visitor.rgb(), visitor.lamps()), lambda seen: seen[1] == [seen[0]])
        lit.append(colour)
        pose()
        visitor.page.wait_for_timeout(150)  # any sooner is a false start
        visitor.tap(colour)
        until_equal(visitor.rgb, None)
    return lit


def pinball(visitor, pose=lambda: None):
    """Spends one target and strikes two others, for 2,000 points. Gives the score with its time points."""
    choose(visitor, "Pinball")
    visitor.read("Hell Yeah!")
    visitor.tap("launch")
    until_equal(visitor.digits, ["4", "4", "4", "4"])
    visitor.tap("target 2", times=4)
    visitor.tap("target 3", times=2)
    visitor.tap("target 4")
    until_equal(visitor.digits, ["4", "0", "2", "3"])
    until_equal(visitor.lamps, ["red", "blue", "yellow"])
    visitor.read(r"\b2,?000\b")
    pose()
    visitor.tap("drain")
    return int(re.search(r"Score: ?([\d,]+)", visitor.read("Score:.*High:"))[1].replace(",", ""))


def is_rolling(visitor):
    return visitor.page.locator("body").get_attribute("data-ball") != "waiting"


def plunge(visitor, pull_ms=400):
    until(lambda: visitor.instruction() and not is_rolling(visitor))
    visitor.page.keyboard.press("ArrowDown", delay=pull_ms)
    until(lambda: is_rolling(visitor))


def flip_for(visitor, seconds):
    """Returns at once, and leaves a player in the page."""
    visitor.page.evaluate(Path(__file__).with_name("flipping.js").read_text(), 1000 * seconds)


def yut(visitor, pose=lambda: None):
    """Red brings all four horses home, the others some, and then black is held."""
    choose(visitor, "Yut")
    visitor.read("Red.s turn")  # a busy browser could miss the opening flash
    until_equal(visitor.digits, ["0"] * 4)
    for colour, horses in zip(COLOURS, (4, 2, 3, 0), strict=True):
        until_equal(visitor.lamps, [colour])
        visitor.page.wait_for_timeout(0 if horses else 400)  # or two passes would be a double tap
        visitor.tap("blue", times=horses)
        visitor.tap("black")
    until_equal(visitor.lamps, ["green"])
    until_equal(visitor.digits, ["1.", "2", "3", "0"])
    pose()
    with visitor.holding("black"):
        until_equal(visitor.digits, ["1.", *["segments g"] * 3])  # the places
