"""A machine in QEMU, with a root shell, a cabinet's buttons and lamps, and a plug to pull."""

import base64
import json
import os
import re
import select
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from PIL import Image

from rig.kernel import BOOT_TRIES, died_booting, kernel
from tests.system.image import DRIVERS, SOURCE, make_disk, make_initramfs

PATIENCE = 1800  # seconds; an emulated CPU on a busy host is very slow
CONFIG = "/etc/arcade/arcade.toml"
STATE = "/var/lib/arcade"
AS_A_USER = "runuser -u nobody --"
IN_THE_GROUP = "runuser -u nobody -g nogroup -G arcade --"
PAGE_PORT = 8422
LOGGED, NO_TV_YET = "systemd.journald.forward_to_console", "modprobe.blacklist=bochs"
INPUTS = {"red": 5, "green": 6, "blue": 7, "yellow": 8, "black": 12, "launch": 13, "drain": 16, "target1": 23}
LAMPS = {"red": 18, "green": 19, "blue": 20, "yellow": 21}


class Emulated:
    """A machine whose `remote-control` service is on QEMU's standard input and output."""

    between_keys = 0.35  # seconds

    def __init__(self, command: list[str | Path], console: Path) -> None:
        self.console = console
        self._monitor = console.with_name("monitor")
        self._command = [*command, "-monitor", f"unix:{self._monitor},server,nowait"]
        self._qemu: subprocess.Popen[bytes] | None = None

    def boot(self, *options: str) -> None:
        for _ in range(BOOT_TRIES):
            self.console.unlink(missing_ok=True)
            self._qemu = subprocess.Popen([*self._command, *options], stdin=PIPE, stdout=PIPE, bufsize=0)
            if self._kernel_survives():
                self._answer()
                return
            self.cut_power()
        raise AssertionError(f"the kernel never booted in {BOOT_TRIES} tries")

    def cut_power(self) -> None:
        """Whatever the guest's kernel has not yet sent to the disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.communicate()
            self._qemu = None

    def wait_until_off(self) -> None:
        self._qemu.wait(PATIENCE)
        self.cut_power()

    def send(self, command: str) -> None:
        self._qemu.stdin.write(f"{command}\n".encode())

    def attempt(self, command: str) -> tuple[int, str]:
        self.send(command)
        return self._answer()

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave {status}:\n{output}"
        return output

    def expect(self, read: Callable[[], object], wanted: object = True, limit: int = 180) -> None:
        deadline = time.monotonic() + limit
        while (found := read()) != wanted:
            assert time.monotonic() < deadline, (
                f"{found!r} never became {wanted!r}; the log is:\n{self.log()}"
            )
            time.sleep(0.3)

    def await_status(self, start: str) -> None:
        self.expect(lambda: self.unit("StatusText")[: len(start)], start)

    def await_log(self, words: str) -> None:
        self.expect(lambda: words in self.log())

    def write(self, path: str, text: str) -> None:
        self.run(f"base64 -d <<<'{base64.b64encode(text.encode()).decode()}' >{path}")

    def start_with(self, config: str) -> None:
        self.write(CONFIG, config)
        self.run("systemctl restart arcade")

    def scores(self) -> list[tuple[str, int]]:
        rows = json.loads(self.run(f"{IN_THE_GROUP} arcade scores --json"))
        return [(row["game"], row["score"]) for row in rows]

    def unit(self, name: str) -> str:
        return self.run(f"systemctl show --value --property {name} arcade")

    def log(self, options: str = "--boot") -> str:
        return self.run(f"journalctl --unit arcade --output cat {options}")

    def type(self, *keys: str) -> None:
        for key in keys:
            self.hold(key, 150)

    def hold(self, key: str, ms: int) -> None:
        self._ask(f"sendkey {key} {ms}")
        time.sleep(ms / 1000 + self.between_keys)

    def look(self) -> Image.Image:
        """What is on its screen."""
        self._ask(f"screendump {(dump := self.console.with_name('screen.ppm'))}")
        with Image.open(dump) as picture:
            return picture.copy()

    def _ask(self, command: str) -> str:
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(self._monitor))
            monitor.sendall(f"{command}\n".encode())
            said = b""
            while said.count(b"(qemu) ") < 2:
                said += (more := monitor.recv(4096))
                assert more, "QEMU has gone"
            return said.decode()

    def _kernel_survives(self) -> bool:
        """Waits for the guest's first word, or for its end."""
        deadline = time.monotonic() + PATIENCE
        while True:
            heard = select.select([self._qemu.stdout], [], [], 0.2)[0]
            if died_booting(self.console):
                return False
            if heard:
                return True
            assert time.monotonic() < deadline, self._silence(b"")

    def _silence(self, heard: bytes) -> str:
        said = self.console.read_text(errors="replace") if self.console.exists() else ""
        return f"the guest fell silent after {heard!r}:\n{said}"

    def _answer(self) -> tuple[int, str]:
        heard, pipe = b"", self._qemu.stdout
        while not (end := re.search(rb"\0(\d+)\n", heard)):
            more = select.select([pipe], [], [], PATIENCE)[0] and os.read(pipe.fileno(), 65536)
            assert more, self._silence(heard)
            heard += more
        return int(end[1]), heard[: end.start()].decode(errors="replace").strip()


