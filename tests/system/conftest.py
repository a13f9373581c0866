"""The one machine that all of the system test's steps share."""

import pytest

from tests.system.qemu import CONFIG, installed


@pytest.fixture(scope="session")
def pi(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("system")) as guest:
        yield guest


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
