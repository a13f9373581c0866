"""A Debian disk on which `make install` has been run, and the initramfs that boots it."""

import hashlib
import os
import shutil
import ssl
import subprocess
from collections.abc import Sequence
from pathlib import Path

from rig.kernel import CACHE, SAY_BOOTED, Kernel, locked

PROJECT = Path(__file__).parents[2]
SOURCE = "/home/pi/arcade"  # the clone, in the guest
CLONED = ("arcade", "deploy", "docs", "examples", "firmware", "CHANGELOG.md", "Makefile", "README.md")
PACKAGING = ("LICENSE", "pyproject.toml", "setup.cfg")
BASE_PACKAGES = "ca-certificates dbus kmod make systemd systemd-sysv udev"
BOOT_CONFIG = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"
DRIVERS = ("virtio_pci", "virtio_blk", "crc32c_generic", "ext4", "gpio-sim")
LATE_DRIVERS = (
    "i2c-dev",
    "i2c-stub",
    "spi-sim",
    "pwm-sim",
    "bochs",
    "snd-dummy",
    "evdev",
    "uinput",
    "virtio_net",
)


def make_disk(
    suite: str, kernel: Kernel, work: Path, packages: str = "", drivers: Sequence[str] = ()
) -> Path:
    """`packages` and `drivers` are more than the system test has."""
    root = work / "root"
    with locked(f"system-{suite}"):
        _run("cp", "-a", _installed(suite), root)
    if packages:
        apt = "PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive apt-get -qq"
        _inside(root, "sh", "-c", f"{apt} update && {apt} install --no-install-recommends {packages}")
    _install(root)  # the cached install may be of older code
    pip = ["/opt/arcade/current/bin/python", "-m", "pip"]
    _inside(root, *pip, "install", "--quiet", f"{SOURCE}/examples/games")
    shutil.copytree(Path(__file__).with_name("guest"), root, dirs_exist_ok=True)
    install_modules(kernel, [*LATE_DRIVERS, *drivers], root)
    _run("systemctl", "--root", root, "enable", "pretend-pi.service", "remote-control.service")
    _run("systemctl", "--root", root, "mask", "getty.target", "timers.target", "e2scrub_reap.service")
    mask_generators(root)
    _run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, work / "disk", "2G")
    shutil.rmtree(root)
    return work / "disk"


def mask_generators(root: Path) -> None:
    """All but fstab's. systemd gives them 90 s together, and gives up the boot if they take longer."""
    (masks := root / "etc/systemd/system-generators").mkdir(exist_ok=True)
    for generator in (root / "usr/lib/systemd/system-generators").iterdir():
        if "fstab" not in generator.name:
            (masks / generator.name).symlink_to(os.devnull)


def install_modules(kernel: Kernel, drivers: Sequence[str], root: Path) -> None:
    modules = root / "usr/lib/modules" / kernel.release
    modules.mkdir(parents=True)
    for module in kernel.modules(*drivers):
        shutil.copy(module, modules)
    for index in ("order", "builtin", "builtin.modinfo"):
        (modules / f"modules.{index}").touch()
    _run("depmod", "-b", root, kernel.release)


def make_initramfs(kernel: Kernel, drivers: Sequence[str], busybox: Path, disk: str, work: Path) -> Path:
    root = work / "initramfs"
    for folder in ("bin", "dev", "disk"):
        (root / folder).mkdir(parents=True)
    shutil.copy(busybox, root / "bin")
    modules = [Path(shutil.copy(module, root)).name for module in kernel.modules(*drivers)]
    script = [
        "#!/bin/busybox sh",
        "busybox mount -t devtmpfs dev /dev",
        SAY_BOOTED,
        *(f"busybox insmod /{module}" for module in modules),
        f"until busybox mount -t ext4 {disk} /disk; do busybox sleep 1; done",
        "exec busybox switch_root /disk /sbin/init",
    ]
    (root / "init").write_text("\n".join(script))
    (root / "init").chmod(0o755)
    _run("sh", "-c", "find . | cpio --quiet -o -H newc > ../initramfs.cpio", cwd=root)
    return work / "initramfs.cpio"


def _installed(suite: str) -> Path:
    """A root with a first install in it. It is made again when the installer or its lists change."""
    names = ("install.sh", "releases.sh", "packages.txt")
    inputs = [(PROJECT / "deploy" / name).read_text() for name in names]
    digest = hashlib.sha256("".join([BASE_PACKAGES, BOOT_CONFIG, *inputs]).encode()).hexdigest()
    root, stamp = CACHE / f"system-{suite}", CACHE / f"system-{suite}.digest"
    if not (stamp.exists() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        _run("rm", "-rf", "--one-file-system", root)
        options = ["--variant=apt", f"--include={BASE_PACKAGES}", "--dpkgopt=force-unsafe-io"]
        # Apt's lists can look stale or early to a machine whose mirror or clock is out of step.
        _run("mmdebstrap", *options, '--aptopt=Acquire::Check-Date "false"', suite, root)
        (root / "boot/firmware").mkdir()
        (root / "boot/firmware/config.txt").write_text(BOOT_CONFIG)
        _install(root)
        _run("chroot", root, "apt-get", "clean")
        stamp.write_text(digest)
    return root


def _install(root: Path) -> None:
    clone = root / SOURCE.lstrip("/")
    shutil.rmtree(clone, ignore_errors=True)
    clone.mkdir(parents=True)
    _run("cp", "-r", *CLONED, *PACKAGING, clone, cwd=PROJECT)
    _inside(root, "make", "-C", SOURCE, "install")


def _inside(root: Path, *command: str) -> None:
    """Runs in a chroot, which has the host's network and speed. The running guest has neither."""
    shutil.copy(
        ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt", root / "host.crt"
    )
    passed = [f"{k}={v}" for k, v in os.environ.items() if k.lower().endswith(("_proxy", "_index_url"))]
    jail = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", f"--root={root}"]
    _run(*jail, "env", "-i", "PATH=/usr/bin", "PIP_CERT=/host.crt", *passed, *command)


def _run(*command: str | Path, cwd: Path | None = None) -> None:
    env = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin"}
    subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, check=True, timeout=1800)
