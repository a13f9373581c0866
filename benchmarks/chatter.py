"""The rows about a contact that chatters. They need no kernel's pins, so they run outside the rig."""

import json
import tempfile
import threading
import time
from pathlib import Path
from random import Random

from arcade.config.file import parse_config
from arcade.config.keys import Timing
from arcade.games import GAMES
from arcade.names import MS, SECOND
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.machine import Machine
from arcade.runtime.replay import Replay
from arcade.services.news import Ended
from arcade.storage.recording_reader import read_recording
from arcade.virtual.board import Board
from benchmarks.line import Line

PERIOD = SECOND // 5000


def chatter() -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (min(_replay(Path(folder), seconds) for _ in range(5)) for seconds in (2, 8))
        delay = _drain_after_a_stall(Path(folder))
    return [
        Line("Replay of 8 s of chatter at 1 kHz, as a multiple of 2 s", long / short, most=5),
        Line("From the end of a 1 s stall under 5 kHz of chatter to a drain, ms", delay / MS, most=500),
    ]


def _replay(folder: Path, seconds: int) -> int:
    lines = [{"format": 1, "game": "pinball", "seed": 1}, {"ms": 0, "down": "launch"}]
    for ms in range(100, 100 + seconds * 1000):
        lines += [{"ms": ms, "down": "target1"}, {"ms": ms + 0.1, "up": "target1"}]
    (path := folder / "chatter.jsonl").write_text("\n".join(map(json.dumps, lines)))
    began = time.process_time_ns()
    list(Replay(read_recording(path, GAMES, Timing().debounce())).lines())
    return time.process_time_ns() - began


def _drain_after_a_stall(folder: Path) -> int:
    """The drain closes as the stall ends, so it waits behind every edge of that second."""
    clock, config = time.monotonic_ns, parse_config("")
    board = Board(config, clock)
    hardware = board.hardware(MS)
    machine = Machine(config, Catalogue(config), hardware, folder, Random(1))
    times = []

    def stall() -> None:
        time.sleep(1)
        board.set_input("drain", True)
        times.append(clock())

    def hear(news: object) -> None:
        if isinstance(news, Ended):
            times.append(clock())
            machine.stop()

    def play() -> None:
        board.set_input("launch", True)
        time.sleep(1)
        machine.call(stall)
        due = clock()
        while machine.running:
            time.sleep(max(0, due - clock()) / SECOND)
            board.set_input("target1", True)
            board.set_input("target1", False)
            due += PERIOD

    machine.services.news.listeners.append(hear)
    (player := threading.Thread(target=play)).start()
    machine.run()
    player.join()
    machine.close()
    return times[1] - times[0]
