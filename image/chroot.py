"""Runs a Pi's programs on this computer, whatever its processor, and leaves the computer as it was."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from image.tools import Refusal, run

PROJECT = Path(__file__).resolve().parents[1]
SOURCE = "/run/source"  # where the project is, seen from inside
HANDLERS = (Path("/usr/lib/binfmt.d/qemu-aarch64.conf"), Path("/usr/lib/binfmt.d/qemu-arm.conf"))
# Nothing that is started in here outlives it.
APART = ("unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
IN_MEMORY = ("-t", "tmpfs", "none")
# QEMU's default processor signs pointers, which makes Trixie four times slower than this one does.
PI_3 = "cortex-a53"
PI_1 = "arm1176"  # on a later one, pip would choose wheels that a Pi 1 or Zero cannot run
ELF_CLASS = 4  # the byte of a program that is 1 for 32 bits, and 2 for 64
NO_EMULATOR = "this computer cannot run the base's programs: install the package qemu-user-static"


def run_inside(root: Path, *command: str) -> None:
    """Runs a command as the root's own root user, with this computer's network and the project."""
    jail = (*APART, f"--root={root}", "/usr/bin/env", "-i")
    with _furnished(root) as settings:
        if subprocess.run([*jail, "/usr/bin/true"], capture_output=True).returncode == 0:
            status = subprocess.run([*jail, *settings, *command], stdin=subprocess.DEVNULL).returncode
        elif all(map(Path.exists, HANDLERS)) and run_with_emulator(*jail, "/usr/bin/true") == 0:
            status = run_with_emulator(*jail, *settings, *command)
        else:
            raise Refusal(NO_EMULATOR)
    if status:
        raise Refusal(f"`{' '.join(command)}` failed in the image, for the reason above")


def run_with_emulator(*command: str | Path) -> int:
    """Runs a command as root in a user namespace where ARM programs work, and returns its status.

    From Linux 6.7, such a namespace may have a table of interpreters of its own.
    """
    table = "/proc/sys/fs/binfmt_misc"
    register = [f"grep '^:' {handler} >{table}/register" for handler in HANDLERS]
    inside = " && ".join([f"mount -t binfmt_misc none {table}", *register, 'exec "$@"'])
    # Only a process outside can map every user, so the one inside says when it is there, and waits.
    ready, says_ready = os.pipe()
    wait = f'echo >&{says_ready} && read -r && exec "$@"'
    whole = ["unshare", "--user", "bash", "-c", wait, "-", *APART, "sh", "-c", inside, "-", *command]
    with subprocess.Popen(whole, stdin=subprocess.PIPE, pass_fds=[says_ready]) as child:
        os.close(says_ready)
        try:
            with open(ready, "rb") as pipe:
                if pipe.read(1):
                    for ids in ("uid_map", "gid_map"):
                        Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
            child.communicate(b"\n")
        finally:
            child.kill()
    return child.returncode


def bits_of(root: Path) -> int:
    return 32 * (root / "usr/bin/dpkg").read_bytes()[ELF_CLASS]


def os_release(root: Path) -> dict[str, str]:
    lines = (root / "usr/lib/os-release").read_text().splitlines()
    return {key: value.strip('"') for key, _, value in (line.partition("=") for line in lines)}


@contextmanager
def _furnished(root: Path) -> Iterator[list[str]]:
    """Lends the root what it needs of this computer, and yields the environment for its programs."""
    with ExitStack() as stack:
        for place, what in {"dev": ("--rbind", "/dev"), "run": IN_MEMORY, "tmp": IN_MEMORY}.items():
            run("mount", *what, root / place)
            stack.callback(run, "umount", "--recursive", "--lazy", root / place)
        run("mount", "--bind", "-o", "ro,X-mount.mkdir", PROJECT, f"{root}{SOURCE}")

        own, aside = root / "etc/resolv.conf", root / "etc/resolv.conf.own"
        if os.path.lexists(own):
            own.rename(aside)
            stack.callback(aside.rename, own)
        own.symlink_to("/run/resolv.conf")
        stack.callback(own.unlink)
        shutil.copy("/etc/resolv.conf", root / "run")

        settings = {k: v for k, v in os.environ.items() if k.lower().endswith(("_proxy", "_index_url"))}
        settings |= {"PATH": "/usr/sbin:/usr/bin", "LC_ALL": "C.UTF-8", "HOME": "/run"}
        if "PIP_CERT" in os.environ:
            shutil.copy(os.environ["PIP_CERT"], root / "run/pip.crt")
            settings["PIP_CERT"] = "/run/pip.crt"
        if bits_of(root) == 64:
            settings["QEMU_CPU"] = PI_3
        elif os_release(root).get("ID") == "raspbian":
            settings["QEMU_CPU"] = PI_1
        yield [f"{key}={value}" for key, value in settings.items()]
