"""The rows about the OLED. `i2c` counts bytes, so it needs no rig; `score` takes times inside it."""

import time
from itertools import pairwise
from statistics import median

from luma.oled.device import ssd1306
from PIL import Image

from arcade import MS, SECOND
from arcade.testing import Bench
from benchmarks.harness import LAUNCH, ours, report
from benchmarks.line import Line
from benchmarks.presses import TARGETS
from benchmarks.subjects import TELL_PIXELS
from benchmarks.subjects.ours import BYTE_SECONDS
from rig import header
from rig.process import take_the_cpu

ABOVE_THE_HINT = range(5)  # pages of 8 rows
STRIKES = 48  # three clearances of the pinball table


class Counter:
    """A transport for luma. Each write also carries an address and a control byte."""

    bytes = 0

    def data(self, data) -> None:
        self.bytes += 2 + len(data)

    def command(self, *codes) -> None:
        self.data(codes)

    def cleanup(self) -> None:
        pass


class Wire(Counter):
    """One that takes as long as a bus at 100 kHz."""

    def data(self, data) -> None:
        time.sleep((2 + len(data)) * BYTE_SECONDS)


def score() -> list[Line]:
    """From the press to the last byte of the new score, with the TFT on the same bus and changing too.

    Luma is timed over `display` alone: its press and its drawing cost it nothing.
    """
    take_the_cpu()
    presses = []
    with ours(LAUNCH, subject=[TELL_PIXELS]) as process:
        time.sleep(2)
        for n in range(STRIKES):
            presses.append(header.tap(TARGETS[n // 4 % 4], 5 * MS))
            time.sleep(0.7)
        writes = [write for what, call in report(process) if what == "pixels" for write in call]
    # Before each write of pixels comes one that chooses their page.
    written = [(int(choice, 16) & 7, at) for (choice, _), (_, at) in pairwise(writes) if choice[:3] == "00b"]

    def delay(pages: range) -> float:
        times = [at for page, at in written if page in pages]
        return median(_end_of_burst([at for at in times if at > press]) - press for press in presses) / MS

    panel, theirs = ssd1306(Wire()), []
    for _ in range(9):
        image, start = Image.new("1", panel.size), time.monotonic_ns()
        panel.display(image)
        theirs.append(time.monotonic_ns() - start)
    name = "Press to a changed score on the OLED's wire, median, ms, beside luma"
    return [
        Line(name, delay(ABOVE_THE_HINT), median(theirs) / MS, times=8),
        Line("The same, until the hint under it has changed too", delay(range(8)), median(theirs) / MS),
    ]


def _end_of_burst(times: list[float]) -> float:
    """A large change goes in several writes, each of which takes 30 ms at most."""
    return next((at for at, later in pairwise(times) if later - at > 50 * MS), times[-1])


def i2c() -> list[Line]:
    panel = ssd1306(counter := Counter())
    counter.bytes = 0
    panel.display(Image.new("1", panel.size))
    costs = _changes_of_score()
    name = "I2C bytes for a change of score"
    return [
        Line(f"{name}, median, beside luma", median(costs), counter.bytes, times=4),
        Line(f"{name}, the most", max(costs), counter.bytes, times=4),
    ]


def _changes_of_score() -> list[int]:
    """The bytes on the wire for each strike."""
    costs = [0]
    with Bench("pinball", config="arduino = false") as bench:
        transfer = bench.board.bus.transfer

        def count(number, address, data, length):
            costs[-1] += 1 + len(data) + (1 + length if length else 0)
            return transfer(number, address, data, length)

        bench.tap("launch")
        for n in range(STRIKES):
            bench.wait(3 * SECOND)
            costs.append(0)
            bench.board.bus.transfer = count
            bench.tap(f"target{1 + n // 4 % 4}")
            bench.board.bus.transfer = transfer
    return costs[1:]
