"""Finds room for a picture and its words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arcade.api.frame import Frame, Row
from arcade.drivers.layout.glass import Box, Glass
from arcade.text.language import say

GUTTER = 4  # between the picture and the words
NARROWEST = 24  # the least room beside a picture that is worth having
FOOTER = 32  # where the glass has this much to spare under the picture, the hint runs the whole width
DRAWN_FOR = 128  # the width of the glass that pictures are drawn for


class PlacedPicture(NamedTuple):
    rows: tuple[str, ...]  # of equal length, with `#` where lit and `.` where dark
    left: int
    top: int


def without_picture(frame: Frame) -> Frame:
    """The frame for a screen that shows only letters, where a picture alone would leave it dark."""
    if frame.picture and not any(frame.text) and not frame.hint:
        return Frame([Row(say("No pictures on this screen"), role="text")])
    return frame


def arrangements(
    rows: Sequence[str], glass: Glass, has_words: bool
) -> Iterator[tuple[PlacedPicture, Box, Box]]:
    """Each place for the picture, from the best, with the room for the rows and for the hint."""
    if not any(rows):
        return
    whole = Box(0, 0, glass.width, glass.height)
    for zoom in glass.zooms:
        art = _zoomed(rows, zoom)
        width, height = len(art[0]), len(art)
        across, down = glass.width - width, glass.height - height
        if across < 0 or down < 0:
            continue
        if not has_words:
            as_drawn = zoom == 1 and glass.width == DRAWN_FOR
            yield PlacedPicture(art, 0 if as_drawn else across // 2, down // 2), whole, whole
            return
        if across - GUTTER >= NARROWEST * zoom:
            beside = Box(width + GUTTER, 0, across - GUTTER, glass.height)
            if down >= 2 * FOOTER:
                top = (down - FOOTER) // 2
                yield PlacedPicture(art, 0, top), beside, Box(0, top + height, glass.width, down - top)
            else:
                yield PlacedPicture(art, 0, down // 2), beside, beside
        under = Box(0, height + 1, glass.width, down - 1)
        if under.height > 0:
            yield PlacedPicture(art, across // 2, 0), under, under
        if zoom <= 1:  # it is shrunk only for a glass that cannot hold it
            return


def _zoomed(rows: Sequence[str], zoom: float) -> tuple[str, ...]:
    """A whole number of times as large, or else half as large."""
    width = max(map(len, rows))
    art = [row.ljust(width) for row in rows]
    if zoom >= 1:
        times = int(zoom)
        clean = {ord(pixel): ".#"[pixel == "#"] * times for pixel in set("".join(art))}
        return tuple(row.translate(clean) for row in art for _ in range(times))
    pairs = [art[y : y + 2] for y in range(0, len(art), 2)]
    return tuple(
        "".join(".#"[any("#" in row[x : x + 2] for row in pair)] for x in range(0, width, 2))
        for pair in pairs
    )
