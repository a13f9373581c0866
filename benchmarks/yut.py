"""How well and how quickly Yut's computer plays. Run it as `python -m benchmarks.yut`."""

import argparse
import platform
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import islice
from random import Random
from statistics import fmean, quantiles, stdev
from time import thread_time

from arcade.games.yut import computer
from arcade.games.yut.match import YutMatch
from arcade.games.yut.referee import SLICE
from arcade.games.yut.rules import Move, Position, Rules

RULES = Rules()
WANTED = {"easy": (0.45, 0.60), "normal": (0.75, 0.85)}  # of the wins against random moves
RETIMED = 200  # choices

Player = Callable[[Position, Random], Move]


def at_random(position: Position, random: Random) -> Move:
    return random.choice(RULES.moves(position))


def at_level(level: str) -> Player:
    return lambda position, random: computer.choose(RULES, position, level)


def think(position: Position) -> tuple[Move, list[float]]:
    """The computer's move, and the processor time of each of the referee's slices, in milliseconds."""
    thoughts = computer.think(RULES, position)
    moves: list[Move] = []
    slices: list[float] = []
    while len(moves) == SLICE * len(slices):
        began = thread_time()
        moves += islice(thoughts, SLICE)
        slices.append(1000 * (thread_time() - began))
    return moves[-1], slices


class Timed:
    """The computer, under a stopwatch."""

    def __init__(self) -> None:
        self.choices: list[float] = []
        self.slowest: list[tuple[float, Position]] = []  # by their longest slice

    def __call__(self, position: Position, random: Random) -> Move:
        move, slices = think(position)
        self.choices.append(sum(slices))
        heappush(self.slowest, (max(slices), position))
        if len(self.slowest) > RETIMED:
            heappop(self.slowest)
        return move


def longest_slice(position: Position) -> float:
    """With every cache empty, as in a first move. The best of five runs leaves out a busy host's pauses."""
    runs = []
    for _ in range(5):
        for function in vars(computer).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
        runs.append(think(position)[1])
    return max(map(min, zip(*runs, strict=True)))


def winner(players: Sequence[Player], seed: int) -> int:
    match, random = YutMatch(RULES, len(players), seed), Random(seed)
    while not (position := match.position).over:
        if RULES.must_throw(position):
            match.throw(RULES.read(match.sticks()))
        else:
            moves = RULES.moves(position)
            match.move(players[position.turn](position, random) if moves[1:] else moves[0])
    return position.finished[0]


def duel(player: Player, rival: Player, games: int) -> tuple[float, float]:
    """The player's share of the wins, and the half-width of its 95% interval.

    Each seed is played twice, with the seats swapped. They share their sticks, so a pair is one sample.
    """
    pairs = [
        fmean([winner([player, rival], seed) == 0, winner([rival, player], seed) == 1])
        for seed in range(games // 2)
    ]
    return fmean(pairs), 1.96 * stdev(pairs) / len(pairs) ** 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="against each rival (default 10000)")
    games = parser.parse_args().games
    if games < 100:
        parser.error("--games must be at least 100")
    print(f"{games:,} games against each rival, on {platform.machine()}, Python {platform.python_version()}")
    timed, is_as_wanted = Timed(), True
    duels = [(level, at_level(level), "random", at_random) for level in WANTED]
    duels += [("hard", timed, "random", at_random), ("hard", timed, "normal", at_level("normal"))]
    for level, player, name, rival in duels:
        share, margin = duel(player, rival, games)
        low, high = share - margin, share + margin
        print(f"{level} against {name}: wins {share:.1%}, 95% interval {low:.1%} to {high:.1%}")
        least, most = WANTED.get(level, (0.5, 1))
        is_as_wanted &= least < low and share <= most
    centiles = quantiles(timed.choices, n=100)
    print(
        f"{len(timed.choices):,} choices: median {centiles[49]:.2f} ms,",
        f"99th centile {centiles[98]:.2f} ms, longest {max(timed.choices):.1f} ms",
    )
    print(
        f"longest slice: {max(timed.slowest)[0]:.2f} ms as it fell,",
        f"{max(longest_slice(position) for _, position in timed.slowest):.2f} ms when timed again from cold",
    )
    return 0 if is_as_wanted and max(timed.choices) < 100 else 1


if __name__ == "__main__":
    raise SystemExit(main())
