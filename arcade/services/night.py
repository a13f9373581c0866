"""A party night or a lesson, as a value: who is called next, and how they stand.

Only the list and the results are kept, and all else is worked out from them. So a late arrival is a name
added, a no-show a name set aside, and a replay a result taken out.
"""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

from arcade.names import COLOURS

BEST, POINTS, LESSON = "best", "points", "lesson"


class Stage(NamedTuple):
    """One of the night's games. Its settings are fixed at the start, so that all play by the same rules."""

    name: str
    seats: int
    lowest_wins: bool
    options: dict[str, Any]
    one_size: bool = False  # whether volunteers fill every group up to `seats`


class Match(NamedTuple):
    number: int
    game: str
    people: dict[str, str]  # by colour, as are the scores
    scores: dict[str, int]
    trials: list[dict[str, Any]]  # of a lesson


class Call(NamedTuple):
    stage: Stage
    people: dict[str, str]  # by colour
    night: str  # its id
    attempt: int  # which of their tries this is, from 0

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS[: self.stage.seats if self.stage.one_size else len(self.people)]

    @property
    def volunteers(self) -> list[str]:
        """The colours that anybody may play. Their scores are no part of the night."""
        return [colour for colour in self.colours if colour not in self.people]


class Standing(NamedTuple):
    place: int | None  # those who tie share one. None until they have played
    person: str
    total: int | None  # their points, or their best score
    bests: dict[str, int]  # by game


class Night(NamedTuple):
    id: str
    kind: str
    games: list[Stage]
    tries: int  # that each player has at each game
    players: list[str]
    away: list[str]
    matches: list[Match]
    is_open: bool = False  # whether a guest may put their own name on the list

    def calls(self, playing: Iterable[tuple[str, str]] = ()) -> list[Call]:
        """Every match to come after the one in play, as (game, person). Groups are as equal as can be."""
        played = self._played() + Counter(playing)
        present = [person for person in self.players if person not in self.away]
        calls = []
        for stage in self.games:
            for attempt in range(self.tries):
                due = [person for person in present if played[stage.name, person] <= attempt]
                for groups_left in range(ceil(len(due) / max(1, stage.seats)), 0, -1):
                    size = ceil(len(due) / groups_left)
                    calls.append(Call(stage, dict(zip(COLOURS, due[:size], strict=False)), self.id, attempt))
                    due = due[size:]
        return calls

    def still_due(self, game: str, people: dict[str, str], attempt: int) -> dict[str, str]:
        """Those of a group who have not had this try."""
        played, last = self._played(), min(attempt, self.tries - 1)
        return {c: who for c, who in people.items() if who in self.players and played[game, who] <= last}

    def standings(self) -> list[Standing]:
        bests = {stage.name: self._bests(stage) for stage in self.games}
        totals = self._points(bests) if self.kind == POINTS else next(iter(bests.values()), {})
        places = _places(totals, self.kind != POINTS and any(stage.lowest_wins for stage in self.games))
        standings = [
            Standing(
                places.get(p), p, totals.get(p), {game: best[p] for game, best in bests.items() if p in best}
            )
            for p in self.players
        ]
        return sorted(standings, key=lambda standing: standing.place or len(standings) + 1)

    def _played(self) -> Counter[tuple[str, str]]:
        return Counter((match.game, person) for match in self.matches for person in match.people.values())

    def _bests(self, stage: Stage) -> dict[str, int]:
        better = min if stage.lowest_wins else max
        bests: dict[str, int] = {}
        for match in self.matches:
            for colour, score in match.scores.items():
                if match.game == stage.name and (person := match.people.get(colour, "")) in self.players:
                    bests[person] = better(score, bests.get(person, score))
        return bests

    def _points(self, bests: dict[str, dict[str, int]]) -> dict[str, int]:
        """Among eight who have played anything, a game's first place is worth 8 and its last 1."""
        points = {person: 0 for best in bests.values() for person in best}
        for stage in self.games:
            for person, place in _places(bests[stage.name], stage.lowest_wins).items():
                points[person] += len(points) + 1 - place
        return points


def _places(scores: dict[str, int], lowest_wins: bool) -> dict[str, int]:
    ranked = sorted(scores.values(), reverse=not lowest_wins)
    return {person: ranked.index(score) + 1 for person, score in scores.items()}
