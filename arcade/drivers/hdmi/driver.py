"""Keeps a TV showing the cabinet, through a console switch and a change of screen."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.fitting import Hardware, Slow, Surround
from arcade.drivers.hdmi import HdmiKeys, VideoMode

if TYPE_CHECKING:
    from arcade.drivers.hdmi.console import VirtualConsole
    from arcade.drivers.hdmi.painter import MarkPainter

log = logging.getLogger(__name__)


class PixelMemory(Protocol):
    """The kernel's framebuffer, or the model of one."""

    mode: VideoMode

    def switch_on(self) -> None: ...
    def write(self, at: int, pixels: memoryview) -> None: ...
    def finished(self, words: Sequence[str]) -> None: ...
    def close(self) -> None: ...


class Tv:
    """It imports Pillow on its worker's thread, and Linux's own modules only for a real screen."""

    def __init__(self, device: str, config: Config, model: PixelMemory | None) -> None:
        self._bell: Callable[[], None] = lambda: None
        self._device, self._config, self._model = device, config, model
        self._memory: PixelMemory | None = None
        self._painter: MarkPainter | None = None  # None until the screen is ours to draw on
        self._console: VirtualConsole | None = None
        self._watchers: set[Callable[[], None]] = set()
        self._is_stale = self._has_warned = False

    def take_bell(self, bell: Callable[[], None]) -> None:
        self._bell = bell

    def update(self, state: tuple[Frame, Surround]) -> None:
        from arcade.drivers.hdmi.design import design
        from arcade.drivers.hdmi.painter import MarkPainter

        if self._is_stale or not self._memory:
            self._is_stale = False
            self._let_go()
            self._memory = self._model or self._open()
        (frame, surround), memory, console = state, self._memory, self._console
        with console.lock if console else nullcontext():
            if console and not console.is_in_front:
                return
            if not self._painter:
                self._painter = MarkPainter(memory.mode, memory.write)
                memory.switch_on()
            self._painter.show(*design(frame, surround, self._config, memory.mode.width, memory.mode.height))
        memory.finished([*frame.text, frame.hint])

    def close(self) -> None:
        self._let_go()
        self._watchers.discard(self._start_afresh)
        console, self._console = self._console, None
        if console:
            console.close()

    def _open(self) -> PixelMemory:
        from arcade.drivers.hdmi.console import VirtualConsole
        from arcade.drivers.hdmi.framebuffer import Framebuffer, watchers

        self._watchers = watchers()
        self._watchers.add(self._start_afresh)
        memory = Framebuffer(self._device)
        try:
            self._console = self._console or VirtualConsole(self._start_afresh)
        except OSError as error:
            if not self._has_warned:
                log.warning("the console may show through the TV's picture, and get its keys: %s", error)
            self._has_warned = True
        return memory

    def _start_afresh(self) -> None:
        self._is_stale = True
        self._bell()

    def _let_go(self) -> None:
        memory, self._memory, self._painter = self._memory, None, None
        if memory:
            memory.close()


def fit(keys: HdmiKeys, hardware: Hardware, config: Config) -> Slow:
    tv = Tv(keys.device, config, hardware.models.get(keys.name))
    return Slow(tv, lambda showing: (showing.frame, showing.surround()), takes_bell=tv.take_bell)
