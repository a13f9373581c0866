"""One refereed game: its position, the cabinet's sticks, undo and the checkpoint."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from arcade.games.yut.rules import Move, Position, Rules
from arcade.games.yut.show import MAX_UNDO

SAVED_UNDO = 10  # the checkpoint is written after every throw and move, so it holds only the last few


class Moment(NamedTuple):
    position: Position
    thrown: tuple[int, ...]  # how many throws each player has made


def fall(seed: int, player: int, number: int, flat: float) -> tuple[bool, ...]:
    """How the cabinet's sticks fall on a player's nth throw. Neither undo nor a power cut can change it."""
    random = Random(f"{seed} {player} {number}")
    return tuple(random.random() < flat for _ in range(4))


class YutMatch:
    def __init__(self, rules: Rules, players: int, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.position = rules.start(players)
        self.thrown = (0,) * players
        self.decisions: list[Moment] = []  # what undo goes back to

    def sticks(self) -> tuple[bool, ...]:
        """The cabinet's next throw."""
        turn = self.position.turn
        return fall(self.seed, turn, self.thrown[turn], self.rules.flat)

    def throw(self, throw: int) -> None:
        self.thrown = tuple(n + (player == self.position.turn) for player, n in enumerate(self.thrown))
        self.position = self.rules.after_throw(self.position, throw)

    def move(self, move: Move) -> None:
        self.position = self.rules.after_move(self.position, move)

    def mark(self) -> None:
        """Notes that a person is about to decide something."""
        self.decisions = [*self.decisions, Moment(self.position, self.thrown)][-MAX_UNDO:]

    def undo(self) -> bool:
        if not self.decisions:
            return False
        self.position, self.thrown = self.decisions.pop()
        return True

    def facts(self) -> dict[str, Any]:
        moments = [*self.decisions[-SAVED_UNDO:], Moment(self.position, self.thrown)]
        return {"seed": self.seed, "history": [[*position, thrown] for position, thrown in moments]}

    def restore(self, facts: dict[str, Any]) -> None:
        self.seed = facts["seed"]
        *self.decisions, (self.position, self.thrown) = map(_moment, facts["history"])


def _moment(row: Sequence[Any]) -> Moment:
    teams, turn, bank, owed, finished, thrown = row
    return Moment(Position(tuple(map(tuple, teams)), turn, tuple(bank), owed, tuple(finished)), tuple(thrown))
