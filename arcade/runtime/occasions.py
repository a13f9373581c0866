"""When the cabinet puts on a show of its own. It goes only by what the scoreboard is told too."""

from arcade.api.frame import Frame
from arcade.api.game import Game
from arcade.drivers.fitting import Occasion
from arcade.engine.play import Play
from arcade.names import MS, Clock
from arcade.screens.resting import Resting
from arcade.services.news import Ended, News, Started

APART = 400 * MS  # the least time between two flashes, so that no second has more than three


class Occasions:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._flash: Occasion | None = None
        self._next_flash = 0  # the earliest that one may begin
        self._scores: tuple[int, ...] = ()

    def hear(self, news: News) -> None:
        if isinstance(news, Started):
            self._scores = ()
            self._end()
        elif isinstance(news, Ended) and news.record:
            self._flash = Occasion("record", max(self._clock(), self._next_flash))
        elif isinstance(news, Ended) and any(news.scores):
            self._score()

    def of(self, play: Play, frame: Frame) -> Occasion | None:
        if isinstance(play.scene, Resting) and play.phase == "attract":
            return Occasion("attract", play.entered)
        if isinstance(play.scene, Game) and frame.scores:
            # Where the lowest wins, a score that rises is nothing to cheer.
            pairs = zip(self._scores, frame.scores, strict=False)
            if play.scene.ranking != "lowest" and any(new > old for old, new in pairs):
                self._score()
            self._scores = frame.scores
        if frame.pixels:
            self._end()
        return self._flash

    def _score(self) -> None:
        if (now := self._clock()) >= self._next_flash:
            self._flash, self._next_flash = Occasion("score", now), now + APART

    def _end(self) -> None:
        if self._flash and self._flash.kind == "record":  # which has flashes of its own
            self._next_flash = self._clock() + APART
        self._flash = None
