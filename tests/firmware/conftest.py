import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from arcade.names import MS
from tests import needs
from tests.firmware.simulator import Pi, SimulatedUno, load_rig

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def build_dir(tmp_path_factory):
    """One for all of xdist's workers, so that the firmware is built once."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "firmware"


@pytest.fixture(scope="session")
def make(build_dir):
    needs.program("avr-g++", "gcc-avr")
    needs.file("/usr/lib/avr/include/avr/io.h", "avr-libc")
    needs.file("/usr/share/arduino/hardware/arduino/avr", "arduino-core-avr")

    def run(*arguments):
        with build_dir.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            command = ["make", f"FIRMWARE={build_dir}", *arguments]
            environment = os.environ | {"MAKEFLAGS": ""}
            return subprocess.run(
                command, cwd=HERE.parents[1], env=environment, capture_output=True, text=True
            )

    return run


@pytest.fixture(scope="session")
def elf(make, build_dir):
    built = make("firmware")
    assert (built.returncode, built.stderr) == (0, "")
    return build_dir / "arcade_terminal.elf"


@pytest.fixture
def new_uno(rig, elf):
    """Powers a board up."""
    return lambda **wiring: SimulatedUno(rig, elf, **wiring)


@pytest.fixture(scope="session")
def rig(tmp_path_factory):
    compiler = needs.program("gcc", "gcc")
    needs.file("/usr/include/simavr/sim_avr.h", "libsimavr-dev")
    needs.file("/usr/include/libelf.h", "libelf-dev")
    library = tmp_path_factory.mktemp("rig") / "rig.so"
    flags = ["-O2", "-Wall", "-shared", "-fPIC", "-isystem", "/usr/include/simavr"]
    subprocess.run([compiler, *flags, HERE / "rig.c", "-o", library, "-lsimavr", "-lelf"], check=True)
    return load_rig(library)


@pytest.fixture
def uno(new_uno):
    """Powered up, and showing its waiting screen."""
    uno = new_uno()
    uno.run(400 * MS)
    return uno


@pytest.fixture
def pi(uno):
    return Pi(uno)
