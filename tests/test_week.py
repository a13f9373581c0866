"""A week in a busy hall, on a bus that keeps failing."""

import gc
import logging
import os
import sys
import threading
from random import Random

import pytest

from arcade import SECOND
from tests.play import TARGETS, leave, play_ball, play_simon, react

DAY = 24 * 3600 * SECOND


def play_each_game(hall):
    hall.tap("red")  # wakes it
    for _ in range(10):
        play_ball(hall, *TARGETS * 5)
    leave(hall)
    hall.tap("red", "red", "green")
    play_simon(hall, 4)
    hall.wait(10 * SECOND)
    leave(hall)
    hall.tap("blue", "green")
    for _ in range(12):
        react(hall, 250)
    hall.wait(2 * SECOND)
    leave(hall)
    hall.tap("blue", "blue", "green", *["black", "blue", "blue", "blue", "blue"] * 3)
    leave(hall)
    hall.wait(4 * SECOND)
    assert hall.scores == [1, 2, 3, 4]


@pytest.mark.slow
def test_memory_threads_descriptors_and_disk_stay_flat(bench, monkeypatch, request):
    monkeypatch.setattr(
        "arcade.storage.recorder.BLOCK", 32_768
    )  # so that the cap is reached on the first day
    logging.disable()  # pytest would keep every line
    request.addfinalizer(lambda: logging.disable(logging.NOTSET))
    hall, dice, errors = bench(config="recordings.max_mb = 1"), Random(1), [0]
    # The date must pass too: today's scores are held in memory.
    monkeypatch.setattr("arcade.storage.system_clock.time", lambda: 1.9e9 + hall.now / SECOND)

    def flaky(address, data):
        if dice.random() < 0.005:
            errors[0] += 1
            raise OSError(dice.choice([121, 5, 110, 6]), "I2C error")
        return data

    hall.board.bus.tamper = flaky
    days = []
    for day in range(7):
        for visit in range(1, 5):
            play_each_game(hall)
            hall.wait(day * DAY + visit * DAY // 4 - hall.now)
        hall.sounds.clear()
        gc.collect()
        days.append(
            {
                "blocks": sys.getallocatedblocks(),
                "threads": threading.active_count(),
                "descriptors": len(os.listdir("/dev/fd")),
                "recordings": len(list(hall.state_dir.glob("recordings/*"))),
                "store": (hall.state_dir / "arcade.db").stat().st_size,
            }
        )

    early, last = days[2], days[-1]
    assert errors[0] > 1000
    assert hall.board.bus.handles <= 2
    assert last["blocks"] - early["blocks"] < 1000  # 208 games and 700 errors lie between them
    assert last["store"] - early["store"] < 200 * 240  # the new scores, and nothing else
    assert [last[key] <= early[key] for key in ("threads", "descriptors", "recordings")] == [True] * 3
