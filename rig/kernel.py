"""Debian's kernel, with gpio-sim, which Debian leaves out, and our own stubs. Built once, then cached."""

import fcntl
import lzma
import os
import re
import shutil
import subprocess
import tempfile
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SERIES = "6.12"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gpio-arcade"
# A guest's first script logs this before it runs anything of ours.
BOOTED = "the kernel has booted"
SAY_BOOTED = f"echo '<2>{BOOTED}' >/dev/kmsg"
BOOT_TRIES = 3
SOURCES = ("drivers/gpio/gpio-sim.c", "drivers/gpio/gpiolib.h", "kernel/irq/irq_sim.c")
STUBS = sorted(Path(__file__).parent.glob("*.c"))  # each is a module
# Our one addition to gpio-sim. With wire[a] = b, whatever is written to line a pulls line b after it.
WIRES = """
static unsigned int wire[64];
module_param_array(wire, uint, NULL, 0644);

static void set_wired(struct gpio_chip *gc, unsigned int offset, int value)
{
    gpio_sim_set(gc, offset, value);
    if (offset < ARRAY_SIZE(wire) && wire[offset])
        gpio_sim_apply_pull(gpiochip_get_data(gc), wire[offset], value);
}

static int output_wired(struct gpio_chip *gc, unsigned int offset, int value)
{
    gpio_sim_direction_output(gc, offset, value);
    set_wired(gc, offset, value);
    return 0;
}

"""


@dataclass(frozen=True)
class Kernel:
    root: Path
    release: str

    @property
    def image(self) -> Path:
        return self.root / "boot" / f"vmlinuz-{self.release}"

    def modules(self, *names: str) -> list[Path]:
        """Uncompressed modules, each after those that it needs. One that is built in is left out."""
        lines = _run("modprobe", "-d", self.root, "-S", self.release, "-C", os.devnull, "-aD", *names)
        paths = dict.fromkeys(re.findall(r"^insmod (\S+)", lines, re.MULTILINE))
        with locked("modules"):
            return [_uncompressed(Path(path)) for path in paths]


def kernel() -> Kernel:
    """The cached kernel. The first call downloads about 280 MB with apt, and needs no root."""
    ours = WIRES.encode() + b"".join(map(Path.read_bytes, STUBS))
    root = CACHE / f"linux-{SERIES}-{zlib.crc32(ours):08x}"
    with locked("kernel"):
        if not root.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as work:
                _build(Path(work)).rename(root)
    (modules,) = (root / "lib/modules").iterdir()
    return Kernel(root, modules.name)


def died_booting(console: Path) -> bool:
    """Whether the kernel crashed all by itself, as it now and then does under emulation. If so, it warns."""
    said = console.read_text(errors="replace") if console.exists() else ""
    died = BOOTED not in said and bool(re.search("double fault|Kernel panic", said))
    if died:
        warnings.warn(f"the guest's kernel crashed as it booted:\n{said}", stacklevel=2)
    return died


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep other processes out while something in the cache is made."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _build(work: Path) -> Path:
    (image,) = _needs(f"linux-image-{SERIES}-amd64", "linux-image-")
    release = image.removeprefix("linux-image-")
    headers = f"linux-headers-{release}"
    tools = [headers, *_needs(headers, "linux-(?:headers|kbuild)-"), f"linux-source-{SERIES}"]
    _run("apt-get", "download", image, *tools, cwd=work)
    root, tree = work / "root", work / "tree"
    for package in (image, *tools):
        (deb,) = work.glob(f"{package}_*.deb")
        _run("dpkg", "-x", deb, root if package == image else tree)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")
    extra = root / "lib/modules" / release / "extra"
    extra.mkdir()
    for module in _modules(tree / "usr/src", release):
        shutil.copy(module, extra)
    _run("depmod", "-b", root, release)
    return root


def _modules(src: Path, release: str) -> list[Path]:
    """Build gpio-sim, the interrupt simulator under it, and the stubs."""
    out = src / "gpio-sim"
    out.mkdir()
    top = f"linux-source-{SERIES}"
    members = [f"{top}/{name}" for name in SOURCES]
    _run("tar", "-xf", src / f"{top}.tar.xz", "-C", out, "--occurrence", "--transform=s,.*/,,", *members)
    # irq_sim is written to be built in: it has no licence tag, and calls a function that modules cannot.
    irq = out / "irq_sim.c"
    text = re.sub(r"handle_simple_irq\(irq_to_desc\((\w+)\)\)", r"generic_handle_irq(\1)", irq.read_text())
    irq.write_text(f'#include <linux/module.h>\n{text}\nMODULE_LICENSE("GPL");\n')
    sim, after = out / "gpio-sim.c", "static int gpio_sim_direction_input("
    text = sim.read_text().replace(after, WIRES + after).replace("= gpio_sim_set;", "= set_wired;")
    text = text.replace("= gpio_sim_direction_output;", "= output_wired;")
    sim.write_text(text.replace("gc->set_multiple = gpio_sim_set_multiple;", ""))
    for stub in STUBS:
        shutil.copy(stub, out)
    (out / "Kbuild").write_text(f"obj-m := {' '.join(f'{source.stem}.o' for source in out.glob('*.c'))}\n")
    headers = src / f"linux-headers-{release}"
    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace(" /usr/src/", f" {src}/"))
    _run("make", "-C", headers, f"M={out}", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules")
    return sorted(out.glob("*.ko"))


def _needs(package: str, prefix: str) -> list[str]:
    return re.findall(rf"Depends: ({prefix}\S+)", _run("apt-cache", "depends", package))


def _uncompressed(module: Path) -> Path:
    plain = module.with_name(module.name.removesuffix(".xz"))
    if not plain.exists():
        partial = plain.with_suffix(".partial")
        partial.write_bytes(lzma.decompress(module.read_bytes()))
        partial.rename(plain)
    return plain


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    env = os.environ | {"LC_ALL": "C", "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
