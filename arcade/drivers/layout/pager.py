"""Turns the pages of a frame that does not fit its panel, and knows when they will all have been read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.drivers.layout import Layout, lay_out
from arcade.drivers.layout.glass import Box, Glass, Page
from arcade.drivers.layout.pictures import PlacedPicture
from arcade.names import MS, SECOND

PAGE_TIME = 2 * SECOND  # at the least
LETTER_TIME = 60 * MS  # about the pace of subtitles


class View(NamedTuple):
    """What is on the glass at one moment."""

    pieces: Page
    picture: PlacedPicture | None
    footer: Box | None


class Pager:
    def __init__(self, glass: Glass) -> None:
        self.read_by = 0  # when the frame will have been read. Any thread may look
        self._glass = glass
        self._frame = Frame()
        self._rows: Sequence[str] = ()  # as they are when nothing has blinked off
        self._layout = Layout([()], [()])
        self._bodies, self._hints = _Cycle(), _Cycle()

    def view(self, frame: Frame, now: int) -> View:
        if frame is not self._frame:
            self._take(frame, now)
        return View(self._bodies.page(now) + self._hints.page(now), self._layout.picture, self._layout.footer)

    def sooner(self, span: int, now: int) -> int:
        """`span`, or the time until a page turns if that is less."""
        return min([span, *(cycle.turns_in(now) for cycle in (self._bodies, self._hints) if cycle.pages[1:])])

    def _take(self, frame: Frame, now: int) -> None:
        self._frame, self._layout = frame, (layout := lay_out(frame, self._glass))
        bodies, hints = self._bodies, self._hints
        rows = frame.short if layout.short_pages else frame.text
        if len(layout.bodies) == len(bodies.pages) and is_a_blink(self._rows, rows):
            bodies.pages = layout.bodies
        elif layout.short_pages:
            self._rows = rows
            bodies.begin(layout.bodies, now)
        else:
            self._rows = rows
            bodies.take(layout.bodies, now)
        hints.take(layout.hints, now)
        if layout.short_pages:
            self.read_by = bodies.shown_by(layout.short_pages)
        else:
            self.read_by = max((c.shown_by(len(c.pages)) for c in (bodies, hints) if c.pages[1:]), default=0)


class _Cycle:
    def __init__(self) -> None:
        self.begin([()], 0)

    def begin(self, pages: Sequence[Page], now: int, first: int = 0) -> None:
        self.pages, self._first, self._since = pages, first, now
        letters = max(sum(len(piece.text) for piece in page) for page in pages)
        self.page_time = max(PAGE_TIME, letters * LETTER_TIME)

    def take(self, pages: Sequence[Page], now: int) -> None:
        """Turns to the first page that has changed.

        Figures alone do so only once in a round of the pages, or a ticking clock would hide all the rest.
        """
        old, self.pages = self.pages, pages
        if len(pages) == len(old) == 1:
            return
        is_news = _words(old) != _words(pages) or now >= self.shown_by(len(pages))
        if is_news and (changed := [n for n, page in enumerate(pages) if page not in old[n : n + 1]]):
            self.begin(pages, now, changed[0])

    def page(self, now: int) -> Page:
        return self.pages[(self._first + (now - self._since) // self.page_time) % len(self.pages)]

    def turns_in(self, now: int) -> int:
        return self.page_time - (now - self._since) % self.page_time

    def shown_by(self, pages: int) -> int:
        return self._since + pages * self.page_time


def is_a_blink(rows: Sequence[str], now: Sequence[str]) -> bool:
    """Whether they are the same rows, but for letters that have turned into spaces or underscores."""
    return list(map(len, rows)) == list(map(len, now)) and all(
        letter in (was, " ", "_") for was, letter in zip("".join(rows), "".join(now), strict=True)
    )


def _words(pages: Sequence[Page]) -> list[str]:
    return [re.sub(r"\d+", "", piece.text) for page in pages for piece in page]
