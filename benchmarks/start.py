"""The rows about starting and memory, beside MPF. They run inside the rig, on an installed arcade."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin
from urllib.request import urlopen

from smbus2 import SMBus
from websockets.sync.client import connect

from benchmarks.footprint import mebibytes, mpf
from benchmarks.harness import LAUNCH, TOOLS, settle
from benchmarks.line import Line
from benchmarks.presses import LAMPS
from benchmarks.scoreboard import ADDRESS, LIVE, WEB
from rig import header
from rig.header import MS
from rig.kernel import locked
from rig.process import Process, arcade, take_the_cpu, wait_for
from rig.qemu import PROJECT

INSTALLED = TOOLS / "installed/bin"
ON_THE_STUB = "oled.bus = 0\narduino.bus = 0\n"  # that is no Arduino, whose driver goes on trying
OLED, DISPLAY_ON = 0x3C, 0xAF  # the command that follows the last pixel
ON_THE_WIRE = 104 * MS  # a whole screen and its settings at 100 kHz. The stub takes no time
TV = "http://{}:{}/tv".format(*ADDRESS)


def install() -> None:
    """Like MPF, it gets a venv of its own, without an editable install's finder or the tools of the tests."""
    with locked("installed"), tempfile.TemporaryDirectory() as source:
        subprocess.run([sys.executable, "-m", "venv", INSTALLED.parent], check=True)
        files = ("arcade", "setup.cfg", "pyproject.toml", "README.md", "LICENSE")
        subprocess.run(["cp", "-r", *files, source], cwd=PROJECT, check=True)
        subprocess.run([INSTALLED / "pip", "install", "--quiet", f"{source}[pi]"], check=True)


def start() -> list[Line]:
    take_the_cpu()
    for _ in ("cold", "warm"):
        with mpf() as process:
            mpf_ready = process.cpu_time() / MS
            settle(process)
            mpf_memory = mebibytes(process)
    for _ in ("cold", "warm"):
        with _ours(WEB) as process, _tv_page(process):
            settle(process)
            with_a_page = mebibytes(process)
    with SMBus(0) as stub:
        stub.write_byte_data(OLED, 0, 0)
        with _ours() as process:
            ready = process.cpu_time() / MS
            wait_for(lambda: stub.read_byte_data(OLED, 0) == DISPLAY_ON)
            drawn = (process.cpu_time() + ON_THE_WIRE) / MS
            settle(process)
            memory = mebibytes(process)
    with _ours() as process:
        header.tap(LAUNCH)
        wait_for(lambda: all(map(header.level, LAMPS)), seconds=60)
        playing = process.cpu_time() / MS
    return [
        Line("Start until the buttons answer, processor ms, beside MPF", ready, mpf_ready, times=1.5),
        Line("The same, until a ball that is launched at once has lit its lamps", playing, mpf_ready),
        Line("The same, until luma has drawn the first screen", drawn, mpf_ready, times=1),
        Line("Memory of all processes, summed PSS, MiB, beside MPF", memory, mpf_memory, times=1),
        Line("The same, with the pages on and a TV's page open", with_a_page, mpf_memory, times=1),
    ]


@contextmanager
def _ours(config: str = "") -> Iterator[Process]:
    _, _, _, *arguments = arcade("run", ON_THE_STUB + config)
    with Process(["env", "-u", "PYTHONPATH", INSTALLED / "arcade", *arguments]) as process:
        process.wait_for("ready")
        yield process


@contextmanager
def _tv_page(daemon: Process) -> Iterator[None]:
    """Asks for all that a browser would, and then listens."""
    daemon.wait_for("the scoreboard is at")
    with urlopen(TV) as page:
        linked = re.findall(r'(?:src|href)="([^"]+)"', page.read().decode())
    for path in (*linked, "/api/tables", "/qr.svg"):
        urlopen(urljoin(TV, path)).close()
    with connect(LIVE, proxy=None) as live:
        live.recv()
        yield
