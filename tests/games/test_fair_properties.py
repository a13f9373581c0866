"""Random play on dirty switches, against each machine's rules as they apply to the true strikes alone."""

from random import Random

import pytest

from arcade import MS, SECOND
from arcade.config.keys import Timing
from arcade.games import GAMES, fair_games
from arcade.runtime.replay import Replay
from arcade.storage.recording_reader import read_recording

NAMES = [f"s{n}" for n in range(12)]
CABINET = "defaults = false\ninputs.green = 16\ninputs.red = 17\ninputs.yellow = 18\n" + "\n".join(
    f'inputs.{name} = {n + 4}\nlamps.{name} = {{ chip = "mcp23017", pin = {n} }}'
    for n, name in enumerate(NAMES)
)
seeds = pytest.mark.parametrize("seed", range(6))


class Dirt:
    """Makes each strike bounce, and some rattle or stick. Times are in milliseconds from the game's start."""

    def __init__(self, bench, seed, game, table="true", **rules):
        self.dice = Random(seed)
        self.bench = bench(game, config=f"{CABINET}\ngames.{game} = {table}", seed=seed, **rules)
        machine = self.bench.machine
        machine.workers = [worker for worker in machine.workers if worker not in machine.cabinet.workers]
        self.edges = []
        self.free = {}  # when each switch has come to rest

    @property
    def lamps(self):
        return list(self.bench.machine.frame.lamps)

    def strike(self, name, at, rattles=True, sticks=0.15, rest=200):
        dice = self.dice
        is_stuck = dice.random() < sticks
        spans = [(1, 1)] * dice.randrange(3) + [(dice.randint(3100, 6000) if is_stuck else 20, 0)]
        for _ in range(dice.randrange(4) if rattles or is_stuck else 0):
            spans[-1] = (spans[-1][0], dice.randint(30, 110))
            spans.append((dice.randint(2, 30), 0))
        for closed, opened in spans:
            self.close(name, at, closed)
            at += closed + opened
        self.free[name] = at + max(rest, 600 * is_stuck)

    def close(self, name, at, span):
        self.edges += [(at, name, True), (at + span, name, False)]

    def strikes(self, names, count, gaps, at=0, **how):
        """So many, on whichever switches are at rest, while the others may still be rattling."""
        made = []
        while len(made) < count:
            at += self.dice.choice(gaps)
            if resting := [name for name in names if self.free.get(name, 0) <= at]:
                made.append((at, self.dice.choice(resting)))
                self.strike(made[-1][1], at, **how)
        return made

    def run_to(self, ms):
        self.edges.sort()
        while self.edges and self.edges[0][0] <= ms and not self.bench.scores:
            at, name, closed = self.edges.pop(0)
            self.bench.wait(at * MS - self.bench.now)
            self.bench.board.set_input(name, closed)
        self.bench.wait(max(0, ms * MS - self.bench.now))

    def result(self):
        """The game's scores, which its recording must give too."""
        self.run_to(max([self.bench.now // MS, *(at for at, *_ in self.edges)]))
        self.bench.until(lambda: self.bench.scores, limit=4000 * SECOND)
        self.bench.wait(SECOND)
        [path] = self.bench.state_dir.glob("recordings/*")
        *_, last = Replay(read_recording(path, [*GAMES, *fair_games()], Timing().debounce())).lines()
        assert last["scores"] == self.bench.scores
        return self.bench.scores


@pytest.mark.parametrize("seed", range(16))
def test_throws(bench, seed):
    pick, points = Random(seed).choice, {"s0": 10, "s1": 50, "s2": -20}
    balls, seconds, counter = pick([0, 5, 9]), pick([0, 12]), pick(["", "s3", "s0"])
    pause, double, players = pick([0, 500]), pick([0, 5]), pick([1, 3])
    rules = {"balls": balls, "seconds": seconds, "counter": counter, "players": players}
    dirt = Dirt(bench, seed, "throws", points=points, one_score_ms=pause, double_last_s=double, **rules)
    strikes = dirt.strikes(["s0", "s1", "s2", "s3"], 40, [14, 14, 294, 1402], at=1)

    scores, ends = [], -3000
    for _ in range(players):
        begins = ends + 3000 + (3000 if seconds else 0)
        ends, score, thrown, scored_at = begins + (seconds * 1000 or 10**9), 0, 0, -(10**9)
        for at, name in (strike for strike in strikes if begins <= strike[0] < ends):
            if scores_now := name in points and at - scored_at >= pause:
                score, scored_at = max(0, score + points[name] * (2 if ends - at <= double * 1000 else 1)), at
            thrown += name == counter if counter else scores_now
            if balls and thrown == balls:
                ends = at
                break
        scores.append(score)
    assert dirt.result() == scores


@seeds
def test_goals(bench, seed):
    lead = 1 + seed % 2
    dirt = Dirt(bench, seed, "goals", red="s0", green="s1", first_to=4, win_by=lead)
    strikes = dirt.strikes(["s0", "s1"], 30, [1302, 2604], at=1, rest=1100)
    for at, _ in dirt.dice.sample(strikes, 6):
        strikes.append((at + 500, "yellow"))
        dirt.close("yellow", at + 500, 30)

    goals, won_at = [], None
    for at, name in sorted(strikes):
        if won_at and at >= won_at + 5000:
            break
        if name == "yellow":
            goals, won_at = goals[:-1], None
        elif not won_at:
            goals.append(name)
            ours, theirs = goals.count(name), len(goals) - goals.count(name)
            won_at = at if ours >= 4 and ours - theirs >= lead else None
    assert dirt.result() == [goals.count("s0"), goals.count("s1")]


@seeds
def test_wire(bench, seed):
    dirt = Dirt(bench, seed, "wire", '{ start = "s0", finish = "s1", wire = "s2" }')
    dice, at = dirt.dice, 0
    if seed % 3 == 0:  # a run in which the wire sticks is no run, even if it reaches the finish
        dirt.close("s0", 100, 100), dirt.close("s2", 500, 5000), dirt.close("s1", 6500, 30)
        at = 7000
    for _ in range(dice.randint(1, 3)):  # all but the last go back to the start
        dirt.close("s0", at + 1000, 500), dirt.close("s0", at + 1502, 3)
        left = at = at + 1500
        closures = []
        for _ in range(dice.randrange(12)):
            closures.append((at := at + dice.choice([37, 93, 411, 1013]), span := dice.choice([2, 23, 707])))
            dirt.close("s2", at, span)
            at += span
    dirt.strike("s1", finished := at + 601)

    touches, free_from = 0, 0
    for ms in range(left, finished):  # a contact lasts until it has been open for the debounce's 10 ms
        if ms >= free_from and any(begin <= ms <= begin + span + 10 for begin, span in closures):
            touches, free_from = touches + 1, ms + 500
    assert dirt.result() == [finished - left + 2000 * touches]


@seeds
def test_cyclone(bench, seed):
    """The judge must agree with the lamps."""
    dirt = Dirt(bench, seed, "cyclone", button="s0", lamps=NAMES[:5], tries=4)
    at, hits, misses = 3000, 0, 0
    while misses < 4:
        step = 400 * 0.9**hits
        steps = 5 * dirt.dice.randrange(2) + dirt.dice.choice([2, 2, 2, 0, 1, 3, 4])
        while (press := at + round((steps + dirt.dice.uniform(0.03, 0.97)) * step)) < dirt.free.get("s0", 0):
            steps += 5
        dirt.strike("s0", press, rattles=False)
        dirt.run_to(press + 900)
        assert dirt.lamps == [NAMES[steps % 5]]
        hits, misses, at = hits + (steps % 5 == 2), misses + (steps % 5 != 2), press + 1000
    assert dirt.result() == [hits]


@seeds
def test_buzzers(bench, seed):
    teams = NAMES[: 12 if seed % 2 else 2]
    dirt = Dirt(bench, seed, "buzzers", teams=teams)
    scores, out, at = [0] * len(teams), set(), 0
    for turn in range(20):
        race = dirt.strikes(teams, min(4, len(teams)), [1, 2, 50], at=at + 400, rattles=False)
        first = next((team for _, team in race if team not in out), None)
        dirt.run_to(at := race[-1][0] + 400)
        assert dirt.lamps == ([first] if first else [])
        is_right = turn == 0 or dirt.dice.random() < 0.4
        dirt.strike("green" if is_right else "red", at + 1, rattles=False, sticks=0)
        if first and is_right:
            scores[teams.index(first)], out = scores[teams.index(first)] + 1, set()
        elif not is_right:
            out = out | {first} if first and len(out) + 1 < len(teams) else set()
    assert dirt.result() == scores


@seeds
@pytest.mark.parametrize("mode", ["moles", "wall"])
def test_moles(bench, seed, mode):
    """A blow on a lit hole is a point, and one on a hole that has long been dark costs one."""
    holes = NAMES[: 3 + 2 * seed % 10]
    dirt = Dirt(bench, seed, "moles", holes=holes, mode=mode, seconds=20)
    dirt.edges.append((100, holes[0], True))  # for good
    score, last_lit = 0, {}
    for at in range(3101, 22_900, 50):
        dirt.run_to(at)
        lit = dirt.lamps
        last_lit |= dict.fromkeys(lit, at)
        assert at < 4500 or holes[0] not in lit
        assert mode == "moles" or len(lit) == 1 or len(dirt.bench.machine.engine.inputs.pressed) == len(holes)
        hole = dirt.dice.choice([*lit, *lit, dirt.dice.choice(holes)])
        is_clear = hole in lit or at - last_lit.get(hole, 0) > 400
        if hole != holes[0] and is_clear and dirt.free.get(hole, 0) < at and dirt.dice.random() < 0.2:
            dirt.strike(hole, at, rattles=False, sticks=0.05)
            score = score + 1 if hole in lit else max(0, score - 1)
    assert dirt.result() == [score]
