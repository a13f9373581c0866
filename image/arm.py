"""Runs a Pi's programs on this computer, whatever its processor, and leaves the computer as it was."""

import os
import shlex
import subprocess
from pathlib import Path

HANDLERS = ("/usr/lib/binfmt.d/qemu-aarch64.conf", "/usr/lib/binfmt.d/qemu-arm.conf")
# Nothing that is started in here outlives it, and nothing that is mounted is seen outside.
APART = ("unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")


def run_with_emulator(*command: str | Path) -> int:
    """Runs a command as root in a user namespace where ARM programs work, and returns its status.

    From Linux 6.7, such a namespace may have a table of interpreters of its own.
    """
    table = "/proc/sys/fs/binfmt_misc"
    register = [f"grep '^:' {shlex.quote(handler)} >{table}/register" for handler in HANDLERS]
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
