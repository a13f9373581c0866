"""Runs a function of this project inside the emulated kernel, and brings back what it returns."""

import compileall
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rig.kernel import BOOT_TRIES, SAY_BOOTED, died_booting, kernel

PROJECT = Path(__file__).parent.parent
MODULES = (
    "virtio_pci",
    "9pnet_virtio",
    "9p",
    "gpio-sim",
    "i2c-dev",
    "i2c-stub",
    "snd-dummy",
    "evdev",
    "uinput",
)
ENLARGE = "spidev.bufsiz=32768"  # it is built in, so it takes no argument as a module does
ARGUMENTS = {"i2c-stub": "chip_addr=0x3c,0x08"}

INIT = """#!/busybox sh
for kind in proc:/proc sysfs:/sys devtmpfs:/dev; do /busybox mount -t ${{kind%:*}} none ${{kind#*:}}; done
{steps}
/busybox mount -t configfs none /sys/kernel/config
/busybox ip link set lo up
cd /project
PATH=/usr/bin HOME=/root LANG=C.UTF-8 PYTHONPATH=/project {python} -m rig.guest
/busybox poweroff -f
"""


def run(
    job: Callable[..., Any],
    *args: Any,
    share: Sequence[Path] = (),
    seconds: float = 900,
    modules: Mapping[str, str] = {},
    devices: Sequence[str] = (),
) -> Any:
    """Calls `job(*args)` as root on one emulated CPU. The arguments and the result travel as JSON.

    Time there counts instructions, 2 ns each, and leaps over sleep, so the host's load changes nothing.
    The guest has no network. It reads /usr, this Python and `share`, and a copy of the project.
    `modules` are more of the kernel's, each with its arguments, and `devices` more of QEMU's options.
    """
    folders = sorted({Path("/usr"), Path(sys.base_prefix), Path(sys.prefix), *share})
    with tempfile.TemporaryDirectory(prefix="rig-") as scratch:
        work = Path(scratch)
        (out := work / "out").mkdir()
        source = str(Path(job.__code__.co_filename).relative_to(PROJECT).with_suffix(""))
        (out / "job.json").write_text(json.dumps([source.replace("/", "."), job.__name__, args]))
        command = [
            *("qemu-system-x86_64", "-accel", "tcg", "-icount", "shift=1,sleep=off", "-m", "768"),
            *("-cpu", "Nehalem"),  # lgpio's wheel dies on the default CPU
            *("-nodefaults", "-display", "none", "-no-reboot", "-serial", f"file:{work}/console"),
            *(
                "-kernel",
                str(kernel().image),
                "-initrd",
                str(_initramfs(work, folders, ARGUMENTS | dict(modules))),
            ),
            # A Pi's kernel is preemptible too.
            *("-append", f"console=ttyS0 quiet panic=-1 preempt=full mitigations=off tsc=reliable {ENLARGE}"),
            *("-virtfs", f"local,path={out},mount_tag=out,security_model=none"),
            *devices,
        ]
        for n, folder in enumerate(folders):
            options = "security_model=none,readonly=on,multidevs=remap"
            command += ["-virtfs", f"local,path={folder},mount_tag=share{n},{options}"]
        try:
            for _ in range(BOOT_TRIES):
                subprocess.run(command, check=True, timeout=seconds, stdin=subprocess.DEVNULL)
                if not died_booting(work / "console"):
                    break
            return json.loads((out / "result.json").read_text())
        except (subprocess.TimeoutExpired, FileNotFoundError):
            console = (work / "console").read_text(errors="replace")
            raise RuntimeError(f"{job.__name__} did not finish in the rig:\n{console[-6000:]}") from None


def _initramfs(work: Path, folders: Sequence[Path], arguments: Mapping[str, str]) -> Path:
    root = work / "root"
    for name in ("proc", "sys", "dev", "tmp", "root", "out", "etc"):
        (root / name).mkdir(parents=True)
    for name in ("bin", "lib", "lib64"):
        (root / name).symlink_to(f"usr/{name}")
    shutil.copy(shutil.which("busybox") or "busybox", root)
    for name in ("arcade", "benchmarks", "rig", "tests"):
        shutil.copytree(PROJECT / name, root / "project" / name, ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(root / "project", quiet=2)
    steps = [SAY_BOOTED]
    for module in kernel().modules(*MODULES, *arguments):
        shutil.copy(module, root)
        steps.append(f"/busybox insmod /{module.name} {arguments.get(module.stem, '')}")
    mount = "/busybox mount -t 9p -o trans=virtio,msize=262144"
    steps.append(f"{mount} out /out")
    for n, folder in enumerate(map(shlex.quote, map(str, folders))):
        steps.append(f"/busybox mkdir -p {folder}; {mount},ro,cache=loose share{n} {folder}")
    (root / "init").write_text(INIT.format(steps="\n".join(steps), python=shlex.quote(sys.executable)))
    (root / "init").chmod(0o755)
    names = b"\0".join(os.fsencode(path.relative_to(root)) for path in sorted(root.rglob("*")))
    with (archive := work / "initramfs").open("wb") as file:
        command = ["cpio", "--quiet", "-0oH", "newc", "-R", "0:0"]
        subprocess.run(command, input=names, stdout=file, cwd=root, check=True)
    return archive
