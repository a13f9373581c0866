"""Says on the cabinet's screens why it cannot start, since a cabinet has no terminal."""

import textwrap
from pathlib import Path

from arcade.api.frame import MAX_ROWS, Frame, Row
from arcade.config.kinds import part_names
from arcade.config.salvage import salvage
from arcade.drivers.factory import Pins
from arcade.drivers.fitting import Hardware, Showing, Slow
from arcade.drivers.i2c import OpenBus
from arcade.names import SECOND, Clock, UserError
from arcade.services.health import REBOOT_NOTE

COLUMNS = 24
PAGE_TIME = 6 * SECOND
SMALL_PAGE_TIME = 24 * SECOND


class Notice:
    """A message, on the screens that the config at `path` describes, however broken that is."""

    def __init__(
        self, error: UserError, path: Path, open_bus: OpenBus, clock: Clock, title: str | None = None
    ) -> None:
        is_in_config = any(problem.file == str(path) or problem.named_by for problem in error.problems)
        file = path.name if is_in_config else ""
        title = title or ("The config has a mistake" if file else "The arcade cannot start")
        self.way_in: list[str] = []  # how to reach the settings page, which takes a turn after the message
        self._pages = _pages(title, str(error.within(path)), file)
        self._clock = clock
        self._since = clock()
        config = salvage(path, *part_names())
        # The pins of a config that has a mistake are not to be trusted.
        screens = [screen for screen in config.screens().values() if not screen.pins()]
        hardware = Hardware(Pins(None, 0), open_bus, clock)
        self._screens: list[Slow] = [
            screen.module("driver").fit(screen, hardware, config) for screen in screens
        ]
        # A small panel turns pages of its own within each of the notice's.
        self._page_time = SMALL_PAGE_TIME if any(screen.is_small() for screen in screens) else PAGE_TIME

    @property
    def pages(self) -> list[Frame]:
        rows = [Row(line, role="table") for line in self.way_in]
        mend = [Frame([Row("Mend it from a phone", "green", role="table"), *rows])] * bool(rows)
        # The overlay of a part that has gone holds its pins until then.
        reboot = [Frame([Row("First switch me off and on", "yellow", role="table")])] * REBOOT_NOTE.exists()
        return self._pages + reboot + mend

    @property
    def shown_in_full(self) -> bool:
        return self._clock() - self._since >= len(self.pages) * self._page_time

    def show(self) -> None:
        """Call this every second or so: it turns the pages, and finds a screen that has only now appeared."""
        self._draw(self.pages[(self._clock() - self._since) // self._page_time % len(self.pages)])

    def clear(self) -> None:
        self._draw(Frame())
        for screen in self._screens:
            screen.device.close()

    def _draw(self, frame: Frame) -> None:
        for screen in self._screens:
            try:
                while screen.device.update(screen.state_of(Showing(frame, frame))) == 0:  # it takes turns
                    pass
            except Exception:  # a missing screen must not bury the message that matters
                screen.device.close()


def _pages(title: str, message: str, file: str) -> list[Frame]:
    lines = [Row(line, role="table") for line in textwrap.wrap(message, COLUMNS)]
    size = MAX_ROWS - 1
    pages = [lines[top : top + size] for top in range(0, len(lines), size)]
    heading = Row(title, "red", role="table")
    return [
        Frame([heading, *page], hint=f"{file[:18]} {f'{n}/{len(pages)}' if pages[1:] else ''}".strip())
        for n, page in enumerate(pages, start=1)
    ]
