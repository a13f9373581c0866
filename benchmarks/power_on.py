"""The row about booting, beside the login prompt of the same boot. It needs root, like the system test."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.line import Line
from tests.system.qemu import CONFIG, Guest, installed

BOOTS = 3
COUNTING = ("-icount", "shift=1")  # the rig's clock, 2 ns an instruction, so the host's load does not decide
GETTY = "/etc/systemd/system/getty@tty1.service.d"
# The stamp comes just before agetty itself runs, so if anything it flatters the prompt.
STAMPED = """[Service]
ExecStart=
ExecStart=-/bin/sh -c 'read up idle </proc/uptime; echo $$up >>/run/prompt; exec /sbin/agetty --noclear -'
"""


def power_on() -> list[Line]:
    as_root = ["sudo"] if os.geteuid() else []
    said = subprocess.check_output([*as_root, sys.executable, "-B", "-m", __name__], text=True)
    menu, prompt = map(float, said.splitlines()[-1].split())
    return [Line("Power-on to the menu, median, s, beside the login prompt", menu, prompt, times=1)]


def _boot(pi: Guest) -> tuple[float, float]:
    """The seconds until the menu, and until the prompt."""
    pi.send("systemctl poweroff")
    pi.wait_until_off()
    pi.boot(*COUNTING)
    pi.run("for _ in {1..100}; do [ -s /run/prompt ] || sleep 2; done")  # asking systemd would slow the boot
    pi.await_status("Waiting for a player")
    pi.expect(lambda: "login:" in pi.run("cat /dev/vcs1"))
    assert pi.unit("NRestarts") == "0"
    return int(pi.unit("ActiveEnterTimestampMonotonic")) / 1e6, float(pi.run("head -1 /run/prompt"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work, installed(Path(work)) as pi:
        pi.write(CONFIG, "")
        pi.run(f"systemctl unmask getty.target && mkdir -p {GETTY}")
        pi.write(f"{GETTY}/stamped.conf", STAMPED)
        print(*map(median, zip(*(_boot(pi) for _ in range(BOOTS)), strict=True)))
