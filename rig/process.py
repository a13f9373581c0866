"""A program under test inside the rig, seen from outside."""

import ctypes
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Self


def take_the_cpu() -> None:
    """Puts the caller above all that it tests, so that its presses are on time under any load.

    It stays under the kernel's interrupt threads, which are at 50.
    """
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(40))


def wait_for(happened: Callable[[], object], seconds: float = 600, every: float = 0.01) -> None:
    for _ in range(round(seconds / every)):
        if happened():
            return
        time.sleep(every)
    raise TimeoutError("it never happened")


class Process:
    """Runs from a read-only directory. Unless it is `favoured`, it is refused any higher priority."""

    def __init__(self, command: Sequence[str | Path], *, favoured: bool = True, cwd: str = "/usr") -> None:
        def limit() -> None:
            if not favoured:
                ctypes.CDLL(None).prctl(24, 23)  # PR_CAPBSET_DROP, CAP_SYS_NICE

        self._log = Path(tempfile.mkdtemp(), "log")
        with self._log.open("w") as log:
            self.began = time.monotonic_ns()
            self.popen = subprocess.Popen(
                command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=log, stderr=log, preexec_fn=limit
            )

    @property
    def log(self) -> str:
        return self._log.read_text()

    def wait_for(self, words: str) -> None:
        wait_for(lambda: words in self.log or self.popen.poll() is not None)
        if words not in self.log:
            raise RuntimeError(f"it ended without saying {words!r}:\n{self.log}")

    def threads(self) -> list[int]:
        return sorted(map(int, os.listdir(f"/proc/{self.popen.pid}/task")))

    def children(self) -> list[int]:
        return [
            int(pid)
            for t in self.threads()
            for pid in Path(f"/proc/{t}/task/{t}/children").read_text().split()
        ]

    def cpu_time(self, without: Collection[int] = ()) -> int:
        """Nanoseconds, of all its threads but those given."""
        threads = set(self.threads()).difference(without)
        return sum(int(Path(f"/proc/{t}/schedstat").read_text().split()[0]) for t in threads)

    def stop(self) -> int:
        self.popen.terminate()
        return self.popen.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        if error[0]:
            print(self.log[-3000:])


def status(thread: int, field: str) -> int:
    """A number from /proc, such as VmRSS in KiB."""
    return int(re.findall(rf"^{field}:\s*(\d+)", Path(f"/proc/{thread}/status").read_text(), re.MULTILINE)[0])


def arcade(
    command: str, config: str, *more: str | Path, module: Sequence[str] = ("arcade",)
) -> list[str | Path]:
    """The command line of an `arcade` command, with a config file and a new state directory."""
    folder = Path(tempfile.mkdtemp())
    (folder / "arcade.toml").write_text(config)
    files = ["--config", folder / "arcade.toml", "--state-dir", folder / "state"]
    return [sys.executable, "-m", *module, command, *files, *more]  # type: ignore[list-item]
