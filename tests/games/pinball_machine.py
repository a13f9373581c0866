"""A pinball machine that keeps its own balls, and knows nothing of the rules. It plays a bench at random."""

import heapq
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

from arcade import MS, SECOND

TABLE = """
serve = "trough"
max_balls = 3
switches.saucer = { points = 100, fire = "kicker" }
switches.drain.points = 5
switches.c.points = -20
groups.combo = { switches = ["a", "b"], seconds = 3, award = { points = 50, add_balls = 1 } }
groups.locks = { switches = ["saucer"], points = [1, 2], award = { start = "many", add_balls = 2 } }
groups.jackpot = { switches = ["combo", "c"], during = "many", award.points = 1000 }
modes.many = { multiball = true, points.a = 7 }
milestones = [{ at = 300, award.add_balls = 1 }, { at = 1500, award.extra_ball = true }]
"""
CABINET = """
defaults = false
audio = false
inputs = { launch = 5, drain = 6, tilt = 7, saucer = 8, a = 12, b = 13, c = 16, black = 9 }
lamps = { flippers = 17, many = 18 }
coils = { trough = 2, kicker = 3 }
"""


class Playfield:
    """With `miscounts`, the drain switch sometimes closes twice for a ball, or not at all."""

    def __init__(self, bench, fired, seed, miscounts):
        self.bench, self.fired, self.random, self.miscounts = bench, fired, Random(seed), miscounts
        self.balls = Counter(trough=3, lane=0, rolling=0, saucer=0)
        self.kicks_answered = self.failed_kicks = 0
        self.had_several = False
        self.free_at = Counter()  # when each switch can next be closed
        self.plans, self.order = [], count()

    def play(self, check):
        """Calls `check` between any two things that happen, until the game is over."""
        bench = self.bench
        while bench.scores is None:
            assert bench.now < 3600 * SECOND, "the game does not end"
            end = self.plans[0][0] if self.plans else bench.now + 400 * SECOND
            self.wait_until(end)
            while self.has_news():
                self.kicks_answered += 1
                self.kick(self.fired[self.kicks_answered - 1])
            while self.plans and self.plans[0][0] <= bench.now:
                heapq.heappop(self.plans)[2]()
            if not self.plans or self.plans[0][0] > bench.now + 15 * MS:
                bench.wait(15 * MS)
                if bench.scores is None and not self.has_news():
                    check(self)

    def has_news(self):
        return len(self.fired) > self.kicks_answered

    def wait_until(self, end):
        with suppress(AssertionError):
            self.bench.until(lambda: self.has_news() or self.bench.scores, max(0, end - self.bench.now))

    def plan(self, low_ms, high_ms, deed):
        at = self.bench.now + self.random.randint(low_ms, high_ms) * MS
        heapq.heappush(self.plans, (at, next(self.order), deed))

    def move(self, source, target):
        self.balls[source] -= 1
        self.balls[target] += 1
        for place, switch in ("lane", "launch"), ("saucer", "saucer"):
            (self.bench.down if self.balls[place] else self.bench.up)(switch)
        if target == "rolling":
            self.plan(100, 1500, self.roll)
        elif target == "lane":
            self.plan(300, 2500, lambda: self.move("lane", "rolling"))

    def kick(self, coil):
        if coil == "trough" and self.balls["trough"]:
            self.move("trough", "lane")
        elif coil == "kicker" and self.balls["saucer"]:
            self.failed_kicks = (
                self.failed_kicks + 1 if self.failed_kicks < 2 and self.random.random() < 0.3 else 0
            )
            if not self.failed_kicks:
                self.plan(20, 40, lambda: self.move("saucer", "rolling"))

    def roll(self):
        (switch,) = self.random.choices(["a", "b", "c", "saucer", "drain", "tilt"], [9, 9, 5, 5, 8, 1])
        self.had_several |= self.balls["trough"] < 2
        is_too_soon = switch in ("drain", "tilt") and not self.had_several  # every game has a multiball
        if (
            is_too_soon
            or self.bench.now < self.free_at[switch]
            or (switch == "saucer" and self.balls["saucer"])
        ):
            self.plan(50, 100, self.roll)
        elif switch == "saucer":
            self.free_at[switch] = self.bench.now + 4500 * MS
            self.move("rolling", "saucer")
        elif switch == "drain":
            self.move("rolling", "trough")
            self.close("drain", times=self.random.choice([1, 1, 1, 2, 0]) if self.miscounts else 1)
        else:
            self.close(switch)
            self.plan(100, 1500, self.roll)

    def close(self, switch, times=1):
        self.free_at[switch] = self.bench.now + 60 * MS * times
        if times:
            self.bench.down(switch)
            self.plan(20, 20, lambda: self.bench.up(switch))
        if times > 1:
            self.plan(60, 60, lambda: self.close(switch))
