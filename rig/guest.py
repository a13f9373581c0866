"""The first Python process inside the rig: it makes the machine look like a Pi 4, and runs the job."""

import json
import subprocess
from importlib import import_module
from pathlib import Path

from rig.header import LINES
from rig.plugs import SimChip


def main() -> None:
    SimChip("expander", "raspberrypi-exp-gpio", LINES)  # first, so that the header is not chip 0
    SimChip("header", "pinctrl-bcm2711", LINES)
    Path("/tmp/cpuinfo").write_text("Revision : c03114\n")
    subprocess.run(["/busybox", "mount", "--bind", "/tmp/cpuinfo", "/proc/cpuinfo"], check=True)
    module, name, args = json.loads(Path("/out/job.json").read_text())
    result = getattr(import_module(module), name)(*args)
    Path("/out/result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
