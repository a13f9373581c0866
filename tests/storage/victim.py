"""Plays games as fast as it can in forked daemons, kills each at a seeded moment, and checks the store.

It forks to spare 200 start-ups, which pytest's own threads would make unsafe.
"""

import os
import signal
import sqlite3
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

from arcade import MS
from arcade.config.file import parse_config
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.machine import Machine
from arcade.virtual.board import Board

CONFIG = parse_config("oled = false\narduino = false\ndigits = false\ntiming.release_ms = 1")


def daemon(folder, report):
    board = Board(CONFIG, time.monotonic_ns)
    machine = Machine(
        CONFIG,
        Catalogue(CONFIG),
        board.hardware(MS),
        folder,
        Random(1),
    )
    add = machine.store.add

    def add_and_report(*args):
        row = add(*args)
        os.write(report, f"{row.id} {time.monotonic()}\n".encode())
        return row

    def play():
        for name in ["launch", "target1", "drain"] * 10_000:
            board.set_input(name, True)
            time.sleep(0.002)
            board.set_input(name, False)

    machine.store.add = add_and_report
    threading.Thread(target=play, daemon=True).start()
    machine.run()


def kill_once(folder, after):
    """Returns the ages, in seconds, of the finished games that were kept and of those that were lost."""
    reading, report = os.pipe()
    if (child := os.fork()) == 0:
        try:
            daemon(folder, report)
        finally:
            os._exit(1)
    os.close(report)
    time.sleep(after)
    killed = time.monotonic()
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    with open(reading) as lines:
        ages = {int(id_): killed - float(at) for id_, at in map(str.split, lines)}
    with closing(sqlite3.connect(folder / "arcade.db")) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        has_table = sql.execute("PRAGMA user_version").fetchone()[0]
        kept = {id_ for (id_,) in sql.execute("SELECT id FROM scores")} if has_table else set()
    return [age for id_, age in ages.items() if id_ in kept], [
        age for id_, age in ages.items() if id_ not in kept
    ]


if __name__ == "__main__":
    moments = Random(int(sys.argv[2]))
    for _ in range(int(sys.argv[3])):
        kept, lost = kill_once(Path(sys.argv[1]), moments.uniform(0, 0.6))
        print(len(kept), max(lost, default=0))
