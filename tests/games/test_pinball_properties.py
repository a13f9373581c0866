"""Random tables, played at the pins, against a naive reading of docs/pinball.md."""

import json
from random import Random

import pytest
import tomlkit

from arcade import MS

SWITCHES = list("abcdef")
MODES = ["m1", "m2", "m3"]
CABINET = """
defaults = false
audio = false
inputs = { launch = 5, drain = 6, tilt = 7, a = 8, b = 9, c = 10, d = 11, e = 12, f = 13 }
"""


def random_table(random):
    def some(**keys):
        return {key: value for key, value in keys.items() if random.random() < 0.6}

    def points():
        return random.randrange(1000)

    def award():
        multiplier = some(times_multiplier=random.randint(1, 3), add_multiplier=random.randint(0, 2))
        more = some(start=random.choice(MODES), extra_ball=random.random() < 0.3)
        return some(points=points(), bonus=points()) | multiplier | more

    def group(switches):
        strikes = [points() for _ in range(random.randint(1, 2))]
        return {"switches": switches, "points": strikes, "ordered": random.random() < 0.4, "award": award()}

    def mode():
        hurry_up = {"switch": random.choice(SWITCHES), "points": 5000, "down_to": points(), "award": award()}
        worth = {switch: points() for switch in random.sample(SWITCHES, 3)}
        return {"seconds": random.randint(1, 3), "points": worth} | some(hurry_up=hurry_up)

    order, cut = random.sample(SWITCHES, 5), random.randint(1, 2)
    return {
        "switches": {switch: some(points=points(), bonus=points()) for switch in SWITCHES},
        "groups": {"g1": group(order[:cut]), "g2": group(order[cut:3]), "g3": group(order[3:])},
        "modes": {name: mode() for name in MODES},
        "max_extra_balls": random.randint(0, 2),
    } | some(max_multiplier=9, skill_shot={"switch": random.choice(SWITCHES), "seconds": 1, "award": award()})


class Naive:
    """One player. It works each strike out from lists of what has happened. Times are in ms."""

    def __init__(self, table):
        self.table, self.score, self.multiplier, self.extra_balls = table, 0, 1, 0
        self.counted = {name: [] for name in table["groups"]}

    def ball(self, strikes, lasts):
        """Returns how many extra balls it won."""
        self.starts, self.bonus, had = [], 0, self.extra_balls
        for number, (at, switch) in enumerate(strikes):
            if switch == "tilt":
                return self.extra_balls - had
            self.strike(at, switch, is_first=number == 0)
        self.score += lasts // 100 + self.bonus * self.multiplier
        return self.extra_balls - had

    def strike(self, at, switch, is_first):
        table, awards = self.table, []
        points = table["switches"][switch].get("points", 0)
        self.bonus += table["switches"][switch].get("bonus", 0)
        for name, group in table["groups"].items():
            counted = self.counted[name]
            whole = [each for each in group["switches"] for _ in group["points"]]
            is_its_turn = whole[len(counted)] == switch or not group["ordered"]
            if is_its_turn and counted.count(switch) < whole.count(switch):
                points += group["points"][counted.count(switch)]
                counted.append(switch)
                if len(counted) == len(whole):
                    counted.clear()
                    awards.append(group["award"])
        if is_first and at < 1000 and table.get("skill_shot", {}).get("switch") == switch:
            awards.append(table["skill_shot"]["award"])
        falling = 0
        for began, name in list(self.starts):
            mode = table["modes"][name]
            if at >= began + mode["seconds"] * 1000:
                continue
            points = mode["points"].get(switch, points)
            if (hurry_up := mode.get("hurry_up")) and hurry_up["switch"] == switch:
                falling += 5000 - (5000 - hurry_up["down_to"]) * ((at - began) // 100) // (
                    mode["seconds"] * 10
                )
                awards.append(hurry_up["award"])
                self.starts.remove((began, name))
        self.score += (points + falling + sum(award.get("points", 0) for award in awards)) * self.multiplier
        for award in awards:
            self.give(award, at)

    def give(self, award, at):
        self.multiplier = self.multiplier * award.get("times_multiplier", 1) + award.get("add_multiplier", 0)
        self.multiplier = min(self.multiplier, self.table.get("max_multiplier", self.multiplier))
        self.bonus += award.get("bonus", 0)
        if "start" in award:
            self.starts = [start for start in self.starts if start[1] != award["start"]] + [
                (at, award["start"])
            ]
        if award.get("extra_ball") and self.extra_balls < self.table["max_extra_balls"]:
            self.extra_balls += 1


def play_a_ball(bench, random):
    """Returns its strikes and how long it lasted. The round times make ties with deadlines common."""
    launched, strikes = bench.now, []
    bench.tap("launch")
    for _ in range(random.randrange(20)):
        bench.wait(random.choice([50, 200, 200, 950]) * MS)
        switch = "tilt" if random.random() < 0.01 else random.choice(SWITCHES)
        strikes.append(((bench.now - launched) // MS, switch))
        bench.tap(switch)
    lasts = (bench.now - launched) // MS
    bench.tap("drain")
    return strikes, lasts


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_scores_by_the_rules_and_replays_without_its_file(bench, cli, tmp_path, seed):
    random, path = Random(seed), tmp_path / "table.toml"
    table = random_table(random)
    path.write_text(tomlkit.dumps(table))
    players = [Naive(table) for _ in range(random.randint(1, 2))]
    options = {"table": path, "players": len(players), "balls": 2, "tilt_warnings": 0}

    with bench("pinball", config=CABINET, state_dir=tmp_path, **options) as game:
        for player in players * 2:
            balls = 1
            while balls:
                assert game.scores is None
                balls += player.ball(*play_a_ball(game, random)) - 1
    path.unlink()

    assert game.scores == [player.score for player in players]
    (recording,) = (tmp_path / "recordings").iterdir()
    assert json.loads(cli("replay", recording)[1].splitlines()[-1])["scores"] == game.scores
