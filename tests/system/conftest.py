"""The one machine that all of the system test's steps share."""

import os
from pathlib import Path

import pytest

from rig.kernel import kernel
from tests.system.image import DRIVERS, make_disk, make_initramfs
from tests.system.qemu import CONFIG, Guest


@pytest.fixture(scope="session")
def pi(tmp_path_factory):
    work, linux = tmp_path_factory.mktemp("system"), kernel()
    disk = make_disk(os.environ.get("SUITE", "bookworm"), linux, work)
    initramfs = make_initramfs(linux, DRIVERS, Path("/bin/busybox"), "/dev/vda", work)
    guest = Guest(linux.image, initramfs, disk)
    try:
        guest.boot()
        yield guest
    finally:
        guest.cut_power()
        disk.unlink()


@pytest.fixture(scope="module")
def borrowed(pi):
    """The machine, for a file in steps/. It gets its config and its scores back afterwards."""
    folders = f"{CONFIG.rpartition('/')[0]} /var/lib/arcade"
    pi.run(
        f"systemctl stop arcade && tar -cPf /root/lent.tar {folders} && find /var/lib/arcade -type f -delete"
    )
    yield pi
    pi.run(f"systemctl stop arcade && rm -r {folders} && tar -xPf /root/lent.tar")
    pi.run("modprobe --remove snd-dummy")  # mixing for it takes most of an emulated processor
