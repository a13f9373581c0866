"""Flips one bit of a used store at a time, and sees what a cabinet makes of it.

`python -m tests.storage.flips 1000` runs the whole sweep.
"""

import logging
import sys
import tempfile
from pathlib import Path
from random import Random

from arcade.storage.salvage import readable
from arcade.testing import Bench
from tests.play import play_ball

BARE = "oled = false\narduino = false\ndigits = false\nrecordings = false"
NEXT_SCORE = 100 + 20  # one strike, and two seconds


def used_store(folder, scores=150):
    """The bytes of a store with three games' scores, a chosen option and a saved game."""
    random = Random(1)
    with Bench(state_dir=folder) as menu:
        menu.tap("yellow", "green", "yellow")
    with Bench("yut", state_dir=folder, config=BARE) as yut:
        yut.tap("black", "blue")
        for n in range(scores):
            game = ("simon", "lightgame", "pinball")[n % 3]
            row = yut.machine.store.add(game, "", "red", random.randrange(1000, 9999), game == "lightgame")
            yut.machine.store.sign(row, "ABC")
    return (folder / "arcade.db").read_bytes()


def scores_in(folder):
    with readable(folder / "arcade.db") as (database, damage):
        return {(row.game, row.score, row.initials, row.played_at) for row in database.scores()}, damage


def survivors(store, bit, old):
    """The share of the old scores that is left. The cabinet must boot, keep the next score, and heal."""
    damaged = bytearray(store)
    damaged[bit // 8] ^= 1 << bit % 8
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "arcade.db").write_bytes(damaged)
        with Bench(state_dir=Path(name), config=BARE) as table:
            play_ball(table, "target1")
            assert table.machine.services.health.faults == {}, bit
        kept, damage = scores_in(Path(name))
    assert not damage, bit
    assert ("pinball", NEXT_SCORE) in {row[:2] for row in kept}, bit
    return len(kept & old) / len(old)


def sweep(folder, choose_bits):
    store = used_store(folder)
    old, _ = scores_in(folder)
    return [survivors(store, bit, old) for bit in choose_bits(len(store) * 8)]


if __name__ == "__main__":
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        shares = sweep(Path(scratch), lambda bits: Random(1).sample(range(bits), int(sys.argv[1])))
    mean = sum(shares) / len(shares)
    print(f"{len(shares)} flips: {mean:.2%} of the scores survive, and at worst {min(shares):.0%}")
