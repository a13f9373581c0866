"""The rows about a room full of open pages. They run inside the rig."""

import asyncio
import json
import multiprocessing
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import quantiles

import aiohttp
from websockets.client import ClientProtocol
from websockets.sync.client import connect
from websockets.uri import parse_uri

from benchmarks import presses
from benchmarks.harness import BLUE, GREEN, IDLE, LAUNCH, ours, settle
from benchmarks.line import Line
from rig import header
from rig.header import MS, Analyser
from rig.process import Process, take_the_cpu

PAGES, STRIKES = 50, 100
ADDRESS = "127.0.0.1", 8422
LIVE = "ws://{}:{}/api/live".format(*ADDRESS)
WEB = f'web = {{ enabled = true, bind = "{ADDRESS[0]}" }}\n'
SIMON = "games.simon.timeout_s = 600"


def scoreboard() -> list[Line]:
    take_the_cpu()
    leds, lamps = presses.Light(), Analyser(*presses.LAMPS)

    def measure(pages: int) -> tuple[float, float]:
        with _cabinet(presses.LIGHTGAME, pages, BLUE, GREEN) as process:
            error = presses.reaction_error(process, leds, IDLE)
        with _cabinet(SIMON, pages, GREEN) as process:
            time.sleep(1)
            return error, presses.press_to_lamp(process, lamps, IDLE)

    lines, names = [], ("Error of a reaction, p99", "Press to lamp, median")
    for name, off, watched in zip(names, measure(0), measure(PAGES), strict=True):
        lines.append(Line(f"{name}, ms: {PAGES} pages open, and one stalled", watched))
        lines.append(Line("The same, as a multiple of the scoreboard off", watched / off, most=1.1))
    with _cabinet("", PAGES, LAUNCH):
        return [*lines, Line(f"A strike to the TV's socket, p99, ms: {PAGES} pages open", _to_tv(), most=100)]


@contextmanager
def _cabinet(config: str, pages: int, *taps: int) -> Iterator[Process]:
    """With no pages, the scoreboard is off."""
    with ours(config=(WEB if pages else "") + config) as process, _open(pages, process):
        for gpio in taps:
            header.tap(gpio)
            time.sleep(0.1)
        yield process


@contextmanager
def _open(pages: int, daemon: Process) -> Iterator[None]:
    if not pages:
        yield
        return
    daemon.wait_for("the scoreboard is at")
    is_ready, ready = multiprocessing.Pipe()  # an Event needs /dev/shm, which the rig lacks
    room = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(_watch(pages, ready)))
    room.start()
    is_ready.recv()
    settle(daemon)
    try:
        with _stalled():
            yield
        if not room.is_alive():
            raise RuntimeError("a page lost its connection")
    finally:
        room.kill()
        room.join()


async def _watch(pages: int, ready) -> None:
    """Real pages have processors of their own, so these run only when the rig's is free."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        sockets = [await session.ws_connect(LIVE) for _ in range(pages)]
        ready.send(True)

        async def read(page: aiohttp.ClientWebSocketResponse) -> None:
            async for _ in page:
                pass

        await asyncio.wait(
            [asyncio.create_task(read(page)) for page in sockets], return_when="FIRST_COMPLETED"
        )


def _stalled() -> socket.socket:
    """A page that asks for the news, and then reads nothing."""
    page, protocol = socket.socket(), ClientProtocol(parse_uri(LIVE))
    page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    page.connect(ADDRESS)
    protocol.send_request(protocol.connect())
    page.sendall(b"".join(protocol.data_to_send()))
    return page


def _to_tv() -> float:
    """The TV is the last page to have been opened."""
    delays = []
    with connect(LIVE, proxy=None) as tv:
        scores = json.loads(tv.recv())["scores"]
        for n in range(STRIKES):
            time.sleep(presses.random.uniform(0.02, 0.2))
            struck = header.tap(presses.TARGETS[n % 4], MS)
            while (newer := json.loads(tv.recv(10))["scores"]) == scores:
                pass
            delays.append(time.monotonic_ns() - struck)
            scores = newer
    return quantiles(delays, n=100, method="inclusive")[-1] / MS
