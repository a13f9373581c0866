"""The rows about years of play: memory, and the scoreboard's pages. They need no rig."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from subprocess import DEVNULL, PIPE
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from arcade.storage.database import FILE_NAME, Database
from arcade.storage.days import stamp
from arcade.storage.owner_code import leave_code
from arcade.storage.rows import Score, rank_key
from benchmarks.line import Line

SCORES, RECORDINGS, PLAYERS = 200_000, 120_000, 20
PAGES = {
    "The TV's page": ["/tv", "/api/now", "/api/tables"],
    "A phone's page": ["/", "/api/now", "/api/me", "/api/tables"],
    "A player's page": ["/player", "/api/players/p1"],
    "The owner's page": ["/owner", "/api/players", "/api/tables"],
    "/api/scores": ["/api/scores"],
}
ASKS = 30
RUN = ["run", "--cabinet", "pi"]
CONFIG = "oled = false\narduino = false\naudio = false\n"
MOCK_PINS = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}


def large_store() -> list[Line]:
    with tempfile.TemporaryDirectory() as scratch:
        whole, tenth, hundredth = (_fill(Path(scratch), share) for share in (1, 10, 100))
        lines = []
        for name, peak in (("the daemon", _daemons_peak), ("`scores --json`", _commands_peak)):
            large, small = peak(whole), peak(tenth)
            data = f"{SCORES:,} scores and {RECORDINGS:,} recordings"
            lines.append(Line(f"Peak memory of {name}, MiB: {data}", large))
            lines.append(Line("The same, as a multiple of a tenth of them", large / small, most=1.2))
        return lines + _pages(whole, hundredth)


def _fill(scratch: Path, share: int) -> Path:
    """Every score is from tonight and has a name, which is the worst case for the pages."""
    folder, random, tonight = scratch / str(share), Random(1), stamp(time.time())
    (folder / "recordings").mkdir(parents=True)

    def row(id_: int) -> Score:
        game, score = ("simon", "lightgame", "pinball")[id_ % 3], random.randrange(1000, 9999)
        key = rank_key(score, game == "lightgame")
        return Score(id_, game, "", "red", score, key, "---", tonight, f"p{id_ % PLAYERS}")

    person = {"role": "listed", "approved": True, "phone": ""}
    people = {f"person.p{n}": json.dumps(person | {"name": f"Player {n}"}) for n in range(PLAYERS)}
    with closing(Database(folder / FILE_NAME)) as database:
        database.write(map(row, range(1, SCORES // share + 1)), people)
    for number in range(1, RECORDINGS // share + 1):
        (folder / "recordings" / f"{number:06}-simon.jsonl").touch()
    return folder


def _daemons_peak(folder: Path) -> float:
    (folder / "arcade.toml").write_text(CONFIG)
    return _peak(*RUN, "--config", folder / "arcade.toml", "--state-dir", folder)


def _commands_peak(folder: Path) -> float:
    return _peak("scores", "--json", "--state-dir", folder)


def _peak(*args: str | Path) -> float:
    command = [sys.executable, "-m", "benchmarks.subjects.peak", *args]
    log = subprocess.run(command, stdout=DEVNULL, stderr=PIPE, text=True, check=True, env=MOCK_PINS)
    return int(re.findall(r"VmHWM:\s*(\d+)", log.stderr)[0]) / 1024


def _pages(large: Path, small: Path) -> list[Line]:
    """The two cabinets are asked in turn, so that both meet the same load."""
    lines = []
    with ExitStack() as stack:
        cabinets = [stack.enter_context(_serving(folder)) for folder in (large, small)]
        for name, paths in PAGES.items():
            times = [[_seconds(ask, paths) for ask in cabinets] for _ in range(ASKS)]
            slow, quick = map(median, zip(*times, strict=True))
            measure = f"{name} with {SCORES:,} scores, as a multiple of {SCORES // 100:,}"
            lines.append(Line(measure, slow / quick, most=2))
    return lines


def _seconds(ask, paths: list[str]) -> float:
    ask("/api/players/p1/name", "PUT", name="Player 1")  # news, after which the daemon keeps no answer
    began = time.perf_counter()
    for path in paths:
        ask(path)
    return time.perf_counter() - began


@contextmanager
def _serving(folder: Path) -> Iterator:
    """Gives a function that asks the scoreboard, as its owner."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    config = folder / "arcade.toml"
    config.write_text(f'{CONFIG}web = {{ enabled = true, bind = "127.0.0.1", port = {port} }}')
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(path: str, method: str = "GET", **fields: str) -> None:
        body = json.dumps(fields).encode() if fields else None
        browser.open(Request(f"http://127.0.0.1:{port}{path}", body, method=method)).read()

    command = [sys.executable, "-m", "arcade", *RUN, "--config", config, "--state-dir", folder]
    with subprocess.Popen(command, stderr=PIPE, text=True, env=MOCK_PINS) as daemon:
        try:
            next(line for line in daemon.stderr if "the scoreboard is at" in line)
            leave_code(folder, "123456")
            ask("/api/session", "POST", code="123456")
            yield ask
        finally:
            daemon.terminate()