class Guest(Emulated):
    """An x86 machine with a simulated header."""

    def __init__(self, kernel: Path, initramfs: Path, disk: Path) -> None:
        console = disk.with_name("console.log")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        command = [
            "qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot",
            "-accel", "tcg", "-cpu", "Nehalem", "-m", "1024",
            "-kernel", kernel, "-initrd", initramfs,
            "-append", f"console=ttyS0 quiet panic=-1 mitigations=off {LOGGED} {NO_TV_YET}",
            "-device", "bochs-display,xres=1280,yres=720,romfile=",
            "-drive", f"file={disk},format=raw,if=virtio",
            "-netdev", f"user,id=page,restrict=on,hostfwd=tcp:127.0.0.1:{self._port}-:{PAGE_PORT}",
            "-device", "virtio-net-pci,netdev=page,romfile=",
            "-serial", f"file:{console}",
            "-chardev", "stdio,id=shell,signal=off", "-serial", "chardev:shell",
        ]  # fmt: skip
        super().__init__(command, console)

    def connect(self) -> str:
        """Plugs in a network, until the next boot, that reaches nothing. Returns the page's address."""
        self.run("modprobe virtio_net && systemctl start systemd-networkd-wait-online")
        return f"http://127.0.0.1:{self._port}"

    def start_upgrade(self, installer: str = f"make --silent -C {SOURCE} install") -> None:
        install = f"{installer} >/run/upgrade.log 2>&1; echo $? >/run/upgrade.status"
        self.run(f"rm -f /run/upgrade.status; ({install}) >/dev/null 2>&1 &")

    def end_of_upgrade(self) -> tuple[int, str]:
        self.run("until [ -s /run/upgrade.status ]; do sleep 2; done")
        return self.attempt("cat /run/upgrade.log; exit $(</run/upgrade.status)")

    def tap(self, *names: str) -> None:
        self.run(f"tap {' '.join(str(INPUTS[name]) for name in names)}")

    def lamps(self) -> list[str]:
        levels = self.run(f"cat {' '.join(f'/run/header/sim_gpio{n}/value' for n in LAMPS.values())}")
        return [colour for colour, level in zip(LAMPS, levels.split(), strict=True) if level == "1"]


@contextmanager
def installed(work: Path) -> Iterator[Guest]:
    """A Debian with the arcade on it, at its first boot."""
    linux = kernel()
    disk = make_disk(os.environ.get("SUITE", "bookworm"), linux, work)
    initramfs = make_initramfs(linux, DRIVERS, Path("/bin/busybox"), "/dev/vda", work)
    guest = Guest(linux.image, initramfs, disk)
    try:
        guest.boot()
        yield guest
    finally:
        guest.cut_power()
        disk.unlink()
