"""Card images, made from a stand-in by the real `make image`."""

import subprocess
from pathlib import Path

from image.chroot import PROJECT, run_inside
from image.disk import mounted
from image.tools import run


def make_image(base: Path, image: Path) -> subprocess.CompletedProcess[str]:
    command = ["make", "--silent", "image", f"BASE={base}", f"IMAGE={image}"]
    return subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def write_card(image: Path, card: Path) -> None:
    """A copy of the image, with the test's remote control and RPi.GPIO added."""
    run("cp", "--sparse=always", image, card)
    with mounted(card) as root:
        for name in ("etc/systemd/system/remote-control.service", "usr/local/bin/remote-control"):
            run("cp", PROJECT / "tests/system/guest" / name, root / name)
        run("systemctl", "--root", root, "enable", "remote-control")
        run_inside(root, "/opt/arcade/current/bin/python", "-m", "pip", "install", "--quiet", "RPi.GPIO")
