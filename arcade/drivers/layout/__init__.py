"""Lays a frame out on any panel, by the roles of its rows. What does not fit is cut into pages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arcade.api.frame import Frame, Row
from arcade.drivers.layout.glass import Box, Glass, Page, Sizes
from arcade.drivers.layout.lines import set_rows, words_fit
from arcade.drivers.layout.pictures import PlacedPicture, arrangements
from arcade.drivers.layout.stacking import hang, paginate, stack


class Layout(NamedTuple):
    """The rows and the hint turn their pages apart, so that a page of rows always has a hint under it."""

    bodies: Sequence[Page]
    hints: Sequence[Page]
    picture: PlacedPicture | None = None
    footer: Box | None = None  # the room that the hint takes, if there is a margin to set it off
    short_pages: int = 0  # how many of the bodies a short form takes

    @property
    def pages(self) -> tuple[int, int]:
        return len(self.bodies), len(self.hints)


def lay_out(frame: Frame, glass: Glass) -> Layout:
    hints = [_as_shown(Row(line, "grey"), glass) for line in frame.hint.split("\n") if line.strip()]
    if frame.short and glass.is_small:
        return _short_form([_as_shown(row, glass) for row in frame.short], hints, glass)
    rows = [_as_shown(row, glass) for row in frame.text]
    has_one_line = glass.steadies_number and len(hints) == 1 and glass.measure(hints[0])[0] <= glass.width
    if has_one_line and [row.role for row in rows] == ["number"] and not frame.picture:
        hints.insert(0, Row(""))
    has_words = any(rows) or bool(hints)
    with_picture = [
        layout._replace(picture=picture)
        for picture, body, footer in arrangements(frame.picture, glass, has_words)
        if all(words_fit(row, glass, body.width) for row in rows)
        and all(words_fit(hint, glass, footer.width) for hint in hints)
        for layout in _layouts(rows, hints, glass, body, footer)
    ]
    # A picture that leaves no room for the words gives way to them.
    whole = Box(0, 0, glass.width, glass.height)
    return min(with_picture or _layouts(rows, hints, glass, whole, whole), key=lambda layout: layout.pages)


def _short_form(rows: list[Row], hints: list[Row], glass: Glass) -> Layout:
    """If the rows need the hint's room they get it, and the hint has a page after them."""
    whole = Box(0, 0, glass.width, glass.height)
    for layout in _layouts(rows, hints, glass, whole, whole):
        if len(layout.bodies) == 1:
            return layout._replace(short_pages=1)
    pages, hint_pages = (
        paginate(set_rows([*filter(None, part)], Sizes(1, 1, 1), glass, glass.width), whole, glass)
        for part in (rows, hints)
    )
    twice = pages if len(pages) == 1 else []  # or the hint would have as much time as what matters
    return Layout([*pages, *twice, *filter(None, hint_pages)], [()], short_pages=len(pages))


def _as_shown(row: Row, glass: Glass) -> Row:
    text = glass.spell(row).strip()
    text = re.sub(r"\d{64,}", lambda n: f"{n[0][0]}.{n[0][1:4]}e{len(n[0]) - 1}", text)
    return Row(text, row.colour, role=row.role or ("number" if text.isdigit() else None))


def _layouts(rows: list[Row], hints: list[Row], glass: Glass, body: Box, footer: Box) -> Iterator[Layout]:
    """The rows over the whole hint, and then over fewer of its lines at a time, until they fit one page."""
    small = set_rows(hints, Sizes(1, 1, 1), glass, footer.width)
    for at_once in range(len(small), 0, -1) if small else [1]:
        hung = [hang(small[n : n + at_once], footer, glass) for n in range(0, len(small), at_once)]
        floor = min((top for _, top in hung), default=glass.height)
        if floor < footer.top:
            continue
        hint_pages = [page for page, _ in hung] or [()]
        for margin, page in _single_pages(rows, glass, body, floor, glass.margin if small else 0):
            band = footer._replace(top=floor - margin, height=glass.height - floor + margin)
            yield Layout([page], hint_pages, footer=band if margin else None)
            return
        lines = set_rows([row for row in rows if row], Sizes(1, 1, 1), glass, body.width)
        if pages := paginate(lines, body._replace(height=floor - body.top), glass):
            yield Layout(pages, hint_pages)


def _single_pages(
    rows: list[Row], glass: Glass, body: Box, floor: int, margin: int
) -> Iterator[tuple[int, Page]]:
    """Each way to have all the rows above `floor`, from the largest, with the margin that it leaves."""
    for above_hint in dict.fromkeys((margin, 0)):
        room = body._replace(height=floor - above_hint - body.top)
        for sizes in glass.ladder:
            if (page := stack(set_rows(rows, sizes, glass, body.width), room, glass)) is not None:
                yield above_hint, page
