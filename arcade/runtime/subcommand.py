"""Runs one of the arcade's commands in a process of its own, which takes nothing from a game."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

from arcade.names import UserError

MOST_SECONDS = 300
NICE = 10  # the daemon's own is below 0, and a child would inherit that


class Said(NamedTuple):
    output: str
    errors: list[str]


def run_arcade(*arguments: object) -> Said:
    command = [sys.executable, "-X", "utf8", "-m", "arcade", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace") as child:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, NICE)
        try:
            output, errors = child.communicate(timeout=MOST_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            raise UserError(f"`arcade {arguments[0]}` gave no answer in {MOST_SECONDS} seconds") from None
    return Said(output, [line.removeprefix("arcade: ") for line in errors.splitlines()])
