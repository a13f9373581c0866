"""Other programs, and what is said while they run."""

import os
import shutil
import subprocess
from pathlib import Path

PATH = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"
PACKAGES = {
    "mcopy": "mtools",
    "e2fsck": "e2fsprogs",
    "resize2fs": "e2fsprogs",
    "losetup": "mount",
    "fstrim": "util-linux",
    "unshare": "util-linux",
}


class Refusal(Exception):
    """Why no image can be made, and the cure."""


def announce(step: str) -> None:
    print(f"==> {step}", flush=True)


def check_tools() -> None:
    if missing := {package for tool, package in PACKAGES.items() if not shutil.which(tool, path=PATH)}:
        raise Refusal(f"install these packages first: {' '.join(sorted(missing))}")


def run(*command: str | Path) -> str:
    env = os.environ | {"PATH": PATH, "LC_ALL": "C.UTF-8", "MTOOLS_SKIP_CHECK": "1"}
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise Refusal(f"`{' '.join(map(str, command))}` failed: {done.stdout}{done.stderr}".strip())
    return done.stdout.strip()
