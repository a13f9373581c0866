"""Expected values come from the written rules, and from figures that were worked out apart from this code."""

import json
from functools import cache
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade.games.yut.match import SAVED_UNDO, YutMatch, fall
from arcade.games.yut.rules import BACK_DO, HOME, WAITING, Position, Rules, on_board, station

RULES = Rules()


def play(rules, position, *turns):
    """Each of `turns` is a throw, or a move as (from, to)."""
    for turn in turns:
        if isinstance(turn, int):
            assert rules.must_throw(position)
            position = rules.after_throw(position, turn)
        else:
            assert not rules.must_throw(position)
            (move,) = [m for m in rules.moves(position) if (station(m.start), station(m.end)) == turn]
            position = rules.after_move(position, move)
    return position


def stations(position):
    return [sorted(map(station, team)) for team in position.teams]


def ends(*throws, start=WAITING, rules=RULES):
    """Where a lone horse can stand after these throws."""
    places = {start}
    for throw in throws:
        places = {m.end for place in places for m in rules.moves(Position(((place,),), 0, (throw,), 0))}
    return set(map(station, places))


def test_the_four_routes_to_the_home_corner():
    def routes(place):
        if station(place) == 20:
            return [[]]
        moves = RULES.moves(Position(((place,),), 0, (1,), 0))
        return [[station(move.end), *rest] for move in moves for rest in routes(move.end)]

    assert sorted(routes(WAITING), key=len) == [
        [1, 2, 3, 4, 5, 21, 22, 23, 28, 29, 20],
        [1, 2, 3, 4, 5, 21, 22, 23, 24, 25, 15, 16, 17, 18, 19, 20],
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 26, 27, 23, 28, 29, 20],
        list(range(1, 21)),
    ]


@pytest.mark.parametrize(
    ("start", "throws", "optional", "forced"),
    [
        (4, [3], {7}, {7}),  # no turning without a stop
        (5, [2], {22, 7}, {22}),
        (10, [4], {28, 14}, {28}),
        (21, [3], {24}, {24}),  # straight through the centre
        (22, [1, 1], {28, 24}, {28}),
        (27, [1, 1], {28}, {28}),  # never away from home
        (25, [2], {16}, {16}),
        (19, [1], {20}, {20}),  # it must pass 20,
        (19, [2], {HOME}, {HOME}),
        (29, [5], {HOME}, {HOME}),  # by any count
    ],
)
def test_where_a_throw_leads(start, throws, optional, forced):
    assert ends(*throws, start=start) == optional
    assert ends(*throws, start=start, rules=Rules(forced=True)) == forced


@pytest.mark.parametrize("start", [4, 14, 19, 22, 25, 27, 29, 21, 26, 28])
def test_a_back_do_takes_a_horse_back_the_way_that_it_came(start):
    assert ends(1, BACK_DO, start=start) == {start}


def test_a_back_do_from_the_first_station_goes_to_the_home_corner():
    assert ends(1, BACK_DO) == {20}
    assert ends(1, BACK_DO, 1) == {HOME}


def test_a_back_do_with_no_horse_out_is_lost_unless_another_throw_brings_one_out():
    rules = Rules(back_do=True)

    assert play(rules, rules.start(2), BACK_DO) == rules.start(2)._replace(turn=1)
    assert stations(play(rules, rules.start(2), 4, BACK_DO, (0, 4), (4, 3)))[0] == [0, 0, 0, 3]


def test_banked_throws_are_spent_in_any_order_and_never_split():
    position = play(RULES, RULES.start(2), 4, 5, 2)
    assert [move.end for move in RULES.moves(position)] == [2, 4, 5]

    position = play(RULES, position, (0, 5), (5, 22), (0, 4))
    assert (stations(position)[0], position.turn) == ([0, 0, 4, 22], 1)


def test_throws_can_be_spent_at_once():
    rules = Rules(banked=False)

    assert play(rules, rules.start(2), 4, (0, 4), 1, (4, 5)).turn == 1


def test_a_stack_moves_as_one_and_is_captured_as_one():
    position = play(RULES, RULES.start(2), 2, (0, 2), 1, (0, 1), 2, (0, 2), 3, (0, 3), 2, (2, 4))
    assert stations(position) == [[0, 0, 4, 4], [0, 0, 1, 3]]

    assert stations(play(RULES, position, 1, (3, 4))) == [[0, 0, 0, 0], [0, 0, 1, 4]]


def test_horses_that_come_to_the_centre_by_different_ways_meet():
    position = Position(((22, 27), (0, 0)), 0, (1, 1, 1), 0)
    assert stations(play(RULES, position, (27, 23), (22, 23), (23, 28)))[0] == [28, 28]
    assert stations(play(RULES, Position(((27,), (23,))), 1, (27, 23))) == [[23], [0]]


def test_a_capture_earns_a_throw_unless_its_throw_already_has():
    position = Position(((0, 0), (3, 4)))

    assert RULES.must_throw(after := play(RULES, position, 3, (0, 3))) and after.turn == 0
    assert play(RULES, position, 4, 1, (0, 4), (0, 1)).turn == 1


def test_a_player_who_has_finished_is_skipped_and_their_spare_throws_are_dropped():
    position = play(RULES, Position(((19,), (18,), (0,))), 4, 1, (19, HOME), 1, (18, 19), 1, (0, 1))
    assert (position.turn, position.bank, position.finished, position.over) == (1, (), (0,), False)

    assert play(RULES, position, 2, (19, HOME)).over


