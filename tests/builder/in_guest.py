"""What test_kernel.py does inside the rig."""

import subprocess
import sys
import time
from pathlib import Path

import gpiod

from rig import header
from rig.process import Process, arcade

BARE = "oled = false\narduino = false\naudio = false\n"


def everything():
    Path("/tmp/bare.toml").write_text(BARE)
    saw = {"free": doctor()}
    with gpiod.request_lines(header.CHIP, {6: gpiod.LineSettings()}, "doorbell"):
        saw["held"] = doctor()
    with Process([*arcade("run", BARE), "--state-dir", "/tmp/state"]) as daemon:
        daemon.wait_for("ready")
        saw["running"] = doctor()
    return saw | {"setup": setup()}


def command(*words):
    """With no time limit: while the guest waits for the host's disk, its clock leaps to the next timer."""
    return [sys.executable, "-m", "arcade", *words, "--config", "/tmp/bare.toml"]


def doctor():
    done = subprocess.run(command("doctor", "--state-dir", "/tmp/state"), capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def setup():
    """Watches the pins for a second with nobody pressing, and then learns one lamp."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command("setup"), bufsize=0, **pipes) as process:
        said = b""

        def answer(question, typed):
            nonlocal said
            while question not in said and (more := process.stdout.read(4096)):
                said += more
            level = False
            for _ in range(20):  # a whole round of the blinking
                time.sleep(0.1)
                level = level or header.level(19)
            process.stdin.write(typed)
            return level

        answer(b"OLED", b"no\nno\nno\nyes\n")
        answer(b"Hold the red", b"done\n14\n19\nyes\nred\n")
        lit = answer(b"still blink", b"yes\n\n\nyes\n")
        said += process.stdout.read()
    return process.returncode, said.decode(), lit, Path("/tmp/bare.toml").read_text()
