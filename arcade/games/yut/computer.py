"""The computer player. At "hard" it tries the ways to spend its throws, and judges each by what may follow.

The lower levels race their front horse, so they are weak but never aimless, and their games are short. For
"hard", everything is counted in throws: a team's cost is about how many it still needs to get home.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from arcade.games.yut.rules import (
    AGAIN,
    BACK_DO,
    HOME,
    WAITING,
    Move,
    Position,
    Rules,
    Team,
    moves_from,
    on_board,
    station,
    steps_left,
)

DEPTH, BEAM = 4, 6  # it plans this many moves of a turn, and follows this many plans from each to the next

# The first two were tried against their neighbours in self-play, on other seeds than the benchmark's.
FEAR = 1.5  # the weight of what the rivals' next turns may take
HOPE = 0.6  # the weight of what its own next throw may bring, if the rivals throw first
STEP = 0.4  # the worth of each step of a throw that a plan has not yet spent


def choose(rules: Rules, position: Position, level: str = "hard") -> Move:
    *_, move = think(rules, position, level)
    return move


def think(rules: Rules, position: Position, level: str = "hard") -> Iterator[Move]:
    """Yields the best move so far after each position that it judges, so the work can be done in slices."""
    if level == "hard":
        return _search(rules, position)
    moves = rules.moves(position)
    if level == "normal":  # it catches whenever it can, and easy only by luck
        moves = [move for move in moves if _catches(position, move)] or moves
    return iter([max(moves, key=_haste)])


def _haste(move: Move) -> tuple[int, ...]:
    """Going home is best, and then taking the front horse as near home as it can get."""
    return move.end == HOME, -steps_left(move.start), -steps_left(move.end)


def _catches(position: Position, move: Move) -> bool:
    return position.holder(move.end) not in (None, position.turn)


def _search(rules: Rules, position: Position) -> Iterator[Move]:
    me = position.turn
    best, best_worth = rules.moves(position)[0], float("-inf")
    plans: list[tuple[Move | None, Position]] = [(None, position)]
    for depth in range(1, DEPTH + 1):
        seen: set[Position] = set()
        unfinished = []
        for first, before in plans:
            for move in rules.moves(before):
                after = rules.after_move(before, move)
                if after in seen:
                    continue
                seen.add(after)
                worth = round(judge(rules, after, me), 9)  # Pythons differ in a sum's last bits
                if depth < DEPTH and after.turn == me and rules.moves(after):
                    unfinished.append((worth, first or move, after))
                elif worth > best_worth:
                    best, best_worth = first or move, worth
                yield best
        plans = [(first, after) for _, first, after in sorted(unfinished, reverse=True)[:BEAM]]


def judge(rules: Rules, position: Position, me: int) -> float:
    """By how many throws a player can expect to lead the average rival."""
    if me in position.finished:
        return float("inf")
    mine = position.teams[me]
    rivals = [team for p, team in enumerate(position.teams) if p != me and p not in position.finished]
    worth = sum(_cost(rules, team) for team in rivals) / len(rivals) - _cost(rules, mine)
    for place in filter(on_board, dict.fromkeys(mine)):
        safe = 1.0
        for team in rivals:
            safe *= 1 - _reach(rules, team).get(station(place), 0)
        if safe < 1:
            worth -= FEAR * (1 - safe) * _loss(rules, mine, place)
    prospect = _prospect(rules, mine, rivals)
    if position.turn != me:
        return worth + HOPE * prospect
    return worth + prospect + position.owed + STEP * sum(position.bank)


def _prospect(rules: Rules, mine: Team, rivals: list[Team]) -> float:
    """What the next throw, played best, can be expected to gain by a stack or a capture."""
    prizes = {station(p): _loss(rules, t, p) / len(rivals) for t in rivals for p in t if on_board(p)}
    prizes |= {station(place): _journey(rules, place) for place in mine if on_board(place)}
    places = dict.fromkeys(mine)
    return sum(
        chance
        * max([prizes.get(end, 0) for place in places for end in _ends(rules, place, throw)], default=0)
        for throw, chance in _odds(rules)
    )


@lru_cache(maxsize=64)
def _reach(rules: Rules, team: Team) -> dict[int, float]:
    """The chance that a team can land on each station by its next throw, or by a yut or mo and one more."""
    places = dict.fromkeys(team)
    ends = {throw: {end for p in places for end in _ends(rules, p, throw)} for throw, _ in _odds(rules)}
    reach: dict[int, float] = {}
    for throw, chance in _odds(rules):
        for end in ends[throw]:
            reach[end] = reach.get(end, 0) + chance
        for second, then in _odds(rules) if throw in AGAIN else ():
            both = {end for place in places for end in _ends(rules, place, throw, second)}
            for end in (both | ends[second]) - ends[throw]:
                reach[end] = reach.get(end, 0) + chance * then
    return reach


@lru_cache(maxsize=256)
def _loss(rules: Rules, team: Team, place: int) -> float:
    """What a capture on `place` costs the team, with the throw that it earns the captor."""
    return _cost(rules, tuple(WAITING if p == place else p for p in team)) - _cost(rules, team) + 1


@lru_cache(maxsize=256)
def _cost(rules: Rules, team: Team) -> float:
    """A stack makes one journey, and so does each horse that waits."""
    stacks = sum(_journey(rules, place) for place in filter(on_board, dict.fromkeys(team)))
    return stacks + team.count(WAITING) * _journey(rules, WAITING)


@cache
def _journey(rules: Rules, place: int) -> float:
    """The throws that a lone horse can expect to need from `place`. A back-do counts as a wasted throw."""
    if place == HOME:
        return 0
    forward = [(throw, chance) for throw, chance in _odds(rules) if throw != BACK_DO]
    rest = sum(
        chance * min(_journey(rules, move.end) for move in moves_from(place, throw, rules.forced))
        for throw, chance in forward
    )
    return (1 + rest) / sum(chance for _, chance in forward)


@cache
def _ends(rules: Rules, place: int, *throws: int) -> tuple[int, ...]:
    """The stations that one horse can end on by these throws, in this order."""
    places = [place]
    for throw in throws:
        places = [move.end for start in places for move in moves_from(start, throw, rules.forced)]
    return tuple(map(station, places))


@cache
def _odds(rules: Rules) -> tuple[tuple[int, float], ...]:
    return tuple(rules.odds().items())
