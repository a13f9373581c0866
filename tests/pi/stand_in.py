"""A stand-in for Raspberry Pi OS Lite: Debian, with its Pi kernel and firmware, in the same layout.

The files in base/ imitate the parts of the real system that `make image` has to get on with.
"""

import shutil
import subprocess
from pathlib import Path

from image.chroot import PI_3, run_with_emulator
from image.disk import MIB, SECTOR
from image.tools import run
from rig.kernel import CACHE, Kernel, locked
from tests.system.image import install_modules, make_initramfs, mask_generators

HERE = Path(__file__).parent
# Most of the installer's packages are here already, since an emulated dpkg would take half an hour.
PACKAGES = (
    "apt ca-certificates dbus e2fsprogs fdisk kmod make passwd systemd systemd-sysv udev gcc libasound2-dev "
    "libc6-dev python3-cbor2 python3-dev python3-pil python3-pip python3-setuptools python3-systemd "
    "python3-venv python3-wheel fontconfig fonts-dejavu-core fonts-nanum fonts-quicksand"
)
EARLY_DRIVERS = ("crc32c_generic", "ext4", "bcm2835", "sdhci-iproc")
LATE_DRIVERS = (
    "i2c-dev i2c-bcm2835 dwc2 snd-usb-audio usbhid hid-generic evdev vfat nls_cp437 nls_ascii nls_utf8"
)
BOOT_AT, ROOT_AT, END = 8 * MIB, 136 * MIB, 1160 * MIB
# Each would cost the emulated Pi seconds at every boot.
UNWANTED = (
    "nftables "  # this kernel comes without its modules
    "timers.target getty.target e2scrub_reap ldconfig systemd-firstboot systemd-logind systemd-networkd "
    "systemd-networkd.socket systemd-network-generator systemd-udev-load-credentials systemd-hwdb-update "
    "systemd-journal-catalog-update modprobe@drm modprobe@fuse modprobe@configfs modprobe@efi_pstore "
    "dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount"
)


def make_base(suite: str, architecture: str, work: Path) -> Path:
    root, base = work / "root", work / "base.img"
    with locked(f"arm-{suite}-{architecture}"):
        run("cp", "-a", _debian(suite, architecture), root)
    shutil.copytree(HERE / "base", root, dirs_exist_ok=True)
    (root / "var/lib/dbus/machine-id").unlink(missing_ok=True)
    run("systemctl", "--root", root, "enable", "userconfig", "grow-root")
    run("systemctl", "--root", root, "mask", *UNWANTED.split())
    mask_generators(root)
    if architecture == "arm64":
        _make_bootable(root, work)
    shutil.rmtree(root / "debs")
    _pack(root, base)
    shutil.rmtree(root)
    return base


def _debian(suite: str, architecture: str) -> Path:
    root = CACHE / f"arm-{suite}-{architecture}"
    if not root.exists():
        run("rm", "-rf", "--one-file-system", draft := root.with_suffix(".partial"))
        processor = [f"QEMU_CPU={PI_3}"] if architecture == "arm64" else []
        status = run_with_emulator(
            "env", *processor, "mmdebstrap", "--mode=root", "--variant=essential", f"--arch={architecture}",
            "--components=main,non-free-firmware", '--aptopt=Acquire::Check-Date "false"',
            "--skip=check/qemu", "--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/doc/*",
            f'--customize-hook=bash {HERE}/bootstrap.sh "$1" {PACKAGES}',
            suite, draft, "http://deb.debian.org/debian",
        )  # fmt: skip
        assert status == 0
        draft.rename(root)
    return root


def _make_bootable(root: Path, work: Path) -> None:
    boot, unpacked = root / "boot/firmware", _unpacked(root / "debs")
    (modules,) = (unpacked / "lib/modules").iterdir()
    kernel = Kernel(unpacked, modules.name)
    shutil.copytree(unpacked / "usr/lib/raspi-firmware", boot, dirs_exist_ok=True)
    shutil.copy(kernel.image, boot / "kernel8.img")
    shutil.copy(next(unpacked.rglob("bcm2837-rpi-3-b.dtb")), boot)
    install_modules(kernel, LATE_DRIVERS.split(), root)
    busybox = next(unpacked.glob("**/bin/busybox"))
    shutil.move(make_initramfs(kernel, EARLY_DRIVERS, busybox, "/dev/mmcblk?p2", work), boot / "initramfs8")


def _unpacked(debs: Path) -> Path:
    (linux,) = debs.glob("linux-image-*.deb")
    tree = CACHE / linux.name.partition("_")[0]
    with locked(tree.name):
        if not tree.exists():
            run("rm", "-rf", draft := CACHE / f"{tree.name}-partial")
            for deb in debs.iterdir():
                run("dpkg", "-x", deb, draft)
            (draft / "lib").symlink_to("usr/lib")
            run("depmod", "-b", draft, tree.name.removeprefix("linux-image-"))
            draft.rename(tree)
    return tree


def _pack(root: Path, base: Path) -> None:
    with base.open("wb") as file:
        file.truncate(END)
    sectors = (ROOT_AT - BOOT_AT) // SECTOR
    table = f"label-id: 0xa7cade01\n{BOOT_AT // SECTOR},{sectors},c\n{ROOT_AT // SECTOR},,83\n"
    subprocess.run(["/sbin/sfdisk", "--quiet", base], input=table, text=True, check=True)
    run("mformat", "-i", f"{base}@@{BOOT_AT}", "-F", "-T", str(sectors), "-v", "bootfs")
    files = list((root / "boot/firmware").iterdir())
    run("mcopy", "-i", f"{base}@@{BOOT_AT}", "-s", *files, "::")
    run("rm", "-r", *files)
    size = f"{(END - ROOT_AT) // MIB}M"
    run("mke2fs", "-q", "-t", "ext4", "-L", "rootfs", "-E", f"offset={ROOT_AT}", "-d", root, base, size)
