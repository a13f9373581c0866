"""QEMU's Raspberry Pi 3B, with a card in it. A keyboard and a sound card can be plugged into its USB."""

import os
import re
import shutil
import tempfile
from array import array
from pathlib import Path

from image.disk import MIB, boot_files
from image.tools import run
from tests.system.qemu import LAMPS, Emulated

CARD_SIZE = 4096 * MIB  # QEMU takes only a power of two
GPIO_MODES, GPIO_LEVELS = 0x3F200000, 0x3F200034  # GPFSEL0 and GPLEV0, from the BCM2835's data sheet
GPSET0 = 7  # words from GPFSEL0
USB_KEYBOARD, USB_CARD = "usb-kbd", "usb-audio,audiodev=ear"
WAV_HEADER = 44
OUTPUT = 0b001
# Where QEMU keeps its picture: 1 MiB into the memory that the GPU has.
PICTURE, WIDTH, HEIGHT = 0x3C100000, 1280, 720
LEAN = "quiet mitigations=off audit=0 usbcore.autosuspend=-1"
PATIENT = "systemd.default_device_timeout_sec=900 systemd.default_timeout_start_sec=900"
FAIL_AT_ONCE = "panic=-1 systemd.crash_action=poweroff"


class Pi(Emulated):
    between_keys = 0.8

    def __init__(self, card: Path) -> None:
        work = card.parent
        self.card, self._heard = card, work / "heard.wav"
        os.truncate(card, CARD_SIZE)
        options = _do_as_the_firmware(card)
        command = [
            "qemu-system-aarch64", "-M", "raspi3b", "-nodefaults", "-display", "none", "-no-reboot",
            "-kernel", work / "kernel8.img", "-initrd", work / "initramfs8", "-dtb", work / "board.dtb",
            # Debian's kernel has no /dev/gpiomem, so RPi.GPIO has to be let into /dev/mem.
            "-append", f"{options} iomem=relaxed {LEAN} {PATIENT} {FAIL_AT_ONCE}",
            "-global", f"bcm2835-fb.xres={WIDTH}", "-global", f"bcm2835-fb.yres={HEIGHT}",
            "-drive", f"if=sd,format=raw,file={card}",
            "-audiodev", f"wav,id=ear,path={self._heard},out.frequency=48000",
            "-serial", f"file:{work}/console.log",
            "-chardev", "stdio,id=shell,signal=off", "-serial", "chardev:shell",
        ]  # fmt: skip
        super().__init__(command, work / "console.log")

    def plug_in(self, *devices: str) -> None:
        """Until the power is cut. The driver can miss a device that QEMU has had since power-on."""
        self.expect(lambda: self.attempt("test -e /sys/bus/usb/devices/1-0:1.0/driver")[0], 0)
        for device in devices:
            self._ask(f"device_add {device}")

    def open_the_switches(self) -> None:
        """QEMU has no pull-ups, so every wired input is closed and hides its key. But it keeps any level."""
        inputs = sum(1 << gpio for gpio in {*range(28)} - {*self.outputs()})
        registers = f"mmap.mmap(os.open('/dev/mem', os.O_RDWR | os.O_SYNC), 4096, offset={GPIO_MODES})"
        self.run(f"""python3 -c "import mmap, os; memoryview({registers}).cast('I')[{GPSET0}] = {inputs}" """)
        self.run("systemctl restart arcade")  # nor has it edges

    def last_heard(self) -> array:
        """The left channel of the last second that the USB card played."""
        frames = self._heard.read_bytes()[WAV_HEADER:]
        return array("h", frames[: len(frames) // 4 * 4])[::2][-48000:]

    def lamps(self) -> list[str]:
        """QEMU keeps the last level of a pin that has become an input, but such a pin lights nothing."""
        levels, outputs = self._register(GPIO_LEVELS), self.outputs()
        return [colour for colour, gpio in LAMPS.items() if gpio in outputs and levels >> gpio & 1]

    def outputs(self) -> list[int]:
        modes = [self._register(GPIO_MODES + 4 * n) for n in range(3)]  # ten pins each, at three bits a pin
        return [gpio for gpio in range(28) if modes[gpio // 10] >> gpio % 10 * 3 & 0b111 == OUTPUT]

    def _register(self, address: int) -> int:
        return int(re.search(r": (0x\w{8})", self._ask(f"xp /1wx {address:#x}"))[1], 16)


def _do_as_the_firmware(card: Path) -> str:
    """QEMU runs none. Takes the kernel from the card, describes the board to it, and returns its options."""
    with tempfile.TemporaryDirectory() as scratch, boot_files(card, Path(scratch, "boot")) as boot:
        for name in ("kernel8.img", "initramfs8"):
            shutil.copy(boot / name, card.parent)
        tree = shutil.copy(boot / "bcm2837-rpi-3-b.dtb", card.with_name("board.dtb"))
        options = (boot / "cmdline.txt").read_text().strip()
    run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", "a02082")
    run("fdtput", "-t", "s", tree, "/aliases", "i2c1", "/soc/i2c@7e804000")
    run("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")
    _add_a_screen(tree)
    return options


def _add_a_screen(tree: Path) -> None:
    screen = "/chosen/framebuffer"
    run("fdtput", "-p", "-t", "s", tree, screen, "compatible", "simple-framebuffer")
    run("fdtput", "-t", "s", tree, screen, "format", "r5g6b5")
    numbers = {
        "reg": (PICTURE, 2 * WIDTH * HEIGHT),
        "width": (WIDTH,),
        "height": (HEIGHT,),
        "stride": (2 * WIDTH,),
    }
    for name, values in numbers.items():
        run("fdtput", "-t", "u", tree, screen, name, *map(str, values))
    for name in ("#address-cells", "#size-cells"):
        run("fdtput", "-t", "u", tree, "/chosen", name, "1")
    run("fdtput", tree, "/chosen", "ranges")
