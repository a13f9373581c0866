"""The rounds of a Lightgame: those that were played, those to come, and what they have cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass
class Trial:
    """One showing of the light. Its fields are the columns of `arcade replay --trials`."""

    round: int
    colour: str
    wait_ms: int = 0  # from the alert to the write of the pin
    pressed: str | None = None
    reaction_ms: int | None = None
    verdict: str | None = None  # "right", "wrong" or "missed", once the round has ended
    false_starts: list[str] = field(default_factory=list)


class Round(NamedTuple):
    colour: str
    thefts: int = 0  # how often another player has answered it


class Tally:
    def __init__(self, totals: dict[str, int], to_come: list[Round], trials: Sequence[Trial] = ()) -> None:
        self.totals = totals
        self.to_come = to_come
        self.trials = list(trials)

    @property
    def rounds(self) -> int:
        """How many there are in all. It grows when a stolen round comes back."""
        return len(self.trials) + len(self.to_come)

    def reactions(self, player: str) -> list[int]:
        """The player's times in the rounds of their own that they answered."""
        return [t.reaction_ms or 0 for t in self.trials if t.colour == t.pressed == player]

    def mean(self, player: str) -> int | None:
        times = self.reactions(player)
        return round(sum(times) / len(times)) if times else None

    def has_missed(self, player: str) -> bool:
        return any(trial.colour == player and trial.verdict == "missed" for trial in self.trials)

    def lowest_of(self, players: Sequence[str]) -> list[str]:
        lowest = min((self.totals[player] for player in players), default=0)
        return [player for player in players if self.totals[player] == lowest]

    def facts(self) -> dict[str, Any]:
        trials = [list(vars(trial).values()) for trial in self.trials]
        return {"totals": self.totals, "to_come": self.to_come, "trials": trials}

    @classmethod
    def from_facts(cls, facts: dict[str, Any]) -> "Tally":
        to_come, trials = [Round(*row) for row in facts["to_come"]], [Trial(*row) for row in facts["trials"]]
        return cls(facts["totals"], to_come, trials)
