"""One table from many cabinets."""

import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade import SECOND
from arcade.bridges.mqtt.venue import Leaderboard, Venue, own_board, read_board, write_board
from arcade.games import GAMES
from arcade.storage.rows import Score
from tests.bridges.broker import board
from tests.bridges.network import eventually
from tests.play import go_to, leave, play_ball

PINBALL = ("pinball", "")


def merged(*messages):
    venue = Venue("own", GAMES)
    for cabinet, message in messages:
        venue.hear(cabinet, message if isinstance(message, bytes) else json.dumps(message).encode())
    return venue.tables(Leaderboard("Own", {}))


def agree(cabinets, rows):
    eventually(lambda: all(c.machine.services.scores.venue.get(PINBALL) == rows for c in cabinets), *cabinets)


@pytest.mark.slow
def test_three_cabinets_agree_on_one_table_and_keep_their_own(broker, cabinet):
    broker.start()
    hall, bar, attic = cabinets = [cabinet(broker.config(f'name = "{n}"')) for n in ("Hall", "Bar", "Attic")]
    for player, seconds in ((hall, 2), (bar, 5), (attic, 3)):
        play_ball(player, seconds=seconds)
    bar.wait(6 * SECOND)
    bar.tap("blue", "green", "green", "green")
    table = [("Bar", "BAA", 50), ("Attic", "---", 30), ("Hall", "---", 20)]

    agree(cabinets, table)
    assert [[row.score for row in c.machine.store.top(*PINBALL)] for c in cabinets] == [
        [20],
        [50],
        [30],
    ]

    leave(attic)
    go_to(attic, "High scores").tap("green", "blue")
    assert attic.text.startswith("Venue: Pinball 1. BAA Bar 50 2. --- Attic 30 3. --- Hall 20")

    broker.stop()
    play_ball(hall, seconds=4)
    broker.start()
    table.insert(1, ("Hall", "---", 40))
    agree(cabinets, table)

    bar.unplug()  # its scores stay on the broker, for a cabinet that comes later
    agree([hall, attic, cabinet(broker.config())], table)


@pytest.mark.slow
def test_bad_messages_stay_out_and_an_empty_one_removes_a_cabinet(broker, watch, cabinet):
    broker.start()
    other = watch()
    other.publish("arcade/huge/scores", json.dumps(board("Huge", 9) | {"pad": "." * 2_000_000}), retain=True)
    other.publish("arcade/junk/scores", b"\xff{", retain=True)
    other.publish("arcade/bar/scores", json.dumps(board("Bar", 7)), retain=True)
    hall = cabinet(broker.config())

    agree([hall], [("Bar", "ABC", 7)])
    assert hall.machine.store.tables == {}

    other.publish("arcade/bar/scores", "", retain=True)
    agree([hall], None)


def test_the_order_of_hearing_does_not_matter_and_the_earlier_of_a_tie_leads():
    messages = [
        ("a", board("A", 9, 5, 3, 2, 1, played_at="2026-03-01T00:00:00Z")),
        ("b", board("B", 9, 8, 4, 1)),
        ("c", board("C", 8, 7, 6)),
    ]
    for order in permutations(messages):
        rows = [f"{row.cabinet}{row.score}" for row in merged(*order)[PINBALL]]
        assert rows == ["B9", "A9", "B8", "C8", "C7", "C6", "A5", "B4", "A3", "A2"]


def test_tables_are_by_game_and_rules_and_ranked_as_our_game_is():
    tables = merged(
        ("a", board("A", 900, 700, game="lightgame")),
        ("b", board("B", 800, game="lightgame")),
        ("c", board("C", 1, game="lightgame", rules="turns=1")),
        ("d", board("D", 1, game="chess")),
        ("e", board("E", 1, game="yut")),
        ("own", board("An echo", 1)),
    )

    assert {key: [row.score for row in rows] for key, rows in tables.items()} == {
        ("lightgame", ""): [700, 800, 900],
        ("lightgame", "turns=1"): [1],
    }


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"null",
        b"\xff",
        pytest.param(b"[" * 30_000, id="deep"),
        pytest.param(b"9" * 30_000, id="long"),
        board("A", 1) | {"pad": "." * 32 * 1024},
        board("A", 1) | {"format": 2},
        board("A", 1) | {"tables": board("A", 1)["tables"] * 25},
        board("A", *range(11)),
        *(board(name, 1) for name in ("", " ", "A" * 21, "A\nB", "\x1b[2J", "\ud800", 7, None)),
        *(board("A", score) for score in (True, 1.5, float("nan"), "1", None, 10**30, [1])),
        *(board("A", 1, initials=initials) for initials in ("ABCD", "AB\n", "<b>", "", 123)),
        *(board("A", 1, rules=rules) for rules in ("x" * 161, "a\nb", "<b>", [], None)),
        board("A", 1, played_at="yesterday"),
    ],
)
def test_a_bad_message_is_left_out_whole(message):
    assert merged(("a", message), ("b", board("B", 5))) == {PINBALL: [("B", "ABC", 5)]}


@given(
    st.sampled_from(["name", "game", "rules", "initials", "played_at", "score"]),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
        max_leaves=3,
    ),
)
def test_whatever_a_field_holds_the_screens_get_short_printable_text(field, value):
    fields = {"name": "A", "score": 1, field: value}

    tables = merged(("a", board(fields.pop("name"), fields.pop("score"), **fields)))

    for (game, rules), rows in tables.items():
        for cabinet, initials, score in rows:
            assert (game + rules + cabinet + initials).isprintable()
            assert (len(cabinet) <= 20, len(initials), type(score)) == (True, 3, int)


def test_the_venue_has_at_most_24_tables_with_the_plainest_first():
    tables = merged(*((f"c{n}", board("C", 1, rules=f"balls={n}" if n < 29 else "")) for n in range(30)))

    assert len(tables) == 24
    assert PINBALL in tables


def test_the_largest_own_message_is_one_that_others_take():
    keys = [("g" * 64, f"{n:0160}") for n in range(40)]
    row = Score(1, "", "", "red", -(10**30) + 1, 0, "---", "2026-01-01T00:00:00Z")
    own = own_board("\U0001f3b1" * 20, {key: [row._replace(score=10**30), *[row] * 10] for key in keys})

    assert [len(rows) for rows in own.tables.values()] == [10] * 24
    assert read_board(write_board(own).encode()) == own


def test_a_name_travels_beside_initials_that_release_1_can_show():
    named = Score(1, *PINBALL, "red", 50, -50.0, "---", "2026-01-01T20:15:00Z", "id")
    message = write_board(own_board("Bar", {PINBALL: [named]}, lambda person: 'Zoë "{{ x }}"'))
    [row] = json.loads(message)["tables"][0]["scores"]

    assert (json.loads(message)["format"], row["initials"]) == (1, "ZOE")
    assert merged(("bar", message.encode()))[PINBALL] == [("Bar", 'Zoë "{{ x }}"', 50)]
