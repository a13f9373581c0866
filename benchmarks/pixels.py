"""The rows about the LED strip. They run inside the rig, on the kernel's spidev."""

import subprocess
import sys
import time

from benchmarks.harness import BLUE, GREEN, IDLE, PEERS, ours
from benchmarks.line import Line
from benchmarks.presses import LAMPS, LIGHTGAME, Light, press_to_lamp, reaction_error
from benchmarks.subjects import ENDLESS_SHOW
from rig.header import MS, Analyser
from rig.process import take_the_cpu, wait_for
from rig.spi import SENT, transfers

LEAD = 63  # bytes of each frame, before its first pixel
MODULES = {"spi-sim": f"keep={LEAD + 24}"}
PLAIN = "digits = false\n"  # which would have the strip's pins
STRIP = PLAIN + "pixels = { count = 300, max_ma = 5000 }\n"
SHOWING = "300 pixels at 60 frames a second"


def pixels() -> list[Line]:
    take_the_cpu()
    cost = _frame_cost(sys.executable, "ours")
    name = "Processor time of a frame of 300 pixels, ms"
    lines = [
        Line(f"{name}: beside {peer}", cost, _frame_cost(PEERS / "python", peer.lower()), times=2)
        for peer in ("Pi5Neo", "Adafruit")
    ]

    leds, lamps = Light(), Analyser(*LAMPS)
    errors, delays = [], []
    for config in (PLAIN, STRIP):
        with ours(BLUE, GREEN, config=config + LIGHTGAME, subject=[ENDLESS_SHOW]) as process:
            errors.append(reaction_error(process, leds, IDLE))
        with ours(GREEN, config=config + "games.simon.timeout_s = 600", subject=[ENDLESS_SHOW]) as process:
            time.sleep(1)
            delays.append(press_to_lamp(process, lamps, IDLE))
            rate = _frames_a_second()
    for name, (without, beside) in {
        "Error of a reaction, p99": errors,
        "Press to lamp, median": delays,
    }.items():
        lines.append(Line(f"{name}, ms: {SHOWING}", beside))
        lines.append(Line("The same, as a multiple of that with no strip", beside / without, most=1.1))
    lines.append(Line("Frames that the strip got in a second", rate))
    with ours(BLUE, GREEN, config=f"{STRIP}rgb.pixel = 0\n{LIGHTGAME}", subject=[ENDLESS_SHOW]) as process:
        error = reaction_error(process, FirstPixel(), IDLE)
    return [*lines, Line(f"Error of a reaction to a pixel, p99, ms: {SHOWING}", error)]


def _frame_cost(python: object, driver: str) -> float:
    return float(subprocess.check_output([str(python), "-m", "benchmarks.subjects.strip", driver])) / MS


def _frames_a_second() -> float:
    SENT.read_bytes()
    time.sleep(5)
    return len([*transfers(SENT.read_bytes())]) / 5


class FirstPixel:
    """It lights as the transfer that first carries its colour ends."""

    def __init__(self) -> None:
        self._is_on = False
        self._lit: int | None = None

    def wait(self) -> int:
        wait_for(self._is_waiting, seconds=60)
        lit, self._lit = self._lit, None
        return lit

    def _is_waiting(self) -> bool:
        for transfer in transfers(SENT.read_bytes()):
            was_on, self._is_on = self._is_on, any(byte & 0x10 for byte in transfer.data[LEAD:])
            if self._is_on != was_on:
                self._lit = transfer.ended if self._is_on else None
        return self._lit is not None
