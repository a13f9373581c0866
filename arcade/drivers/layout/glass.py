"""What the layout needs to know of a panel, and what it hands back."""

from collections.abc import Callable
from typing import NamedTuple

from arcade.text.font import ink, printable


class Sizes(NamedTuple):
    """The most pixels each way for one of the font's, by role."""

    title: int
    number: int
    text: int  # and tables, and rows with no role


def _size_in_pixels(text: str) -> tuple[int, int]:
    columns, height = ink(text)
    return len(columns), height


class Glass(NamedTuple):
    """A panel's face. Its unit is the pixel, or on a character display the cell."""

    width: int
    height: int
    ladder: tuple[Sizes, ...] = (Sizes(1, 1, 1),)  # the sizes to try, from the largest
    is_small: bool = False  # it shows a frame's short form, where there is one
    zooms: tuple[float, ...] = ()  # the sizes to try for a picture
    leading: int = 0  # the most that is left between lines
    hint_leading: int = 0  # what is left around each line of the hint
    margin: int = 0  # over the hint, where there is room
    seam: int = 0  # the row at which the glass changes colour. No line crosses it
    grid: int = 1  # a large number starts on a multiple of this, where its changes cost the fewest bytes
    widest_number: int | None = None  # one that would be wider has narrower figures
    steadies_number: bool = False  # a lone number leaves room for a second line of hint, and so never jumps
    spell: Callable[[str], str] = printable  # any text, in the characters that it can show
    measure: Callable[[str], tuple[int, int]] = _size_in_pixels  # a line's width and height at size 1


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Piece(NamedTuple):
    """Text in its place."""

    text: str
    colour: str
    left: int
    top: int
    wide: int  # pixels across for one of the font's
    tall: int  # and down


Page = tuple[Piece, ...]
