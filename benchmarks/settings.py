"""The row about a change from the settings page. It runs outside the rig, and needs the git history."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from http.cookiejar import CookieJar
from pathlib import Path
from statistics import median
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.line import Line

ROOT = Path(__file__).parents[1]
BEFORE = "78d3464"
CODE = "83741920"
CHANGES = 7
# The daemon, which prints the time whenever its speaker is handed another volume.
SUBJECT = """
import time
from arcade.runtime.audio import Audio
for_speaker, last = Audio.for_speaker, [None]
def note(audio):
    if audio.volume != last[0]:
        last[0] = audio.volume
        print(audio.volume, time.monotonic(), flush=True)
    return for_speaker(audio)
Audio.for_speaker = note
import arcade.__main__
"""


def settings() -> list[Line]:
    with tempfile.TemporaryDirectory() as old:
        source = subprocess.check_output(["git", "archive", BEFORE, "arcade"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=source, check=True)
        # That commit needs it, and this one does not.
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", old, "tomli-w"], check=True)
        with _cabinet(ROOT) as ours, _cabinet(Path(old)) as theirs:
            pairs = [(ours(volume), theirs(volume)) for volume in range(1, CHANGES + 1)]
    now, then = (1000 * median(times) for times in zip(*pairs, strict=True))
    return [Line(f"From Save to a new volume, median, ms, beside commit {BEFORE}", now, then, times=5)]


@contextmanager
def _cabinet(source: Path) -> Iterator[Callable[[int], float]]:
    """Gives a function that saves a volume, and returns how many seconds it took to be in use."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def ask(method: str, path: str, body: object = None) -> None:
        data = None if body is None else json.dumps(body).encode()
        for _ in range(600):  # it may be starting
            with suppress(OSError, HTTPException):
                opener.open(Request(f"http://127.0.0.1:{port}/api/{path}", data, method=method)).close()
                return
            time.sleep(0.1)
        raise RuntimeError(f"{source} does not answer {method} {path}")

    def save(volume: int) -> float:
        ask("GET", "settings")
        time.sleep(1)
        start = time.monotonic()
        ask("PATCH", "settings", {"changes": {"audio.volume": volume}})
        heard = (line.split() for line in daemon.stdout or ())
        seconds = next(float(at) for each, at in heard if each == str(volume)) - start
        ask("GET", "settings/status")  # so that its restart is over before the other is timed
        return seconds

    with tempfile.TemporaryDirectory() as folder:
        web = f'enabled = true\nbind = "127.0.0.1"\nport = {port}\nowner_code = "{CODE}"\n'
        (config := Path(folder, "arcade.toml")).write_text(f"[web]\n{web}")
        run = ["run", "--cabinet", "virtual", "--port", "0", "--state-dir", f"{folder}/state", "--config"]
        command = [sys.executable, "-c", SUBJECT, *run, str(config)]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, cwd=source, stdout=pipe, stderr=nowhere, text=True) as daemon:
            try:
                ask("POST", "session", {"code": CODE})
                yield save
            finally:
                daemon.terminate()
