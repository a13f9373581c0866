"""What pinball remembers of each player and each ball."""

from dataclasses import dataclass, field

from arcade import Note
from arcade.sounds import tunes

TARGETS = ("target1", "target2", "target3", "target4")
FULL = 4


@dataclass
class Player:
    colour: str
    played: bool = False
    score: int = 0
    multiplier: int = 1
    health: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TARGETS, FULL))

    def strike(self, target: str, points: tuple[int, ...]) -> tuple[Note, ...]:
        """Scores a strike, and returns its sound."""
        if not self.health[target]:
            return tunes.DUD
        self.score += points[FULL - self.health[target]] * self.multiplier
        self.health[target] -= 1
        if any(self.health.values()):
            return tunes.STRIKE if self.health[target] else tunes.SPENT
        self.health = dict.fromkeys(TARGETS, FULL)
        self.multiplier *= 2
        return tunes.MULTIPLIER


@dataclass
class Ball:
    player: Player
    number: int
    launched: int = 0  # when it last left the plunger
    saved: bool = False
    nudges: list[int] = field(default_factory=list)  # when the tilt switch counted against it
