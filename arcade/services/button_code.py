"""The owner's code of buttons, and the limit on guessing it."""

from collections.abc import Sequence

from arcade.names import SECOND, Clock

FREE_GUESSES = 3
PAUSE = 60 * SECOND  # after each wrong guess from then on


class ButtonLock:
    def __init__(self, code: str, clock: Clock) -> None:
        self.buttons = code.split()  # none if no code is set
        self._clock = clock
        self._wrong = 0
        self._last_wrong = 0

    @property
    def is_paused(self) -> bool:
        return self._wrong >= FREE_GUESSES and self._clock() < self._last_wrong + PAUSE

    def accepts(self, pressed: Sequence[str]) -> bool:
        if self.is_paused:
            return False
        if list(pressed) == self.buttons:
            self._wrong = 0
            return True
        self._wrong, self._last_wrong = self._wrong + 1, self._clock()
        return False
