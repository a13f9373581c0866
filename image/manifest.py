"""The list of one system that Raspberry Pi Imager needs, to offer its Wi-Fi and user settings."""

from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from image.chroot import bits_of, os_release

# Imager's tag for each family of boards. The first three can run a 64-bit system.
BOARDS = {
    "pi5": "Raspberry Pi 5",
    "pi4": "Raspberry Pi 4",
    "pi3": "Raspberry Pi 3 or Zero 2 W",
    "pi2": "Raspberry Pi 2",
    "pi1": "Raspberry Pi 1 or Zero",
}


class System(NamedTuple):
    release: str
    bits: int
    init_format: str  # how the system expects to be given Imager's settings


def system_in(root: Path) -> System:
    # The release does not tell: the first Trixie images had no cloud-init.
    has_cloud_init = (root / "usr/bin/cloud-init").exists() and (root / "boot/firmware/user-data").exists()
    release = os_release(root)["VERSION_CODENAME"]
    return System(release, bits_of(root), "cloudinit-rpi" if has_cloud_init else "systemd")


def manifest(image: Path, sha256: str, system: System) -> dict[str, Any]:
    boards = list(BOARDS.items())[: 3 if system.bits == 64 else None]
    tags = {f"{family}-{system.bits}bit": name for family, name in boards}
    entry = {
        "name": "Arcade",
        "description": f"The arcade, on Raspberry Pi OS Lite ({system.release.title()}, {system.bits}-bit)",
        "icon": "",
        "url": image.resolve().as_uri(),
        "extract_size": image.stat().st_size,
        "extract_sha256": sha256,
        "image_download_size": image.stat().st_size,
        "release_date": date.today().isoformat(),
        "init_format": system.init_format,
        "devices": list(tags),
    }
    devices = [{"name": name, "description": "", "tags": [tag]} for tag, name in tags.items()]
    return {"imager": {"devices": devices}, "os_list": [entry]}
