"""Each game is played to its end on each panel and in each language, and all that matters must be read.

To add a game, write `play_NAME(reader)`.
"""

import time

import pytest

from arcade import COLOURS, MS, SECOND, say, say_n
from arcade.games import FAIR, GAMES
from arcade.games.yut.rules import HOME, WAITING, station
from arcade.text.language import languages
from tests.play import next_light, play_ball, watch_simon
from tests.text.panels import PANELS
from tests.text.reader import Reader

pytestmark = pytest.mark.slow

AWARD = "The dragon has left the castle for good"
TABLE = f"""format = 1
[groups.gate]
switches = ["target1"]
points = [100]
award = {{ points = 500, says = "{AWARD}" }}
"""


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", [*(game.name for game in GAMES), *FAIR])
def test_all_that_matters_stands_until_it_has_been_read(game, language, panel, bench, monkeypatch, tmp_path):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # RPLCD's waits for the chip
    monkeypatch.chdir(tmp_path)
    globals()[f"play_{game}"](reader := Reader(bench, panel, language))

    assert reader.bench.scores or (game == "snake" and "lcd" in panel)


def name(player):
    return say(COLOURS[player].title())


def wins(player):
    return say("{name} wins!", name=name(player))


def play_pinball(reader):
    with open("table.toml", "w") as file:
        file.write(TABLE)
    bench, totals = reader.start("pinball", 'games.pinball.table = "table.toml"', players=4), []
    for player in range(4):
        seconds = 7 - player
        if player == 0:
            launched = bench.now
            bench.tap("launch", "target1")
            reader.read(AWARD)
            bench.wait(launched + seconds * SECOND - bench.now)
            bench.tap("drain")
        else:
            play_ball(bench, seconds=seconds)
        totals.append((name(player), 10 * seconds + (600 if player == 0 else 0)))
        if player < 3:
            reader.read(totals[-1])
    reader.read(wins(0), *totals)
    reader.wait_for("letters")
    reader.read((*totals[0], "AA"))


def play_lightgame(reader):
    bench = reader.start("lightgame", players=2, turns=1, stolen_round="lost")
    owner = COLOURS.index(next_light(bench))
    thief = 1 - owner
    bench.wait(300 * MS)
    bench.tap(COLOURS[thief])
    whose = say("It was {name}'s light", name=name(owner))
    reader.read((name(thief), "+600"), say("{ms} ms, doubled", ms=300), whose, say("Total {ms}", ms=600))
    next_light(bench)
    bench.wait(250 * MS)
    bench.tap(COLOURS[thief])
    reader.read((name(thief), "+250"), say("Total {ms}", ms=850))
    bench.until(lambda: bench.scores)
    reader.read(wins(owner), (name(owner), 0), (name(thief), 850))


def play_simon(reader):
    bench = reader.start("simon")
    bench.tap(*watch_simon(bench, 1))
    due = watch_simon(bench, 2)[0]
    bench.tap(next(colour for colour in COLOURS if colour != due))
    reader.read(say("Score: {score}", score=1), say(f"It was {due}"))


def play_yut(reader):
    options = {"mode": "referee", "players": 2, "green_seat": "computer", "horses": 1, "flat_chance": 0.4}
    bench = reader.start("yut", **options)
    keeper = bench.machine.scene.keeper
    reader.press("black")
    while not bench.scores:
        is_mine, player = keeper.before.turn == 0, name(keeper.before.turn)
        if reader.phase == "thrown":
            steps = sum(keeper.sticks) or 5
            throw = say(("Do", "Gae", "Geol", "Yut", "Mo")[steps - 1])
            reader.read(player, throw, say_n("{n} step", "{n} steps", steps))
        elif reader.phase in ("choose", "announce"):
            reader.read(*([player] if reader.phase == "announce" else []), *_move(keeper.move, reader.glass))
        if is_mine and reader.phase in ("throw", "choose"):
            reader.press("black")
        else:
            reader.wait_for_the_next_phase()
    reader.read(wins(bench.scores.index(1)))


