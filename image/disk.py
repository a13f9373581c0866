"""A card's image as a file: a FAT partition to boot from, and then an ext4 root."""

import ctypes
import gzip
import lzma
import os
import struct
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from image.tools import Refusal, run

MIB = 1 << 20
SECTOR = 512
TABLE_AT = 446
ENTRY = struct.Struct("<4xB3xII")  # a partition's type, first sector and number of sectors
FAT32, LINUX = 0x0C, 0x83
CLONE_NEWNS = 0x20000


class Partition(NamedTuple):
    start: int  # in bytes
    size: int


def partitions(image: Path) -> tuple[Partition, Partition]:
    with image.open("rb") as file:
        return _read_table(file.read(SECTOR))


def unpack(base: Path, image: Path) -> None:
    """Copies the base, which may be compressed. Empty stretches take no room in the copy."""
    try:
        with _opened(base) as source, image.open("wb") as copy:
            chunk = source.read(MIB)
            size = sum(_read_table(chunk)[1])
            while chunk:
                if chunk.count(0) == len(chunk):
                    copy.seek(len(chunk), os.SEEK_CUR)
                else:
                    copy.write(chunk)
                if sys.stdout.isatty():
                    print(f"    {min(100, 100 * copy.tell() // size)}%", end="\r", flush=True)
                chunk = source.read(MIB)
            if copy.truncate() < size:
                raise EOFError("it ends too soon")
    except (EOFError, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error) as error:
        raise Refusal(f"{base} is damaged ({error}): download it again") from None


def grow(image: Path, more: int) -> None:
    """Lengthens the root. The disk's id stays, since the system finds its partitions by it."""
    _, root = partitions(image)
    with image.open("r+b") as file:
        file.truncate(root.start + root.size + more)
        file.seek(TABLE_AT + 2 * ENTRY.size - 4)
        file.write(struct.pack("<I", (root.size + more) // SECTOR))
    with _root_device(image) as device:
        run("e2fsck", "-f", "-p", device)
        run("resize2fs", device)


@contextmanager
def mounted(image: Path) -> Iterator[Path]:
    """The image's files, as a running Pi has them. Only this process and its children see the mounts."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNS):
        raise Refusal("this system does not allow mounts: in a container, it must be a privileged one")
    run("mount", "--make-rprivate", "/")
    with tempfile.TemporaryDirectory(prefix="arcade-image-") as scratch, ExitStack() as stack:
        root, boot = Path(scratch, "root"), Path(scratch, "boot")
        root.mkdir()
        with _root_device(image) as device:
            run("mount", "-t", "ext4", device, root)
        stack.callback(run, "umount", "--recursive", "--lazy", root)
        if not (root / "boot/firmware").is_dir():
            raise Refusal("the base has no /boot/firmware: it must be Raspberry Pi OS Bookworm or later")
        stack.enter_context(boot_files(image, boot))
        run("mount", "--bind", boot, root / "boot/firmware")
        yield root
        run("sync", "--file-system", root)
        run("fstrim", root)  # so that nothing that was deleted stays in the image


@contextmanager
def boot_files(image: Path, folder: Path) -> Iterator[Path]:
    """Copies the boot partition to a new folder, and changes back. Not every kernel can mount FAT."""
    drive = ("-i", f"{image}@@{partitions(image)[0].start}")
    folder.mkdir()
    run("mcopy", *drive, "-s", "-m", "::*", folder)
    before = _stamps(folder)
    yield folder
    after = _stamps(folder)
    for name in sorted(before.keys() - after.keys(), reverse=True):
        run("mdeltree", *drive, f"::{name}")
    for name, stamp in sorted(after.items()):
        if (folder / name).is_dir():
            if name not in before:
                run("mmd", *drive, f"::{name}")
        elif stamp != before.get(name):
            run("mcopy", *drive, "-o", folder / name, f"::{name}")


def _stamps(folder: Path) -> dict[Path, int]:
    return {path.relative_to(folder): path.stat().st_mtime_ns for path in folder.rglob("*")}


@contextmanager
def _root_device(image: Path) -> Iterator[str]:
    _, root = partitions(image)
    device = run("losetup", "--find", "--show", f"--offset={root.start}", f"--sizelimit={root.size}", image)
    try:
        yield device
    finally:
        run("losetup", "--detach", device)  # one that is mounted goes when it is unmounted


def _read_table(sector: bytes) -> tuple[Partition, Partition]:
    if sector[510:SECTOR] == b"\x55\xaa":
        entries = list(ENTRY.iter_unpack(sector[TABLE_AT:510]))
        if [kind for kind, _, _ in entries] == [FAT32, LINUX, 0, 0]:
            boot, root = (Partition(first * SECTOR, count * SECTOR) for _, first, count in entries[:2])
            return boot, root
    raise Refusal(
        "the base is not a Raspberry Pi OS image, which has a boot and a root partition: "
        "give the .img, .img.xz, .img.gz or .zip file as it was downloaded"
    )


def _opened(base: Path) -> IO[bytes] | Any:
    match base.suffix.lower():
        case ".xz":
            return lzma.open(base)
        case ".gz":
            return gzip.open(base)
        case ".zip":
            with zipfile.ZipFile(base) as archive:
                return archive.open(max(archive.infolist(), key=lambda member: member.file_size))
    return base.open("rb")
