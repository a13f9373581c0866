"""Turns a laid-out frame into the bytes of the OLED's memory."""

from functools import lru_cache
from itertools import repeat

from arcade.drivers.layout.glass import Glass, Sizes
from arcade.drivers.layout.pager import View
from arcade.text.font import ink
from arcade.text.sheets import columns_of

WIDTH = 128
YELLOW_ROWS = 16
STRIDE = 64  # while it is drawn, the screen is one number, with so many bits to a column

LADDER = tuple(
    Sizes(*sizes)
    for sizes in [
        (2, 3, 4),
        (2, 3, 3),
        (2, 3, 2),
        (2, 3, 1),
        (1, 3, 1),
        (2, 2, 1),
        (1, 2, 1),
        (2, 1, 1),
        (1, 1, 1),
    ]
)


def oled_glass(height: int = 64, two_colour: bool = False, upside_down: bool = False) -> Glass:
    seam = height - YELLOW_ROWS if upside_down else YELLOW_ROWS
    return Glass(
        WIDTH,
        height,
        LADDER,
        is_small=height < 64,
        zooms=(1, 0.5),
        leading=4,
        margin=4,
        seam=seam if two_colour else 0,
        grid=8,
        widest_number=53,  # three pages of this width and a line of hint are a quarter of a screen
        steadies_number=height == 64,
    )


def render(view: View, height: int) -> bytes:
    """The screen as the chips hold it: pages of 8 rows and 128 columns, the least significant bit on top."""
    screen = 0
    for piece in view.pieces:
        screen |= _text(piece.text, piece.wide, piece.tall) << piece.left * STRIDE + piece.top
    if picture := view.picture:
        screen |= _joined(columns_of(picture.rows)) << picture.left * STRIDE + picture.top
    if footer := view.footer:
        screen |= _dotted_rule(footer.width) << footer.left * STRIDE + footer.top + 1
    packed = screen.to_bytes(WIDTH * STRIDE // 8, "little")
    return b"".join(packed[page :: STRIDE // 8] for page in range(height // 8))


@lru_cache(maxsize=32)
def _text(text: str, wide: int, tall: int) -> int:
    return _joined(ink(text)[0], wide, tall)


@lru_cache(maxsize=2)
def _dotted_rule(width: int) -> int:
    return _joined(tuple(x % 3 == 0 for x in range(width)))


def _joined(columns: tuple[int, ...], wide: int = 1, tall: int = 1) -> int:
    """A score waits for this, so no loop of Python's runs over the columns."""
    return int.from_bytes(b"".join(map(_enlarged, columns, repeat(wide), repeat(tall))), "little")


@lru_cache(maxsize=1024)
def _enlarged(column: int, wide: int, tall: int) -> bytes:
    taller = int(f"{column:b}".replace("0", "0" * tall).replace("1", "1" * tall), 2)
    return taller.to_bytes(STRIDE // 8, "little") * wide