def _move(move, glass):
    steps = say_n("{n} step", "{n} steps", move.throw)
    if not glass.is_small:  # the board shows the way
        return steps, say("New horse" if move.start == WAITING else "Front horse")
    start = say("New") if move.start == WAITING else station(move.start)
    return steps, f"{start}>{say('Home!') if move.end == HOME else station(move.end)}"


def play_moles(reader):
    bench = reader.start("moles", players=2, seconds=20)
    reader.read(say("{name}: green and yellow", name=name(1)))
    for _ in range(2):
        bench.until(lambda: bench.lamps)
        bench.tap(bench.lamps[0])
    bench.until(lambda: bench.scores)
    reader.read(wins(0), (name(0), 2), (name(1), 0))


def play_snake(reader):
    if not reader.glass.zooms:  # it is not offered on a screen that shows no pictures
        return reader.start(None)
    bench = reader.start("snake", speed="fast")
    bench.until(lambda: bench.scores)
    return reader.read(say("Game over"), 0)


def play_quiz(reader):
    bench = reader.start("quiz", players=4, rounds=5)
    game = bench.machine.scene
    del game.asked[1:]
    reader.wait_for("read")
    reader.read(game.question.text)
    while game.answers[0] != game.question.answer or reader.phase != "answer":
        if reader.phase == "answer":
            reader.read(game.answers[0])
        reader.wait_for_the_next_phase()
    reader.read(game.question.answer)
    bench.tap("yellow")
    reader.read(say("Right, {name}!", name=name(3)))
    bench.until(lambda: bench.scores)
    reader.read(wins(3), *((name(player), int(player == 3)) for player in range(4)))


def play_throws(reader):
    reader.start("throws", players=2, balls=2)
    reader.read((name(0), 0, say_n("{n} ball left", "{n} balls left", 2)))
    reader.press("target1", "target4")
    reader.read((name(0), 60), say("Next: {name}", name=name(1)))
    reader.wait_for("play")
    reader.press("target2", "target2")
    reader.read(wins(0), (name(0), 60), (name(1), 40))


def play_goals(reader):
    bench = reader.start("goals", first_to=2)
    bench.tap("target2")
    reader.read((name(0), 0, name(1), 1))
    reader.press("target1", "target2")
    reader.read(wins(1), ("1 : 2",) if reader.glass.is_small else (name(1), 2))
    bench.until(lambda: bench.scores)
    reader.read(wins(1), (name(0), 1), (name(1), 2))


def play_wire(reader):
    bench = reader.start("wire", "games.wire = true")
    reader.read(say("Start at {name}", name=say("Target {n}", n=1)))
    bench.down("target1")
    reader.read(say("Go when ready"))
    bench.up("target1")
    left = bench.now
    reader.press("target3")
    reader.read(say_n("{n} touch", "{n} touches", 1))
    bench.wait(left + 10_500 * MS - bench.now)
    bench.tap("target2")
    reader.read("12.500")


def play_cyclone(reader):
    bench = reader.start("cyclone", lamps=["red", "blue", "yellow"], tries=1)
    reader.wait_for("run")
    reader.read(say_n("{n} try left", "{n} tries left", 1))
    for lamp in ("blue", "red"):
        reader.wait_for("run")
        bench.until(lambda lamp=lamp: bench.lamps == [lamp])
        bench.tap("green")
    bench.until(lambda: bench.scores)
    reader.read(say("Game over"), 1)


def play_buzzers(reader):
    bench, team = reader.start("buzzers", first_to=1), say("Target {n}", n=3)
    reader.read(say("Question {n}", n=1))
    bench.tap("target3", "target1")
    reader.read((team,))
    reader.press("green")
    reader.read(say("{name} wins!", name=team), (team, 1))
