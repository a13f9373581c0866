"""The first Python process inside the rig: it makes the machine look like a Pi 4, and runs the job."""

import json
import subprocess
from importlib import import_module
from pathlib import Path

from rig.header import LINES


def make_chip(name: str, label: str) -> None:
    bank = Path("/sys/kernel/config/gpio-sim", name, "bank")
    bank.mkdir(parents=True)
    (bank / "num_lines").write_text(str(LINES))
    (bank / "label").write_text(label)
    (bank.parent / "live").write_text("1")


def main() -> None:
    make_chip("expander", "raspberrypi-exp-gpio")  # first, so that the header is not chip 0
    make_chip("header", "pinctrl-bcm2711")
    Path("/tmp/cpuinfo").write_text("Revision : c03114\n")
    subprocess.run(["/busybox", "mount", "--bind", "/tmp/cpuinfo", "/proc/cpuinfo"], check=True)
    module, name, args = json.loads(Path("/out/job.json").read_text())
    result = getattr(import_module(module), name)(*args)
    Path("/out/result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