@pytest.mark.parametrize("rules", [Rules(), Rules(back_do=True), Rules(back_do=True, flat=0.5)])
def test_the_odds_are_those_of_four_sticks(rules):
    odds = dict.fromkeys(rules.odds(), 0)
    for sticks in product((True, False), repeat=4):
        odds[rules.read(sticks)] += prod(rules.flat if flat else 1 - rules.flat for flat in sticks)

    assert odds == pytest.approx(rules.odds())
    assert [rules.read(rules.sticks(throw)) for throw in odds] == list(odds)


def test_the_cabinet_s_sticks_fall_by_the_odds():
    throws = [RULES.read(fall(7, 0, number, 0.6)) for number in range(10_000)]

    shares = [throws.count(throw) / len(throws) for throw in (1, 2, 3, 4, 5)]
    assert shares == pytest.approx([0.1536, 0.3456, 0.3456, 0.1296, 0.0256], abs=0.012)


def reference(flat, horses=1):
    return Rules(horses, forced=True, banked=False, flat=flat)


def outcomes(rules, position):
    """Each throw's chance, and the positions that its moves lead to."""
    for throw, chance in rules.odds().items():
        thrown = rules.after_throw(position, throw)
        yield chance, [rules.after_move(thrown, move) for move in rules.moves(thrown)]


def throws_alone(rules):
    @cache
    def throws(position):
        if position.over:
            return 0
        return 1 + sum(chance * min(map(throws, afters)) for chance, afters in outcomes(rules, position))

    return throws(rules.start(1))


@pytest.mark.parametrize(("flat", "expected"), [(0.6, "2.992424"), (0.5, "2.642857")])
def test_the_steps_in_a_turn(flat, expected):
    rules = Rules(flat=flat)

    @cache
    def steps(position):
        if not rules.must_throw(position) or len(position.bank) == 15:  # longer turns add under 1e-9
            return sum(position.bank)
        return sum(p * steps(rules.after_throw(position, throw)) for throw, p in rules.odds().items())

    assert f"{steps(rules.start(2)):.6f}" == expected


@pytest.mark.parametrize(("flat", "expected"), [(0.6, "7.335868"), (0.5, "7.851952")])
def test_the_throws_to_bring_one_horse_home(flat, expected):
    assert f"{throws_alone(reference(flat)):.6f}" == expected


@pytest.mark.slow
@pytest.mark.parametrize(("flat", "expected"), [(0.6, "12.991892"), (0.5, "13.357888")])
def test_the_throws_for_four_horses_played_best(flat, expected):
    assert f"{throws_alone(reference(flat, horses=4)):.6f}" == expected


@pytest.mark.parametrize(("flat", "expected"), [(0.6, "0.504568"), (0.5, "0.511870")])
def test_the_first_player_s_chance_with_one_horse_each(flat, expected):
    rules = reference(flat)
    found, leads = [rules.start(2)], {}
    while found:
        position = found.pop()
        if position not in leads and not position.over:
            leads[position] = [(chance, after) for chance, (after,) in outcomes(rules, position)]
            found += [after for _, after in leads[position]]

    # Captures make loops, so the chances are refined until they stand still.
    wins = {after: float(after.finished == (0,)) for ways in leads.values() for _, after in ways}
    change = 1
    while change > 1e-10:
        change = 0
        for position, ways in reversed(leads.items()):
            win = sum(chance * wins[after] for chance, after in ways)
            change, wins[position] = max(change, abs(win - wins.get(position, 0))), win

    assert f"{wins[rules.start(2)]:.6f}" == expected


def check_horses(rules, before, move, after):
    """Every horse is where this move should have left it, and no station holds two players' horses."""
    start, end = station(move.start), station(move.end)
    expected = stations(before)
    for player, team in enumerate(expected):
        if player == before.turn:
            for _ in range(team.count(start) if start != WAITING else 1):
                team[team.index(start)] = end
        elif end != HOME:
            team[:] = [WAITING if place == end else place for place in team]
    assert stations(after) == [sorted(team) for team in expected]
    assert {len(team) for team in after.teams} == {rules.horses}
    stacks = [station(place) for team in after.teams for place in set(team) if on_board(place)]
    assert len(stacks) == len(set(stacks))
    assert set(after.finished) == {p for p, team in enumerate(after.teams) if set(team) == {HOME}}


house_rules = st.builds(
    Rules, st.integers(1, 4), st.booleans(), st.booleans(), st.booleans(), st.sampled_from([0.4, 0.6, 0.7])
)


@settings(max_examples=100)
@given(house_rules, st.integers(2, 4), st.integers(0, 2**32), st.randoms(use_true_random=True))
def test_no_horse_is_lost_or_doubled_and_undo_restores_the_position(rules, players, seed, random):
    match, trail = YutMatch(rules, players, seed), []
    while not (before := match.position).over:
        assert before.turn not in before.finished
        if trail and random.random() < 0.1:
            assert match.undo()
            assert (match.position, match.sticks()) == trail.pop()
        elif rules.must_throw(before):
            match.throw(rules.read(match.sticks()))
            assert match.position.teams == before.teams
        else:
            trail = [*trail, (before, match.sticks())][-SAVED_UNDO:]
            match.mark()
            match.move(move := random.choice(rules.moves(before)))
            check_horses(rules, before, move, match.position)

    resumed = YutMatch(rules, players, seed + 1)
    resumed.restore(json.loads(json.dumps(match.facts())))
    assert resumed.position == match.position
    for earlier in reversed(trail):
        assert resumed.undo()
        assert (resumed.position, resumed.sticks()) == earlier
