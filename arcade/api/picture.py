"""A small picture to draw on, for the OLED and the TFT."""

from collections.abc import Iterator, Sequence
from typing import overload

from arcade.api.slip import Slip, is_list
from arcade.text.font import GLYPHS, printable

WIDTH = 128
HEIGHT = 64
FARTHEST = 10_000  # a line is walked pixel by pixel, even where it is off the picture
LIT, DARK = "#", "."


class Picture(Sequence[str]):
    """Pixels, counted from 0 at the top left. Whatever is drawn beyond an edge is cut off.

    It is a sequence of rows, such as `"..##."`, which is what `Frame(picture=)` takes.
    """

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        width, height = _whole(width, height)
        if not (1 <= width <= WIDTH and 1 <= height <= HEIGHT):
            raise Slip(f"a picture is at most Picture({WIDTH}, {HEIGHT}), not {width} by {height}")
        self.width, self.height = width, height
        self._rows = [[DARK] * width for _ in range(height)]

    def dot(self, x: float, y: float, *, lit: bool = True) -> None:
        self.box(x, y, 1, 1, lit=lit)

    def line(self, x1: float, y1: float, x2: float, y2: float, *, lit: bool = True) -> None:
        """Both of its ends are drawn."""
        x1, y1, x2, y2 = _whole(x1, y1, x2, y2)
        steps = max(abs(x2 - x1), abs(y2 - y1), 1)
        for n in range(steps + 1):
            self._fill(round(x1 + (x2 - x1) * n / steps), round(y1 + (y2 - y1) * n / steps), 1, 1, lit)

    def box(
        self, x: float, y: float, width: float, height: float, *, filled: bool = False, lit: bool = True
    ) -> None:
        x, y, width, height = _whole(x, y, width, height)
        if filled or min(width, height) <= 2:
            self._fill(x, y, width, height, lit)
            return
        for top in (y, y + height - 1):
            self._fill(x, top, width, 1, lit)
        for left in (x, x + width - 1):
            self._fill(left, y, 1, height, lit)

    def sprite(self, x: float, y: float, rows: Sequence[str], *, scale: int = 1, lit: bool = True) -> None:
        """Draws each `#` of `rows`, which may be another picture, and leaves the other pixels alone."""
        x, y, scale = _whole(x, y, scale)
        if not is_list(rows, of=str):
            raise Slip(f'a sprite is a list of rows, such as [".#.", "###"], not {rows!r:.60}')
        for down, row in enumerate(rows):
            for across, pixel in enumerate(row):
                if pixel == LIT:
                    self._fill(x + across * scale, y + down * scale, scale, scale, lit)

    def text(self, x: float, y: float, words: object, *, scale: int = 1, lit: bool = True) -> None:
        """Writes one line in the cabinet's small font."""
        self.sprite(x, y, _pixel_rows(str(words)[: WIDTH * 8]), scale=scale, lit=lit)

    def is_lit(self, x: float, y: float) -> bool:
        x, y = _whole(x, y)
        return 0 <= x < self.width and 0 <= y < self.height and self._rows[y][x] == LIT

    def __len__(self) -> int:
        return self.height

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        return list(self)[index] if isinstance(index, slice) else "".join(self._rows[index])

    def __iter__(self) -> Iterator[str]:
        return map("".join, self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return "\n".join(self)

    def _fill(self, x: int, y: int, width: int, height: int, lit: bool) -> None:
        left, right = max(0, x), min(self.width, x + width)
        if left < right:
            for row in self._rows[max(0, y) : max(0, y + height)]:
                row[left:right] = (LIT if lit else DARK) * (right - left)


def _whole(*numbers: float) -> list[int]:
    for number in numbers:
        if not (isinstance(number, int | float) and abs(number) <= FARTHEST):
            raise Slip(
                f"a place or size is a number up to {FARTHEST}, not {number!r:.60}", "write x and y apart"
            )
    return [round(number) for number in numbers]


def _pixel_rows(text: str) -> list[str]:
    columns = b"\0".join(GLYPHS[letter].strip(b"\0") or bytes(2) for letter in printable(text))
    return ["".join(LIT if column >> y & 1 else DARK for column in columns) for y in range(8)]
