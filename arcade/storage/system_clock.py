"""The computer's own date, and whether it can be believed. The daemon only ever reads it."""

from contextlib import suppress
from pathlib import Path
from time import time

ROOT = Path("/")
EARLIEST = 1_735_689_600  # 2025. A clock chip that was never set, or has no battery, counts from before that
LATEST = 4_102_444_800  # 2100
AGREES = 60  # seconds


def seconds() -> float:
    return time()


def boot() -> str:
    """It changes when the computer starts, and not when the daemon does."""
    with suppress(OSError):
        return (ROOT / "proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


def is_right() -> bool:
    """A computer with no device tree is no Pi or the like, and has a clock with a battery."""
    is_a_board = (ROOT / "sys/firmware/devicetree").exists()
    return not is_a_board or _is_set_by_ntp() or _is_set_by_a_chip()


def _is_set_by_a_chip() -> bool:
    for chip in ROOT.glob("sys/class/rtc/rtc*/since_epoch"):
        with suppress(OSError, ValueError):  # one that has lost its power refuses to be read
            if (held := int(chip.read_text())) >= EARLIEST and abs(held - seconds()) < AGREES:
                return True
    return False


def _is_set_by_ntp() -> bool:
    """The service's sandbox forbids asking the kernel, so timedated is asked about chrony and ntpd."""
    if (ROOT / "run/systemd/timesync/synchronized").exists():
        return True
    if any((ROOT / "run" / name).exists() for name in ("chrony", "ntpd.pid")):
        import subprocess

        with suppress(OSError, subprocess.SubprocessError):
            question = ["timedatectl", "show", "--value", "--property=NTPSynchronized"]
            return subprocess.run(question, capture_output=True, timeout=1).stdout.strip() == b"yes"
    return False
