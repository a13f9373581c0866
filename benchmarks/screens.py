"""The row about I2C bytes. It counts, so it needs no rig."""

from statistics import median

from luma.oled.device import ssd1306
from PIL import Image

from arcade import SECOND
from arcade.testing import Bench
from benchmarks.line import Line


class Counter:
    """A transport for luma. Each write also carries an address and a control byte."""

    bytes = 0

    def data(self, data) -> None:
        self.bytes += 2 + len(data)

    def command(self, *codes) -> None:
        self.data(codes)

    def cleanup(self) -> None:
        pass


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
    """The bytes on the wire for each strike of three clearances of the pinball table."""
    costs = [0]
    with Bench("pinball", config="arduino = false") as bench:
        transfer = bench.board.bus.transfer

        def count(number, address, data, length):
            costs[-1] += 1 + len(data) + (1 + length if length else 0)
            return transfer(number, address, data, length)

        bench.tap("launch")
        for n in range(48):
            bench.wait(3 * SECOND)
            costs.append(0)
            bench.board.bus.transfer = count
            bench.tap(f"target{1 + n // 4 % 4}")
            bench.board.bus.transfer = transfer
    return costs[1:]
