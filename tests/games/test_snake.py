"""The snake is played from the OLED's pixels alone: a cell is 4 by 4, inside a wall of 2."""

from arcade import SECOND, spell

CELLS = [(x, y) for y in range(15) for x in range(22)]


def cells(bench, shape):
    rows = list(bench.picture)
    return [(x, y) for x, y in CELLS if [row[2 + 4 * x :][:3] for row in rows[2 + 4 * y :][:3]] == shape]


def head(bench):
    return cells(bench, ["###", "#.#", "###"])[0]


def apple(bench):
    return cells(bench, [".#.", "#.#", ".#."])[0]


def step(bench, *turns):
    before = bench.machine.frame
    bench.tap(*turns)
    bench.until(lambda: bench.machine.frame.picture != before.picture)


def begun(bench, **options):
    snake = bench("snake", **options)
    snake.wait(3100 * SECOND // 1000)
    return snake


def eat(snake, heading):
    """Goes to the apple, and returns the new heading."""
    goal = apple(snake)
    while (here := head(snake)) != goal:
        x, y = heading
        ways = {(): (x, y), ("red",): (y, -x), ("blue",): (-y, x)}
        taken = cells(snake, ["###"] * 3)
        ends = {turn: (here[0] + dx, here[1] + dy) for turn, (dx, dy) in ways.items()}
        free = [turn for turn, end in ends.items() if end in CELLS and end not in taken]
        turn = min(free, key=lambda t: abs(ends[t][0] - goal[0]) + abs(ends[t][1] - goal[1]))
        heading = ways[turn]
        step(snake, *turn)
    return heading


def test_red_turns_left_and_blue_right_and_two_presses_make_a_u_turn(bench):
    snake = begun(bench)
    path = [head(snake)]
    for turns in ([], ["red"], ["blue"], ["blue", "blue"], []):
        step(snake, *turns)
        path.append(head(snake))

    assert path == [(4, 7), (5, 7), (5, 6), (6, 6), (6, 7), (5, 7)]


def test_apples_score_and_lengthen_it_until_it_can_bite_itself(bench, cli):
    snake = begun(bench, seed=3)
    eat(snake, eat(snake, (1, 0)))
    assert (snake.digits, len(cells(snake, ["###"] * 3))) == (spell("   2"), 4)

    for _ in range(4):
        step(snake, "red")
    assert snake.until(lambda: snake.scores) <= 1.5 * SECOND
    assert cli("replay", *snake.state_dir.glob("recordings/*"))[1].endswith('"scores": [2]}\n')


def test_left_alone_it_meets_the_wall(bench):
    snake = begun(bench)
    snake.until(lambda: head(snake) == (21, 7))

    assert snake.until(lambda: snake.scores) < 2 * SECOND
    assert snake.text.startswith("Game over")
