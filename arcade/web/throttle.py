"""Limits how often each address may ask."""

import time

MAX_CALLERS = 1024


class Throttle:
    """A caller may spend `burst` at once, and earns `per_second` back."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clear_at: dict[str, float] = {}  # when each will have earned it all back, oldest caller first

    def allows(self, caller: str) -> bool:
        now = time.monotonic()
        clear_at = max(now, self._clear_at.pop(caller, now))
        is_allowed = (clear_at - now) * self._per_second <= self._burst - 1
        self._clear_at[caller] = clear_at + is_allowed / self._per_second
        if len(self._clear_at) > MAX_CALLERS:
            del self._clear_at[next(iter(self._clear_at))]
        return is_allowed
