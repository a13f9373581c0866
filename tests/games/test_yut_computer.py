import pytest

from arcade.games.yut.computer import BEAM, DEPTH, choose, think
from arcade.games.yut.match import YutMatch
from arcade.games.yut.rules import HOME, Position, Rules, station
from benchmarks.yut import at_level, at_random, duel

RULES = Rules()


@pytest.mark.parametrize(
    ("mine", "rival", "bank", "move"),
    [
        pytest.param((0, 16), (18, 18), (2,), (16, 18), id="captures a stack"),
        pytest.param((5, HOME), (0, 0), (3,), (5, 23), id="takes a shortcut"),
        pytest.param((5, HOME), (7, 7), (2,), (5, 7), id="goes the long way to capture"),
        pytest.param((12, 14), (0, 0), (2,), (12, 14), id="stacks where it is safe"),
        pytest.param((1, 19), (17, HOME), (3,), (19, HOME), id="runs home from a chaser"),
        pytest.param((0, HOME), (0, 0), (3, 5), (0, 5), id="orders its throws to stop on a corner"),
        pytest.param((3, HOME), (22, 22), (2, 2), (3, 5), id="sees a capture two moves off"),
    ],
)
def test_the_computer(mine, rival, bank, move):
    chosen = choose(RULES, Position((mine, rival), 0, bank, 0))

    assert (station(chosen.start), station(chosen.end)) == move


def test_it_orders_its_throws_to_win():
    # The yut spent on the leader would leave the other horse short.
    position = Position(((17, 20), (12, HOME)), 0, (1, 4), 0)
    for _ in range(2):
        position = RULES.after_move(position, choose(RULES, position))

    assert position.finished == (0,)


def test_its_thinking_is_bounded_however_many_throws_it_has():
    rules = Rules(back_do=True)
    position = Position(((0, 5, 10, 23), (1, 2, 3, 4), (6, 7, 8, 9)), 0, (3, *[4] * 20, *[5] * 20), 0)
    thoughts = list(think(rules, position))

    assert set(thoughts) <= set(rules.moves(position))
    assert len(thoughts) <= DEPTH * BEAM * len(rules.moves(position))


def test_hard_beats_normal():
    share, margin = duel(at_level("hard"), at_level("normal"), games=60)

    assert share - margin > 0.5


@pytest.mark.parametrize(("level", "least", "most"), [("easy", 0.45, 0.60), ("normal", 0.75, 0.85)])
def test_a_lower_level_wins_its_share_against_random_moves(level, least, most):
    share, _ = duel(at_level(level), at_random, games=400)

    assert least <= share <= most


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(
    ("mine", "rival", "throw", "move"),
    [
        pytest.param((0, 16), (18, 0), 2, (16, 18), id="races its front horse"),
        pytest.param((0, 19), (0, 0), 2, (19, HOME), id="goes home"),
        pytest.param((5, HOME), (0, 0), 3, (5, 23), id="takes a shortcut"),
    ],
)
def test_a_lower_level_looks_as_if_it_means_its_moves(level, mine, rival, throw, move):
    chosen = choose(RULES, Position((mine, rival), 0, (throw,), 0), level)

    assert (station(chosen.start), station(chosen.end)) == move


@pytest.mark.parametrize(("level", "move"), [("easy", (16, 18)), ("normal", (0, 2))])
def test_normal_hunts_a_horse_that_easy_leaves_alone(level, move):
    chosen = choose(RULES, Position(((0, 16), (0, 2)), 0, (2,), 0), level)

    assert (chosen.start, chosen.end) == move


@pytest.mark.parametrize("seed", range(5))
def test_four_easy_computers_do_not_drag_a_game_out(seed):
    match = YutMatch(RULES, 4, seed)
    while not (position := match.position).finished:
        if RULES.must_throw(position):
            match.throw(RULES.read(match.sticks()))
        else:
            match.move(choose(RULES, position, "easy"))

    # Left in peace, a horse needs 7.3 throws, so four teams of four need 117.
    assert sum(match.thrown) < 1.5 * 117
