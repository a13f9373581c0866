"""What a table sounds like."""

from pathlib import Path

from arcade import Host, Note
from arcade.games.pinball.scoring import Ball, Strike
from arcade.games.pinball.tables.model import PinballTable
from arcade.sounds import tunes

Tune = tuple[Note, ...]


class Sounds:
    def __init__(self, host: Host, table: PinballTable, folder: Path) -> None:
        self._host = host
        self._table = table
        self._folder = folder
        self._music: str | None = None  # what loops now: a mode's own, or "" for the usual

    def of(self, strike: Strike) -> Tune:
        if strike.awards:
            return self._named(strike.awards[-1][1].sound, tunes.MULTIPLIER)
        usual = tunes.SPENT if strike.spent else tunes.STRIKE if strike.counted else tunes.DUD
        return self._named(self._table.switches[strike.switch].sound, usual)

    def accompany(self, ball: Ball | None) -> None:
        """Loops the music of the ball's newest mode that has any. With no ball, there is none."""
        music = None
        if ball:
            music = next(filter(None, (self._table.modes[name].music for name in reversed(ball.modes))), "")
        if music != self._music:
            self._music = music
            self._host.music(() if music is None else self._named(music, tunes.MUSIC))

    def _named(self, name: str, usual: Tune) -> Tune:
        """The usual tune also stands in for a file, on a buzzer."""
        return tunes.named(name, notes=usual, beside=self._folder) if name else usual
