"""`arcade run`, with its games hurried and overheard, and with models of the two chips on its I2C bus.

The path from a pin, through the engine and the game, to a pin is the daemon's own.
"""

import errno
import os
import sys
import threading
import time
from dataclasses import replace
from itertools import accumulate, count
from types import SimpleNamespace

from arcade import COLOURS, MS, Frame, Game, Phase, Press, cli
from arcade.appliance import daemon
from arcade.drivers.arduino.driver import Arduino
from arcade.drivers.arduino.model import Uno
from arcade.drivers.hdmi.framebuffer import Framebuffer
from arcade.drivers.oled.driver import Oled
from arcade.drivers.oled.model import Panel
from arcade.games import Lightgame, Pinball, Simon
from arcade.virtual.i2c import FakeBus
from benchmarks.subjects import (
    BUSY_SCREENS,
    ENDLESS_SHOW,
    TELL_PIXELS,
    UNREADABLE_OLED,
    obey_signals,
    seen,
    switch,
)

BYTE_SECONDS = 9 / 100_000


class SlowBus(FakeBus):
    """A transfer blocks its caller for as long as it would at 100 kHz."""

    def __init__(self, oled_answers: bool) -> None:
        super().__init__()
        self._oled_answers = oled_answers
        self.chips = {(1, 0x3C): Panel("ssd1306"), (1, 0x08): Uno()}
        self._wire = threading.Lock()

    def transfer_all(self, number, writes):
        ends = list(accumulate((1 + len(data)) * BYTE_SECONDS for _, data in writes))
        with self._wire:
            start = time.monotonic()
            time.sleep(ends[-1])
        if TELL_PIXELS in sys.argv:  # how each write begins, and when its last byte had gone
            heads = [data[:2].hex() for _, data in writes]
            seen.append(["pixels", list(zip(heads, [(start + end) * 1e9 for end in ends], strict=True))])
        for address, data in writes:
            super().transfer(number, address, data, 0)

    def transfer(self, number, address, data, length):
        with self._wire:
            time.sleep((1 + len(data) + length) * BYTE_SECONDS)
        if length and address == 0x3C and not self._oled_answers:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return super().transfer(number, address, data, length)


def lightgame(game, event, now, handle=Lightgame.handle):
    """It never ends, waits a hundredth as long, and tells each reaction to the nanosecond."""
    if now.phase == "light" and isinstance(event, Press):
        seen.append(now.elapsed)
        game.tally.to_come.append(game.round)
        del game.tally.trials[:-1]
    phase = handle(game, event, now)
    if not phase or phase.name == "light":
        return phase
    # Under load such short phases could all pass before the LED went dark, and the rig would miss a light.
    return replace(phase, lasts=phase.lasts // 100, from_lamp=phase.name == "result")


def pinball(game, event, now, handle=Pinball.handle):
    if isinstance(event, Press) and event.button.startswith("target"):
        seen.append([f"GPIO{22 + int(event.button[-1])}", now.time])
    return handle(game, event, now)


def simon_show(game):
    """One long pattern, which the player knows already."""
    game.pattern = list(COLOURS) * 1000
    return Phase("show", lasts=MS)


def keep_busy(driver, with_text):
    """While BUSY_SCREENS is on, the driver is given a new screenful the moment that it finishes one."""
    update, screens = driver.update, count()

    def busy_update(device, state):
        if not busy_screens.is_set():
            return update(device, state)
        n = next(screens)
        update(device, with_text(state, Frame([f"{n * 7919 + row:09}"[::-1] for row in range(4)])))
        return 0

    driver.update = busy_update


def show_through_games():
    """The menu stays dark, so that the harness can tell when the daemon has settled."""
    from arcade.runtime.occasions import Occasion, Occasions

    def of(occasions, play, frame, usual=Occasions.of):
        usual(occasions, play, frame)
        return Occasion("attract", 0) if isinstance(play.scene, Game) else None

    Occasions.of = of


if __name__ == "__main__":
    obey_signals()
    busy_screens = switch(BUSY_SCREENS)
    Lightgame.handle, Pinball.handle, Simon.show = lightgame, pinball, simon_show
    Simon.scores = property(lambda game: [game.answered])  # every press is news for the scoreboard
    keep_busy(Oled, lambda state, frame: frame)
    keep_busy(Arduino, lambda state, frame: state._replace(frame=frame))
    if TELL_PIXELS in sys.argv:
        Framebuffer.finished = lambda screen, words: seen.append(["tv", time.monotonic_ns()])
    daemon.open_bus = SlowBus(oled_answers=UNREADABLE_OLED not in sys.argv).open
    if ENDLESS_SHOW in sys.argv:
        show_through_games()
    # The watchdog is fed as often as the unit asks, though no systemd hears it.
    os.environ |= {"NOTIFY_SOCKET": "", "WATCHDOG_USEC": "20000000"}
    sys.modules["systemd.daemon"] = SimpleNamespace(notify=lambda message: None)
    sys.exit(
        cli.main([word for word in sys.argv[1:] if word not in (UNREADABLE_OLED, TELL_PIXELS, ENDLESS_SHOW)])
    )
