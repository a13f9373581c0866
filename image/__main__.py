"""`python3 -m image BASE IMAGE`, as root."""

import hashlib
import json
import os
import signal
import sys
import tempfile
from pathlib import Path

from image import appliance, disk
from image.manifest import System, manifest, system_in
from image.tools import Refusal, announce, check_tools

ROOM = 1024 * disk.MIB  # for the compiler, the libraries and the arcade


def make_image(base: Path, image: Path) -> None:
    if image.exists() and image.samefile(base):
        raise Refusal(f"{image} is the base itself: give the new image another name, with IMAGE=")
    check_tools()
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=image.parent) as scratch:
        draft = Path(scratch, "card.img")
        system = _build(base, draft)
        announce("Working out the checksum")
        with draft.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        draft.replace(image)
    checksum, listing = Path(f"{image}.sha256"), image.with_suffix(".rpi-imager-manifest")
    checksum.write_text(f"{sha256}  {image.name}\n")
    listing.write_text(json.dumps(manifest(image, sha256, system), indent=2) + "\n")
    for path in (image, checksum, listing):
        os.chown(path, int(os.environ.get("SUDO_UID", -1)), int(os.environ.get("SUDO_GID", -1)))
    announce(f"Made {image}. To write it to a card, open {listing} in Raspberry Pi Imager")


def _build(base: Path, draft: Path) -> System:
    announce(f"Copying {base}")
    disk.unpack(base, draft)
    announce("Making room")
    disk.grow(draft, ROOM)
    with disk.mounted(draft) as root:
        appliance.check_is_unused(root)
        system = system_in(root)
        announce(f"Installing into {system.bits}-bit {system.release.title()}, which is slow under emulation")
        appliance.install(root)
        announce("Getting it ready for its first boot")
        appliance.make_ready(root)
        appliance.check_is_unused(root)
    return system


def main(base: str, image: str) -> str | None:
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    os.umask(0o022)
    try:
        make_image(Path(base).expanduser(), Path(image).expanduser())
    except (Refusal, OSError) as error:
        return f"No image was made: {error}"
    except KeyboardInterrupt:
        return "No image was made: interrupted"
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
