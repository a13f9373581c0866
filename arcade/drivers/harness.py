"""What the model of a part is wired into. The virtual board is one.

The board puts the model of an I2C part on its bus. If it shares its chip, the other part's model becomes its
`same_chip`. The board reads these of any model that has them: `colour`, `colours`, `lamps`, `digits`,
`programme`, and a screen's `words()` and `pixels()`. `shown()` is what the part's view.js is sent.
"""

from collections.abc import Callable
from typing import Protocol

from arcade.config.keys import Config
from arcade.config.pins import Pin
from arcade.names import Clock
from arcade.sounds.notes import Tune


class Lead(Protocol):
    """The chip's end of a wire from the header."""

    state: bool
    watchers: list[Callable[[], None]]  # hear of each change of level

    def force(self, level: bool | None) -> None:
        """Ties it to a level. None leaves it to its pull resistor."""


class Harness(Protocol):
    config: Config
    clock: Clock

    @property
    def pixels(self) -> list[str]:
        """Every pixel of the LED strip, as "#rrggbb"."""

    def lead(self, pin: Pin) -> Lead: ...

    def is_active(self, pin: Pin) -> bool:
        """Whether the Pi drives it to its active level."""

    def changed(self) -> None:
        """There is something new to see."""

    def fired(self, name: str) -> None:
        """A servo has left its rest, or a coil has been switched on."""

    def sounded(self, source: str, notes: Tune, volume: int) -> None:
        """The "speaker" or the "buzzer" has begun a tune."""
