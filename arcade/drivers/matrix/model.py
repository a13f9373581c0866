"""MAX7219s, each with its 8 by 8 LEDs. It stands in for spidev, which selects them for each transfer."""

from arcade.api.frame import SHAPES
from arcade.drivers.harness import Harness
from arcade.drivers.matrix import MatrixKeys
from arcade.drivers.max7219_model import Max7219Chain
from arcade.text.ocr import read_lines

PROBES = {"a": (1, 0), "b": (2, 1), "c": (2, 4), "d": (1, 6), "e": (0, 4), "f": (0, 1), "g": (1, 3)}
FIGURES = {SHAPES[figure]: figure for figure in " 0123456789"}


class LedMatrix:
    def __init__(self, keys: MatrixKeys, harness: Harness) -> None:
        self.chain = Max7219Chain(keys.modules)
        self._keys, self._harness = keys, harness

    def open(self) -> None: ...
    def close(self) -> None: ...

    def write(self, data: bytes) -> None:
        self.chain.shift(int.from_bytes(data), 8 * len(data))
        self.chain.load()
        self._harness.changed()

    def shown(self) -> list[str]:
        """Eight rows, with `#` where an LED is lit."""
        modules = [chip.lit for chip in self.chain.chips][:: -1 if self._keys.reverse else 1]
        places = [[self._place(x, y) for x in range(8)] for y in range(8)]
        return ["".join(".#"[lit[dig] >> bit & 1] for lit in modules for dig, bit in row) for row in places]

    def words(self) -> list[str]:
        """The whole letters that are on it at this instant."""
        rows = [row.replace(".", "0").replace("#", "1") for row in self.shown()]
        width = len(rows[0])
        if figures := _narrow_figures(rows):
            return [figures]
        gaps = [0, *(x for x in range(width) if all(row[x] == "0" for row in rows)), width]
        for left, right in ((0, width), (gaps[1], width), (0, gaps[-2]), (gaps[1], gaps[-2])):
            if len(lines := [*read_lines([row[left:right] for row in rows])]) == 1 and lines[0].text:
                return [lines[0].text]
        return []

    def _place(self, x: int, y: int) -> tuple[int, int]:
        """An LED's digit and bit. Unturned, a module has DIG0 at the left and bit 0 at the top."""
        return {0: (x, y), 90: (y, 7 - x), 180: (7 - x, 7 - y), -90: (7 - y, x)}[self._keys.rotate]


def _narrow_figures(rows: list[str]) -> str:
    """A long number is drawn as seven-segment digits are, with four columns to each."""
    lefts = range(1, len(rows[0]), 4)
    cells = ("".join(s for s, (x, y) in PROBES.items() if rows[y][left + x] == "1") for left in lefts)
    figures = "".join(FIGURES.get(cell, "?") for cell in cells).lstrip()
    is_clear = not any("1" in row[::4] for row in rows)
    return figures if is_clear and figures.isdigit() and len(figures) > 1 else ""


fit = LedMatrix
