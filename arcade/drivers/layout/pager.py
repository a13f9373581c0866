"""Turns the pages of a frame that does not fit its panel."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.drivers.layout import Layout, lay_out
from arcade.drivers.layout.glass import Box, Glass, Page
from arcade.drivers.layout.pictures import PlacedPicture
from arcade.names import MS, SECOND

PAGE_TIME = 2 * SECOND
GLANCE = 600 * MS  # for a heading at first, or a result that stands for a moment would never show its score


class View(NamedTuple):
    """What is on the glass at one moment."""

    pieces: Page
    picture: PlacedPicture | None
    footer: Box | None


class Pager:
    def __init__(self, glass: Glass) -> None:
        self._glass = glass
        self._frame = Frame()
        self._layout = Layout([()], [()])
        self._bodies, self._hints = _Cycle(), _Cycle()

    def view(self, frame: Frame, now: int) -> View:
        if frame is not self._frame:
            self._frame, self._layout = frame, lay_out(frame, self._glass)
            self._bodies.take(self._layout.bodies, now)
            self._hints.take(self._layout.hints, now)
        return View(self._bodies.page(now) + self._hints.page(now), self._layout.picture, self._layout.footer)

    def sooner(self, span: int, now: int) -> int:
        """`span`, or the time until a page turns if that is less."""
        return min([span, *(cycle.turns_in(now) for cycle in (self._bodies, self._hints) if cycle.pages[1:])])


class _Cycle:
    def __init__(self) -> None:
        self.pages: Sequence[Page] = [()]
        self._first = self._since = 0

    def take(self, pages: Sequence[Page], now: int) -> None:
        """Turns to the first page that has changed.

        Figures alone do so only once in a round of the pages, or a ticking clock would hide all the rest.
        """
        old, self.pages = self.pages, pages
        if len(pages) == len(old) == 1:
            return
        if _words(old) != _words(pages) or now - self._since >= len(pages) * PAGE_TIME:
            changed = [n for n, page in enumerate(pages) if page not in old[n : n + 1]]
            if changed:
                self._first = changed[0]
                self._since = now - (PAGE_TIME - GLANCE if _heads_a_figure(pages[self._first :]) else 0)

    def page(self, now: int) -> Page:
        return self.pages[(self._first + (now - self._since) // PAGE_TIME) % len(self.pages)]

    def turns_in(self, now: int) -> int:
        return PAGE_TIME - (now - self._since) % PAGE_TIME


def _heads_a_figure(pages: Sequence[Page]) -> bool:
    """Whether the first is one line of words alone, and the second has a figure."""
    has_figures = [any(re.search(r"\d", piece.text) for piece in page) for page in pages[:2]]
    return len(pages[0]) == 1 and has_figures == [False, True]


def _words(pages: Sequence[Page]) -> list[str]:
    return [re.sub(r"\d+", "", piece.text) for page in pages for piece in page]
