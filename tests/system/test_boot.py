"""Which boots get another try. A script stands in for QEMU, since a real double fault cannot be ordered."""

import pytest

from rig.kernel import BOOTED
from tests.system import qemu

FAULT = "echo '[    0.712] traps: PANIC: double fault, error_code: 0x0' >>console"
OURS = f"echo '{BOOTED}' >>console"
READY = r"printf '\0000\n'"
HANG = "exec sleep 60"


def boot(folder, first, later):
    script = f"cd {folder}; echo >>tries; if [ $(wc -l <tries) = 1 ]; then {first}; else {later}; fi"
    machine = qemu.Emulated(["sh", "-c", script], folder / "console")
    try:
        machine.boot()
    finally:
        machine.cut_power()


def tries(folder):
    return (folder / "tries").read_text().count("\n")


@pytest.mark.parametrize("then", ["exit", HANG])
def test_a_kernel_that_faults_before_our_code_is_booted_again(tmp_path, then):
    with pytest.warns(UserWarning, match="double fault"):
        boot(tmp_path, f"{FAULT}; {then}", f"{OURS}; {READY}")

    assert tries(tmp_path) == 2


@pytest.mark.parametrize("first", [f"{OURS}; {HANG}", f"{OURS}; {FAULT}", HANG, "exit"])
def test_any_other_hang_or_crash_fails_at_the_first_try(tmp_path, monkeypatch, first):
    monkeypatch.setattr(qemu, "PATIENCE", 0.5)

    with pytest.raises(AssertionError, match="fell silent"):
        boot(tmp_path, first, f"{OURS}; {READY}")

    assert tries(tmp_path) == 1


def test_a_kernel_that_always_faults_fails(tmp_path):
    with pytest.warns(UserWarning, match="double fault"), pytest.raises(AssertionError, match="never booted"):
        boot(tmp_path, FAULT, FAULT)
