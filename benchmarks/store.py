"""The row about a large store. It runs inside the rig, for the sake of its exact clock."""

import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from arcade.storage.database import FILE_NAME, Database
from arcade.storage.rows import Score
from arcade.testing import Bench
from benchmarks.harness import TOOLS
from benchmarks.line import Line

SMALL, LARGE = 1000, 100_000


def fill() -> None:
    """Makes the two stores, outside the rig."""
    random = Random(1)
    for games in (SMALL, LARGE):
        rows = []
        for n in range(games):
            game, score = ("simon", "lightgame", "pinball")[n % 3], random.randrange(1000, 9999)
            key = score if game == "lightgame" else -score
            rows.append(Score(n + 1, game, "", "red", score, key, "AAA", "2026-01-01T00:00:00Z"))
        (path := TOOLS / f"{games}.db").unlink(missing_ok=True)
        with closing(Database(path)) as database:
            database.write(rows, {})


def store() -> list[Line]:
    _, small, large = (_times(games) for games in (SMALL, SMALL, LARGE))  # the first warms up
    return [
        Line(
            f"{step} with {LARGE:,} stored games, as a multiple of {SMALL:,}",
            large[step] / small[step],
            most=1.2,
        )
        for step in small
    ]


def _times(games: int) -> dict[str, int]:
    folder = Path(tempfile.mkdtemp())
    shutil.copy(TOOLS / f"{games}.db", folder / FILE_NAME)
    clock = time.process_time_ns
    began = clock()
    with Bench(config="oled = false", state_dir=folder) as bench:
        times = {"Start": clock() - began}
        bench.tap("launch", "target1")
        began = clock()
        bench.tap("drain")  # as far as the commit
        times["Game over"] = clock() - began
        bench.machine.go(bench.machine.flow.home())
        bench.tap("blue", "blue")  # from pinball to the high scores
        began = clock()
        bench.tap("green", "blue", "blue")
        times["The score table"] = clock() - began
    return times
