"""Ways of playing that several tests share."""

import json

from arcade import MS, SECOND
from arcade.screens.menu import Menu

TARGETS = ("target1", "target2", "target3", "target4")


def watch_simon(bench, steps):
    """The colours of Simon's next showing. Returns as the last one goes dark."""
    pattern = []
    for _ in range(steps):
        bench.until(lambda: not bench.lamps)
        bench.until(lambda: bench.lamps)
        pattern += bench.lamps
    bench.until(lambda: not bench.lamps)
    return pattern


def play_simon(bench, rounds):
    for steps in range(1, rounds + 1):
        bench.tap(*watch_simon(bench, steps))


def next_light(bench):
    """Waits for Lightgame's next light, and returns its colour at the instant that its pin is written."""
    bench.until(lambda: not bench.rgb)
    bench.until(lambda: bench.rgb)
    return bench.rgb


def react(bench, ms):
    colour = next_light(bench)
    bench.wait(ms * MS)
    bench.tap(colour)
    return colour


def play_ball(bench, *strikes, seconds=2):
    """One ball of pinball, lasting exactly `seconds`."""
    launched = bench.now
    bench.tap("launch", *strikes)
    bench.wait(launched + seconds * SECOND - bench.now)
    bench.tap("drain")


def go_to(bench, title):
    for _ in range(30):
        if bench.text.startswith(title):
            return bench
        bench.tap("blue")
    raise AssertionError(f"no {title} in this list")


def to_the_menu(bench):
    """A hold of black leads there from anywhere, but in the menu it starts something."""
    for _ in range(3):  # the game, its ending or failure, and the signing
        if not isinstance(bench.machine.scene, Menu):
            leave(bench)
    assert isinstance(bench.machine.scene, Menu)


def tap_again(bench, name, after_ms=50):
    """A second tap, so long after the last one began. `bench.tap` would wait until it was no double tap."""
    bench.wait((after_ms - 50) * MS)
    bench.hold(name, 30 * MS)


def leave(bench):
    bench.hold("black", 2100 * MS)


def write_recording(path, game, *edges, **header):
    """`edges` are (ms, "down" or "up", input)."""
    lines = [
        {"format": 1, "game": game, "seed": 1, **header},
        *({"ms": ms, k: name} for ms, k, name in edges),
    ]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def closure(ms, name, lasts=40):
    return (ms, "down", name), (ms + lasts, "up", name)
