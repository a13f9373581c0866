"""The rules of Yut Nori, as pure functions from one position to the next.

    10   9   8   7   6   5
    11  26          21   4
    12     27    22      3
              23
    13     24    28      2
    14  25          29   1
    15  16  17  18  19  20

A horse's place is its station. Where two ways meet, the way that it came decides where it may go and where a
back-do takes it, so one that came by the second way has `SIDE` added.
"""

from functools import cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

WAITING, HOME, SIDE = 0, 30, 100
BACK_DO, DO, GAE, GEOL, YUT, MO = -1, 1, 2, 3, 4, 5  # a throw is its number of steps
AGAIN = (YUT, MO)

_RING = (WAITING, *range(1, 21), HOME)
_ACROSS = (5, 21, 22, 23, 24, 25, SIDE + 15, 16)
_DOWN = (10, 26, 27, SIDE + 23, 28, 29, SIDE + 20, HOME)
_AHEAD = dict([*pairwise(_ACROSS), *pairwise(_DOWN), *pairwise(_RING)])
_BEHIND = {ahead: place for way in (_ACROSS, _DOWN, _RING) for place, ahead in pairwise(way)} | {1: 20}
SHORTCUTS = {5: 21, 10: 26, 23: 28}

Team = tuple[int, ...]  # the places of one player's horses, sorted; equal places on the board are a stack


def station(place: int) -> int:
    return place % SIDE


def on_board(place: int) -> bool:
    return place not in (WAITING, HOME)


class Move(NamedTuple):
    throw: int
    start: int
    path: tuple[int, ...]  # every place that it steps on

    @property
    def end(self) -> int:
        return self.path[-1]


class Position(NamedTuple):
    teams: tuple[Team, ...]
    turn: int = 0
    bank: tuple[int, ...] = ()  # throws that are not yet spent, sorted
    owed: int = 1  # throws that are still to be made in this turn
    finished: tuple[int, ...] = ()  # players, in the order that they finished

    @property
    def over(self) -> bool:
        return len(self.finished) >= max(1, len(self.teams) - 1)

    def holder(self, place: int) -> int | None:
        """The player whose horses stand on a place's station."""
        if on_board(place):
            here = station(place)
            for player, team in enumerate(self.teams):
                if here in team or here + SIDE in team:
                    return player
        return None


class Rules(NamedTuple):
    horses: int = 4
    forced: bool = False  # a horse that can take a shortcut must
    banked: bool = True  # a turn's throws are all made before any is spent
    back_do: bool = False
    flat: float = 0.6  # the chance that a stick lands flat side up

    def odds(self) -> dict[int, float]:
        """Each throw's chance."""
        flat_sides = {DO: 1, GAE: 2, GEOL: 3, YUT: 4, MO: 0}
        odds = {
            throw: comb(4, n) * self.flat**n * (1 - self.flat) ** (4 - n) for throw, n in flat_sides.items()
        }
        return odds | {DO: odds[DO] * 3 / 4, BACK_DO: odds[DO] / 4} if self.back_do else odds

    def read(self, sticks: tuple[bool, ...]) -> int:
        """The throw that four sticks make, each true if it is flat side up. The first is the marked one."""
        flat_sides = sum(sticks)
        if self.back_do and flat_sides == 1 and sticks[0]:
            return BACK_DO
        return MO if flat_sides == 0 else flat_sides

    def sticks(self, throw: int) -> tuple[bool, ...]:
        """One way for the sticks to make a throw."""
        if throw == BACK_DO:
            return (True, False, False, False)  # only the marked stick has its flat side up
        flat = 0 if throw == MO else throw
        return (False,) * (4 - flat) + (True,) * flat

    def start(self, players: int) -> Position:
        return Position(((WAITING,) * self.horses,) * players)

    def must_throw(self, position: Position) -> bool:
        """Whether the player throws next, rather than moves."""
        return position.owed > 0 and (self.banked or not position.bank)

    def after_throw(self, position: Position, throw: int) -> Position:
        teams, turn, bank, owed, finished = position
        bank = tuple(sorted((*bank, throw)))
        if throw not in AGAIN:
            owed -= 1
        return _pass_turn_if_done(Position(teams, turn, bank, owed, finished))

    def moves(self, position: Position) -> list[Move]:
        """Every way to spend one of the banked throws."""
        places = dict.fromkeys(position.teams[position.turn])
        return [
            move
            for throw in dict.fromkeys(position.bank)
            for place in places
            for move in moves_from(place, throw, self.forced)
        ]

    def after_move(self, position: Position, move: Move) -> Position:
        turn, owed, finished = position.turn, position.owed, position.finished
        teams, bank = list(position.teams), list(position.bank)
        bank.remove(move.throw)
        end, team = move.end, list(teams[turn])
        if move.start == WAITING:
            team[team.index(WAITING)] = end
        else:
            team = [end if place == move.start else place for place in team]
        holder = position.holder(end)
        if holder == turn:  # the whole stack now counts as having come this way
            team = [end if station(place) == station(end) else place for place in team]
        elif holder is not None:
            teams[holder] = tuple(sorted(WAITING if station(p) == station(end) else p for p in teams[holder]))
            if move.throw not in AGAIN:  # a yut or a mo has already earned its throw
                owed += 1
        teams[turn] = tuple(sorted(team))
        if team.count(HOME) == len(team):
            bank, owed, finished = [], 0, (*finished, turn)
        return _pass_turn_if_done(Position(tuple(teams), turn, tuple(bank), owed, finished))


@cache
def moves_from(place: int, throw: int, forced: bool) -> tuple[Move, ...]:
    """What a throw can do for a horse: nothing, one move, or a shortcut and then the long way."""
    if throw == BACK_DO:
        return (Move(throw, place, (_BEHIND[place],)),) if on_board(place) else ()
    if place == HOME:
        return ()
    first_steps = [_AHEAD[place]]
    if place in SHORTCUTS:
        first_steps = [SHORTCUTS[place]] if forced else [SHORTCUTS[place], _AHEAD[place]]
    moves = []
    for first in first_steps:
        path = [first]
        while len(path) < throw and path[-1] != HOME:
            path.append(_AHEAD[path[-1]])
        moves.append(Move(throw, place, tuple(path)))
    return tuple(moves)


@cache
def steps_left(place: int) -> int:
    """To home, by the shortest way."""
    return min((1 + steps_left(move.end) for move in moves_from(place, DO, False)), default=0)


def _pass_turn_if_done(position: Position) -> Position:
    """A back-do with no horse on the board is lost."""
    teams, turn, bank, owed, finished = position
    if owed or any(throw != BACK_DO or any(map(on_board, teams[turn])) for throw in bank):
        return position
    return Position(teams, next_player(turn, len(teams), finished), (), 1, finished)


def next_player(turn: int, players: int, finished: tuple[int, ...]) -> int:
    after = ((turn + step) % players for step in range(1, players + 1))
    return next((player for player in after if player not in finished), turn)
