"""Says on the cabinet's screens why it cannot start, since a cabinet has no terminal."""

import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

from arcade.api.frame import MAX_ROWS, Frame, Row
from arcade.config.salvage import salvage
from arcade.drivers.arduino.driver import ArduinoState
from arcade.drivers.device import Device
from arcade.drivers.i2c import OpenBus
from arcade.names import SECOND, Clock, UserError
from arcade.runtime.displays import arduino_of, panels_of

COLUMNS = 24
PAGE_TIME = 6 * SECOND
SMALL_PAGE_TIME = 24 * SECOND


class Notice:
    """A message, on the screens that the config at `path` describes, however broken that is."""

    def __init__(
        self, error: UserError, path: Path, open_bus: OpenBus, clock: Clock, title: str | None = None
    ) -> None:
        file = (
            path.name
            if any(problem.file == str(path) or problem.named_by for problem in error.problems)
            else ""
        )
        title = title or ("The config has a mistake" if file else "The arcade cannot start")
        self.way_in: list[str] = []  # how to reach the settings page, which takes a turn after the message
        self._pages = _pages(title, str(error.within(path)), file)
        self._clock = clock
        self._since = clock()
        self._screens: list[tuple[Device[Any], Callable[[Frame], object]]] = []
        config = salvage(path, "oled", "lcd", "arduino")
        self._screens += [
            (panel, lambda frame: frame) for panel in panels_of(config, open_bus, clock).values()
        ]
        # A small panel turns pages of its own within each of the notice's.
        is_small = config.lcd or (config.oled and config.oled.height < 64)
        self._page_time = SMALL_PAGE_TIME if is_small else PAGE_TIME
        if uno := arduino_of(config, open_bus, clock):
            self._screens.append((uno, ArduinoState))

    @property
    def pages(self) -> list[Frame]:
        rows = [Row(line, role="table") for line in self.way_in]
        return self._pages + [Frame([Row("Mend it from a phone", "green", role="table"), *rows])] * bool(rows)

    @property
    def shown_in_full(self) -> bool:
        return self._clock() - self._since >= len(self.pages) * self._page_time

    def show(self) -> None:
        """Call this every second or so: it turns the pages, and finds a screen that has only now appeared."""
        self._draw(self.pages[(self._clock() - self._since) // self._page_time % len(self.pages)])

    def clear(self) -> None:
        self._draw(Frame())
        for screen, _ in self._screens:
            screen.close()

    def _draw(self, frame: Frame) -> None:
        for screen, state in self._screens:
            try:
                while screen.update(state(frame)) == 0:  # the TFT takes a picture in several turns
                    pass
            except Exception:  # a missing screen must not bury the message that matters
                screen.close()


def _pages(title: str, message: str, file: str) -> list[Frame]:
    lines = [Row(line, role="table") for line in textwrap.wrap(message, COLUMNS)]
    size = MAX_ROWS - 1
    pages = [lines[top : top + size] for top in range(0, len(lines), size)]
    heading = Row(title, "red", role="table")
    return [
        Frame([heading, *page], hint=f"{file[:18]} {f'{n}/{len(pages)}' if pages[1:] else ''}".strip())
        for n, page in enumerate(pages, start=1)
    ]
