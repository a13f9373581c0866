"""The rows about a TV on HDMI. They run inside the rig, on the kernel's virtual framebuffer at 1080p."""

import fcntl
import struct
import time
from pathlib import Path
from statistics import median

from luma.core.device import linux_framebuffer
from PIL import Image

from benchmarks import presses
from benchmarks.footprint import mebibytes, wake_ups
from benchmarks.harness import BLUE, GREEN, IDLE, LAUNCH, ours, report
from benchmarks.line import Line
from benchmarks.subjects import TELL_PIXELS
from rig import header
from rig.header import MS, Analyser
from rig.process import take_the_cpu

SIZE = (1920, 1080)
MODULES = {"vfb": f"vfb_enable=1 videomemorysize={4 * SIZE[0] * SIZE[1]}"}
FONTS = [Path("/etc/fonts"), Path("/var/cache/fontconfig")]
FRAMEBUFFER = Path("/dev/fb0")
TV = "hdmi = true\n"
STRIKES, FOR_LUMA = 32, 8


def tv() -> list[Line]:
    take_the_cpu()
    return [*_strikes(32), *_strikes(16), _beside_small_screens(), *_costs()]


def _set_mode(bits: int) -> None:
    with FRAMEBUFFER.open("wb") as device:
        fcntl.ioctl(device, 0x4601, struct.pack("7I", *SIZE, *SIZE, 0, 0, bits).ljust(160, b"\0"))


def _picture(bits: int) -> Image.Image:
    return Image.frombytes("RGB", SIZE, FRAMEBUFFER.read_bytes(), "raw", "RGBX" if bits == 32 else "RGB;16")


def _play(config: str, bits: int) -> tuple[list[float], list[Image.Image]]:
    """How long each strike of pinball took to show, and the first few pictures."""
    _set_mode(bits)
    pressed, pictures = [], []
    with ours(LAUNCH, config=config, subject=[TELL_PIXELS]) as process:
        time.sleep(2)
        for n in range(STRIKES):
            pictures += [_picture(bits)] if n <= FOR_LUMA else []
            pressed.append(header.tap(presses.TARGETS[n // 4 % 4], 5 * MS))
            time.sleep(0.7)
        drawn = [at for what, at in report(process) if what == "tv"]
    return [(next(at for at in drawn if at > press) - press) / MS for press in pressed], pictures


def _strikes(bits: int) -> list[Line]:
    """Luma is handed the pictures that the arcade drew, so its press and its drawing cost it nothing."""
    delays, pictures = _play(f"{TV}oled = false\narduino = false", bits)
    panel, theirs = linux_framebuffer(str(FRAMEBUFFER)), []
    for picture in pictures:
        start = time.monotonic_ns()
        panel.display(picture)
        theirs.append(time.monotonic_ns() - start)
    name = f"Press to its last changed pixel on HDMI, 1080p, {bits} bits, median, ms, beside luma"
    return [
        Line(name, median(delays), median(theirs[1:]) / MS, most=33, times=2),
        Line("The same, the longest", max(delays)),
    ]


def _beside_small_screens() -> Line:
    return Line("The median at 16 bits, with the OLED and the TFT on the same core", median(_play(TV, 16)[0]))


def _costs() -> list[Line]:
    leds, lamps = presses.Light(), Analyser(*presses.LAMPS)

    def measure(screen: str) -> tuple[float, ...]:
        with ours(config=screen) as process:
            time.sleep(5)
            wakes = wake_ups(process)
        with ours(BLUE, GREEN, config=screen + presses.LIGHTGAME) as process:
            error = presses.reaction_error(process, leds, IDLE)
            memory = mebibytes(process)
        with ours(GREEN, config=f"{screen}games.simon.timeout_s = 600") as process:
            time.sleep(1)
            return error, presses.press_to_lamp(process, lamps, IDLE), wakes, memory

    (error, lamp, wakes, memory), before = measure(TV), measure("")
    return [
        Line("Error of a reaction, p99, ms: with a TV on HDMI", error),
        Line("The same, as a multiple of none", error / before[0], most=1.1),
        Line("Press to lamp, median, ms: with a TV on HDMI", lamp),
        Line("The same, as a multiple of none", lamp / before[1], most=1.1),
        Line("Wake-ups a second that a still picture on HDMI adds", wakes - before[2], most=0.1),
        Line("Memory that a TV on HDMI adds in a game, PSS, MiB", memory - before[3], most=30),
    ]
