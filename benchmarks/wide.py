"""The row about all that an owner waits for, at the usual size and at ten times that. It needs no rig.

`python -m benchmarks.wide SEED` runs it alone, on other data.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from urllib.request import Request

from arcade import SECOND
from arcade.testing import Bench
from benchmarks import wide_data as data
from benchmarks.large_store import CONFIG, MOCK_PINS
from benchmarks.line import Line
from tests.browser.driving import PHONE, chromium
from tests.play import play_ball
from tests.settings.owner import API, CODE, Cabinet

RUNS = 3  # of all but the pages. The least counts, since a busy computer only ever adds
# Lighthouse's slow phone: its network, and a quarter of this processor.
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
PAGES = {  # each with something that is there only once its data has been drawn
    "/": "#tables table",
    "/tv": "#stage > *",
    "/player?id={player}": "main h1",
    "/owner": "#players li",
    "/night": "#standings table",
    "/lesson": "#set-up:not([hidden])",
    "/settings": "#view a",
}
NOTE_PAINT = """new MutationObserver((_, observer) => {
    if (!document.querySelector("%s")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.info(performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true })"""

Times = Iterator[tuple[str, float]]  # in seconds


def wide() -> list[Line]:
    """In a process of its own, whose processor time no other row adds to."""
    with ProcessPoolExecutor(1, get_context("spawn")) as alone:
        return alone.submit(compare).result()


def compare(seed: int = 1) -> list[Line]:
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run, size in product(range(RUNS), (1, 10)):
        with tempfile.TemporaryDirectory() as scratch:
            for name, seconds in measure(Path(scratch), size, Random(seed), with_pages=not run):
                times[name][size].append(seconds * 1000)
    least = {name: (min(runs[1]), min(runs[10])) for name, runs in times.items()}
    return [
        Line(f"{name}: {usual:,.0f} ms, and {large:,.0f} with ten times the data", large / usual, most=12)
        for name, (usual, large) in least.items()
    ]


def measure(folder: Path, size: int, random: Random, with_pages: bool) -> Times:
    player = data.fill_state(folder / "state", size, random)
    config = data.fill_settings(folder / "etc", size, random)
    yield from _games(folder / "state", size, random)
    with closing(Cabinet(folder, config).sign_in()) as cabinet:
        yield from _commands(cabinet, size, random)
        yield from _pages(cabinet, player) if with_pages else ()
        yield from _requests(cabinet, size, random)


def _games(state: Path, size: int, random: Random) -> Times:
    with Bench(config=CONFIG, state_dir=state) as bench:
        bench.wait(40 * SECOND)  # in which it checks a large store
        seating, began = bench.machine.services.seating, time.process_time()
        seating.nights.begin("points", ["pinball"], [f"Guest {n}" for n in range(data.GUESTS * size)], 1, 4)
        bench.machine.go(bench.machine.flow.home())
        for _ in seating.calls():
            for _ in range(4):
                play_ball(bench, seconds=random.randint(1, 5))
                bench.wait(SECOND)
            bench.wait(3 * SECOND)
            bench.tap("green")
        assert not seating.calls()
        yield "A whole night", time.process_time() - began
    seats = {f"{colour}_seat": "computer" for colour in ("red", "green", "blue", "yellow")}
    began = time.process_time()
    for _ in range(size):
        with Bench(
            "yut", config=CONFIG, seed=random.getrandbits(30), mode="referee", level="hard", **seats
        ) as bench:
            bench.wait(120 * SECOND)
    yield "Two minutes of Yut among four hard computers", time.process_time() - began


def _commands(cabinet: Cabinet, size: int, random: Random) -> Times:
    (recording := cabinet.state / "ball.jsonl").write_text(data.recording(size, random))
    config, state = ["--config", cabinet.path], ["--state-dir", cabinet.state]
    commands = {
        "check": [cabinet.path],
        "wiring": config,
        "wiring --svg": config,
        "doctor": config + state,
        "replay": [recording],
        "scores --csv": state,
        "scores --json": state,
    }
    for name, args in commands.items():
        command, began = [sys.executable, "-m", "arcade", *name.split(), *args], _of_children()
        run = subprocess.run(command, capture_output=True, env=MOCK_PINS, check=name != "doctor")
        assert run.stdout, run.stderr  # the doctor finds faults, since this is no Pi
        yield f"`arcade {name}`", _of_children() - began


def _of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _requests(cabinet: Cabinet, size: int, random: Random) -> Times:
    answers = {}

    def ask(
        name: str, method: str, path: str, body: bytes | None = None, of: Cabinet = cabinet
    ) -> tuple[str, float]:
        clock = ~of.process.pid << 3 | 2  # Linux's id for the processor time of that process
        began = time.clock_gettime(clock)
        with of.opener.open(Request(of.url + path, body, method=method)) as answer:
            answers[name] = answer.read()
        return name, time.clock_gettime(clock) - began

    yield ask("The settings' forms", "GET", API)
    yield ask("All scores as CSV", "GET", "/api/scores.csv")
    yield ask("A backup", "GET", "/api/backup")
    yield ask("Uploading a sound", "PUT", f"{API}/sounds/song.wav", data.sound(10 * size, random))
    yield ask("Uploading a quiz", "PUT", f"{API}/files/games.quiz.questions/new.csv", data.quiz(size, random))
    yield ask("Erasing all pupils", "DELETE", "/api/pupils")
    for sound in cabinet.path.with_name("sounds").iterdir():
        sound.unlink()
    yield ask("Restoring them, and the sounds", "PUT", "/api/backup?settings=yes", answers["A backup"])
    (folder := cabinet.state.with_name("fresh")).mkdir()
    with closing(Cabinet(folder, "").sign_in()) as fresh:
        yield ask("Restoring all scores to a new cabinet", "PUT", "/api/backup", answers["A backup"], fresh)


def _pages(cabinet: Cabinet, player: str) -> Times:
    """Each on a first visit, by the clock."""
    with chromium(shutil.which("chromium")) as browser:
        with browser.new_context() as first:
            assert first.request.post(f"{cabinet.url}/api/session", data={"code": CODE}).ok
            signed_in = first.storage_state()
        for path, drawn in PAGES.items():
            with browser.new_context(**PHONE, storage_state=signed_in) as phone:
                tools = phone.new_cdp_session(page := phone.new_page())
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                page.add_init_script(NOTE_PAINT % drawn)
                with page.expect_console_message(lambda said: said.type == "info", timeout=60_000) as painted:
                    page.goto(cabinet.url + path.format(player=player), wait_until="commit")
                yield f"The page `{path.partition('?')[0]}` on a slow phone", float(painted.value.text) / 1000


if __name__ == "__main__":
    print(*(lines := compare(*map(int, sys.argv[1:]))), sep="\n")
    sys.exit(not all(line.met for line in lines))
