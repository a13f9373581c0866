"""Sets a frame's rows with the small screens' own layout, at the largest size of type that suits them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil

from arcade.api.frame import MAX_ROWS, Frame, Row
from arcade.drivers.hdmi.fonts import LINE, SMALLEST, line, spelt, width_of
from arcade.drivers.hdmi.palette import INKS, RAISED, TRIM
from arcade.drivers.hdmi.shapes import Area, Mark, plate
from arcade.drivers.layout import lay_out
from arcade.drivers.layout.glass import Glass, Page, Sizes
from arcade.drivers.layout.lines import words_fit

BAR = re.compile(r"(?=.{12}$)#*-*")  # a bar of progress, as a screen of letters draws it
STEP = 0.88  # from one size to the next
Styled = tuple[tuple[str, str, str | None], ...]  # rows are equal whatever their colours, and these are not


def rows(
    text: Sequence[Row], area: Area, largest: float, accents: dict[str, str] | None = None
) -> list[Mark]:
    """`largest` is the size of plain text. A title is up to twice that, and a number three times."""
    size, page = fitted(tuple((row, row.colour, row.role) for row in text), area, largest)
    marks = []
    for piece in page:
        top, tall = area.top + piece.top, piece.tall * size
        if BAR.fullmatch(piece.text):
            marks += _bar(
                Area(area.left, top, area.width, LINE * tall), piece.text.count("#") / len(piece.text)
            )
        else:
            marks += line(piece.text, area.left + piece.left, top, tall, INKS[piece.colour], accents)
    return marks


def _bar(area: Area, share: float) -> list[Mark]:
    whole = area.inset(area.width / 5, area.height / 4)
    done = plate(whole._replace(width=share * whole.width), whole.height / 2, TRIM) if share else []
    return plate(whole, whole.height / 2, RAISED) + done


@lru_cache(maxsize=32)
def fitted(styled: Styled, area: Area, largest: float) -> tuple[int, Page]:
    """It would rather shrink a little than break a line, and shrinks as far as it must for one page."""
    frame = Frame([Row(text, colour, role=role) for text, colour, role in styled])
    is_bare = len(styled) <= 2 and not any(role for _, _, role in styled)
    broken: tuple[int, Page] | None = None
    for size in _sizes(min(largest, area.height / LINE / max(1, len(styled)))):
        glass = _glass(area, size, Sizes(title=2, number=3, text=1 + is_bare))
        pages = lay_out(frame, glass).bodies
        if len(pages) == 1 and all(words_fit(spelt(row), glass, glass.width) for row in frame.text):
            if _is_as_meant(pages[0], frame):
                return size, pages[0]
            broken = broken or (size, pages[0])
        if broken and size < 0.75 * broken[0]:
            break
    return broken or (size, pages[0])


def _is_as_meant(page: Page, frame: Frame) -> bool:
    """Whether no row is broken, and a title or a number stands out. A full screen has no room for that."""
    has_heading = any(row.role in ("title", "number") for row in frame.text)
    stands_out = any(piece.tall > 1 for piece in page) or not has_heading or len(frame.text) == MAX_ROWS
    return stands_out and len({piece.top for piece in page}) <= len(frame.text)


def _sizes(largest: float) -> Iterator[int]:
    while largest > SMALLEST:
        yield int(largest)
        largest *= STEP
    yield SMALLEST


def _glass(area: Area, size: int, most: Sizes) -> Glass:
    def measure(text: str) -> tuple[int, int]:
        return ceil(width_of(text) * size), ceil(LINE * size)

    return Glass(int(area.width), int(area.height), (most,), spell=spelt, measure=measure)
