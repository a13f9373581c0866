"""Ways to play that, between them, pass every screen of every game."""

from itertools import count
from pathlib import Path
from random import Random

from arcade import COLOURS, MS, SECOND
from arcade.games import GAMES
from arcade.games.quiz.questions import our_questions
from tests.play import leave

EXAMPLES = Path(__file__).parents[2] / "examples"
CASTLE = (EXAMPLES / "configs/castle.toml").read_text().replace("..", EXAMPLES.as_posix())
BUTTONS = ["green"] * 4 + ["blue"] * 2 + ["red", "yellow", "black"]
PAUSES = [0, 400 * MS, 400 * MS, 700 * MS, 2500 * MS]


def play_at_random(walker, game, presses, inputs=BUTTONS, config="", **options):
    """Now and then it obeys the lamps, so that some rounds are won. It stays for every page of the ending."""
    dice = Random(1)
    with walker.cabinet(game, config, **options) as bench:
        for _ in range(presses):
            lit = [name for name in bench.machine.frame.lamps if name in inputs]
            bench.tap(dice.choice(lit if lit and dice.random() < 0.5 else inputs))
            bench.wait(dice.choice(PAUSES))
            if bench.scores:
                break
        else:
            leave(bench)
        bench.wait(45 * SECOND)


def tour_every_game_as_it_comes(walker):
    for game in GAMES:
        play_at_random(walker, game, 20, [*BUTTONS, *(["launch"] if game.launcher else [])])


def tour_simon(walker):
    for mode in ("add", "colors"):
        play_at_random(walker, "simon", 60, COLOURS, mode=mode)
    for colour in COLOURS:
        with walker.cabinet("simon") as bench:
            bench.machine.scene.pattern[:] = [colour]
            bench.wait(8 * SECOND)
    with walker.cabinet("simon", mode="add") as bench:
        bench.until(lambda: _is_to_answer(bench))
        bench.tap(bench.machine.scene.due)
        bench.wait(8 * SECOND)
    for mode, rounds in (("solo", 8), ("solo", 2), ("colors", 8)):
        with walker.cabinet("simon", length=8, mode=mode) as bench:
            bench.machine.services.signatures.invite = lambda *rows: None  # it hides the game's own hint
            for _ in range(rounds):
                bench.until(lambda: _is_to_answer(bench))
                bench.tap(*bench.machine.scene.pattern)
            bench.wait(15 * SECOND)


def _is_to_answer(bench):
    return bench.machine.engine.play.phase == "answer"


def tour_lightgame(walker):
    play_at_random(walker, "lightgame", 40, ["red"], players=1)
    play_at_random(walker, "lightgame", 80, COLOURS, turns=2)
    for fair_lights, ms in ((0, 2000), (2, 300), (4, 300), (0, 4000)):  # after those, red takes every light
        with walker.cabinet("lightgame", players=2, turns=2) as bench:
            for n in count():
                bench.until(lambda: bench.machine.frame.rgb or bench.scores)
                if not (light := bench.machine.frame.rgb):
                    break
                bench.wait(ms * MS)
                bench.tap(light if n < fair_lights else "red")
            bench.wait(45 * SECOND)


def tour_pinball(walker):
    strikes = ["launch"] * 3 + ["target1", "target2", "target3", "target4"] * 2 + ["drain", "drain", "tilt"]
    for players, balls in ((1, 1), (1, 2), (2, 1), (4, 2)):
        options = {"players": players, "balls": balls, "ball_save": 3}
        play_at_random(walker, "pinball", 30 * balls, strikes, "inputs.tilt = 14", **options)
    with walker.cabinet("pinball", "inputs.tilt = 14") as bench:
        walker.press("launch", "tilt", "tilt", "tilt", "drain")
    with walker.cabinet("pinball", CASTLE) as bench:
        bench.hold("launch", SECOND)
        shots = "lane2 lane1 lane3 bumper1 spinner guard1 guard2 guard3 gate tower3 tower1 tower2 tower3"
        for name in [*shots.split(), "drain", "launch"]:
            bench.tap(name)
            bench.wait(1600 * MS)
    rules = """
        switches.gate = { points = 10, fire = "kicker" }
        milestones = [{ at = 10, award = { points = 5, add_balls = 1 } }]
    """
    with walker.cabinet("pinball", CASTLE, table={"file": "t.toml", "text": rules}) as bench:
        bench.hold("launch", SECOND)
        bench.hold("gate", 4 * SECOND)
    table = {"file": "t.toml", "text": "switches.gate.bonus = 5"}
    with walker.cabinet("pinball", CASTLE, table=table, ms_per_point=0, ball_save=0) as bench:
        bench.hold("launch", SECOND)
        walker.press("gate", "drain")
        bench.wait(3 * SECOND)


def tour_yut(walker):
    referee = {"mode": "referee", "players": 2}
    play_at_random(walker, "yut", 60, ["blue"] * 3 + ["black"])
    play_at_random(walker, "yut", 60, ["blue"] * 3 + ["black", "yellow"], players=2)
    play_at_random(walker, "yut", 150, **referee, sticks="real", back_do=True)
    play_at_random(walker, "yut", 60, **referee, green_seat="computer", horses=2)
    computers = {"red_seat": "computer", "green_seat": "computer", "horses": 2, "level": "normal"}
    for mode in ({}, referee | computers):
        with walker.cabinet("yut", **mode) as bench:
            bench.wait(600 * SECOND)
    with walker.cabinet("yut", **referee, sticks="real", back_do=True) as bench:
        walker.press("black", "yellow", "red", "black", "black")  # a back-do with no horse out
    with walker.cabinet("yut", **referee) as bench:
        match = bench.machine.scene.keeper.match
        four_horses_out = (1, 2, 3, 5)
        match.position = match.position._replace(teams=(four_horses_out, match.position.teams[1]))
        for _ in range(12):
            walker.press("black")
            if bench.machine.engine.play.phase == "choose":
                break
        walker.press(*["blue"] * 12)


def tour_moles_and_snake(walker):
    play_at_random(walker, "moles", 15, COLOURS, players=2)
    for hits in (0, 3):
        with walker.cabinet("moles", players=2) as bench:
            for _ in range(hits):
                bench.until(lambda: bench.machine.frame.lamps)
                bench.tap(bench.machine.frame.lamps[0])
            bench.until(lambda: bench.scores)
    for game in ("moles", "snake"):
        with walker.cabinet(game) as bench:
            bench.until(lambda: bench.scores)
            bench.wait(45 * SECOND)


def tour_quiz(walker):
    with walker.cabinet("quiz", rounds=5, players=4) as bench:
        game = bench.machine.scene
        while not bench.scores:
            bench.wait(SECOND)
            bench.tap(*(["red", "green"] if game.answers[:1] == [game.question.answer] else ["blue"]))
        bench.wait(45 * SECOND)
    with walker.cabinet("quiz") as bench:
        bench.machine.scene.asked = our_questions()
        bench.until(lambda: bench.scores, limit=3600 * SECOND)
