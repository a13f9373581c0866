"""How long a ball has been in play, which decides its time points, its save and its skill shot."""

from arcade import Now


class BallClock:
    def __init__(self, began: int = 0) -> None:
        self.began = began  # the launch, put off by all the time that the clock has stood still
        self.stopped: int | None = None

    def run(self, runs: bool, time: int) -> None:
        self.began, self.stopped = time - self.at(time), None if runs else time

    def at(self, time: int) -> int:
        return (time if self.stopped is None else self.stopped) - self.began

    def within(self, span: int, now: Now) -> bool:
        """As `now.within`, so a view that asks is drawn again when the answer changes."""
        return now.within(span, self.began) if self.stopped is None else self.at(now.time) < span
