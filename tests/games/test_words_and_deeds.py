"""Random games of each kind, in which whatever a screen announces must be what follows."""

import re
from random import Random

import pytest

from arcade import COLOURS, MS, SECOND
from tests.play import TARGETS, next_light, watch_simon

BARE = "oled = false\narduino = false\nrecordings = false"
SEEDS = range(6)


def words(bench):
    frame = bench.machine.frame
    return " | ".join([*frame.text, *frame.hint.splitlines()])


def named_winners(bench):
    """From the headline, or where the win is shared, from the lamps."""
    winner = re.search(r"(\w+) wins!", words(bench))
    return [winner[1].lower()] if winner else bench.lamps if "shared" in words(bench) else []


@pytest.mark.parametrize("seed", SEEDS)
def test_simon_says_who_is_out_and_why_and_who_won(bench, seed):
    random, simon = Random(seed), bench("simon", config=BARE, seed=seed, mode="colors")
    left, scores, steps, score = [*COLOURS], {}, 1, 0
    while left[1:]:
        pattern = watch_simon(simon, steps)
        assert set(pattern) <= set(left)
        if random.random() < 0.6:
            simon.tap(*pattern)
            steps, score = steps + 1, score + 1
            continue
        slip = random.randrange(steps)
        due, culprit = pattern[slip], random.choice(left)
        simon.tap(*pattern[:slip], *[culprit][: culprit != due])
        simon.until(lambda: "is out" in words(simon))
        why = "Time ran out | " * (culprit == due)
        assert words(simon) == f"{culprit.title()} is out | {why}It was {due}"
        left.remove(culprit)
        scores[culprit], steps = score, 1
    simon.until(lambda: simon.scores)

    assert named_winners(simon) == left
    assert simon.scores == [scores.get(colour, score) for colour in COLOURS]


@pytest.mark.parametrize("seed", SEEDS)
def test_lightgame_shows_every_charge_and_keeps_its_promises(bench, seed):
    random = Random(seed)
    players = COLOURS[: random.randint(2, 4)]
    game = bench("lightgame", config=BARE, seed=seed, players=len(players), turns=2)
    shown, owed, has_answered = dict.fromkeys(players, 0), dict.fromkeys(players, 2), set()

    def add_up():
        for names, ms in re.findall(r"([A-Z][\w, ]*?)(?: too soon)? \+(\d+)", words(game)):
            for name in names.split(", "):
                shown[name.lower()] += int(ms)
        assert game.machine.frame.scores == tuple(shown.values())

    while any(owed.values()):
        game.until(lambda: "Round" in words(game))
        game.tap(*random.sample(players, random.choice([0, 0, 1, 2])))
        owner = next_light(game)
        game.wait(random.randint(150, 500) * MS)
        game.tap(*(pressed := random.choice([[], [owner], [players[0]], [players[0]]])))
        game.until(lambda: "Total" in words(game))
        has_answered |= {owner} & {*pressed}
        assert f"It was {owner.title()}'s light" in words(game)
        add_up()
        if "come again" not in words(game):
            owed[owner] -= 1
            if "Not yours" in words(game):
                game.until(lambda: "Stolen" in words(game), limit=3 * SECOND)
                add_up()
    game.until(lambda: game.scores, limit=3 * SECOND)

    assert game.scores == list(shown.values())
    lowest = min((shown[player] for player in has_answered), default=None)
    assert named_winners(game) == [p for p in players if p in has_answered and shown[p] == lowest]


@pytest.mark.parametrize("seed", SEEDS)
def test_pinball_credits_the_player_that_it_calls_up_and_names_the_winner(bench, seed):
    random = Random(seed)
    players = random.randint(2, 4)
    table = bench("pinball", config=BARE, players=players, balls=2)
    scores = [0] * players
    for _ in range(2 * players):
        table.wait(4 * SECOND)
        called = COLOURS.index(re.search(r"(?i)red|green|blue|yellow", table.machine.frame.hint)[0].lower())
        table.tap("launch", *random.choices(TARGETS, k=random.randint(1, 9)), "drain")
        before, scores = scores, list(table.machine.frame.scores)
        assert [seat for seat in range(players) if scores[seat] != before[seat]] == [called]

    assert table.scores == scores
    if scores.count(max(scores)) == 1:
        assert named_winners(table) == [COLOURS[scores.index(max(scores))]]


@pytest.mark.parametrize("seed", SEEDS)
def test_yut_s_scorekeeper_names_the_player_whose_horses_it_counts_and_the_winner(bench, seed):
    random = Random(seed)
    yut = bench("yut", config=BARE, players=random.randint(2, 4))
    yut.tap("black")
    home, finished = dict.fromkeys(COLOURS[: yut.machine.scene.players], 0), []
    while len(finished) < len(home) - 1:
        player = yut.lamps[0]
        assert words(yut).startswith(f"{player.title()}'s turn | {home[player]} of 4 home")
        button = random.choice(["blue", "blue", "red", "black"])
        home[player] = max(0, home[player] + {"blue": 1, "red": -1, "black": 0}[button])
        yut.tap(button)
        assert yut.machine.frame.scores == tuple(home.values())
        if home[player] == 4:
            finished.append(player)
            assert words(yut).startswith(f"{player.title()} | All home! | {len(finished)}")
            yut.tap("black")
    yut.until(lambda: yut.scores)

    assert named_winners(yut) == finished[:1]
    assert yut.scores == [finished.index(p) + 1 if p in finished else len(home) for p in home]


@pytest.mark.parametrize("seed", range(12))
def test_yut_s_referee_does_what_it_announces(bench, seed):
    random = Random(seed)
    options = {"players": random.randint(2, 4), "horses": random.randint(1, 2), "back_do": seed % 2 == 0}
    options |= {"throws": random.choice(["banked", "at once"]), "flat_chance": 0.7}
    yut = bench("yut", config=BARE, seed=seed, mode="referee", **options)
    yut.tap("black")
    game, seen, firsts = yut.machine.scene, words(yut), []

    def next_screen():
        """Answers a question at random, or waits for the referee."""
        if "Black" in seen:
            yut.wait(300 * MS)
            yut.tap(*["blue"] * random.randint(0, 2))
            asked = words(yut)
            yut.tap("black")
        else:
            asked = seen
            yut.until(lambda: words(yut) != seen)
        return asked, words(yut)

    while "wins!" not in seen:
        player, stations = yut.lamps[0].title(), game.stations()
        assert seen.startswith(f"{player} |")
        if "1st place" in seen:
            firsts.append(player.lower())
        said, seen = next_screen()
        if "Throw again" in said:
            assert seen.startswith(f"{player} | Your throw")
        if "Next: a move" in said:
            assert re.match(rf"{player} \| (Choice 1/|.* The only move)", seen)
        if promised := re.search(r"Next: ([A-Z]\w+)", said):
            assert seen.startswith(f"{promised[1]} | Your throw")
        if game.stations() != stations:  # the move that was described has been made
            losers = [
                c.title() for c, a, b in zip(COLOURS, stations, game.stations(), strict=False) if a != b
            ]
            assert [name for name in losers if name != player] == re.findall(r"Catch (\w+)", said)
            mine, was = (teams[COLOURS.index(player.lower())] for teams in (game.stations(), stations))
            assert ("Gets home" in said) == (mine.count(30) > was.count(30))
            assert ("New horse" in said) == (mine.count(0) < was.count(0))
    yut.until(lambda: yut.scores)

    assert named_winners(yut) == firsts == [COLOURS[yut.scores.index(1)]]
