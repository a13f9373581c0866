"""What `arcade check` makes of a table's file."""

import pytest

from arcade.games.pinball.tables.file import parse_table

GOOD = """\
format = 1

[groups.lanes]
switches = [
  "target1",  # not target2
  "target2",
]
lamps = ["red", "green"]
award = { start = "frenzy", sound = "win" }

[modes.frenzy]
seconds = 20
points = { target3 = 100 }
"""


@pytest.fixture
def check(cli, tmp_path):
    def check(table, config=""):
        (tmp_path / "t.toml").write_bytes(table.encode())
        (tmp_path / "arcade.toml").write_text(f'games.pinball.table = "t.toml"\n{config}')
        status, _, errors = cli("check", tmp_path / "arcade.toml")
        return status, errors

    return check


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cure"),
    [
        (
            '"target2",',
            '"tagret2",',
            6,
            "tagret2 is not a switch in the config's [inputs]: did you mean target2?",
        ),
        ("target3 =", "targe3 =", 13, "did you mean target3?"),
        ('"green"', '"gren"', 8, "gren is not a lamp in the config's [lamps]: did you mean green?"),
        ('"frenzy"', '"frensy"', 9, "frensy is not a mode of this table: did you mean frenzy?"),
        ('"win"', '"winn"', 9, "did you mean win?"),
        ("seconds = 20", "seconds = 20\nsay = 'Go'", 13, "did you mean says?"),
        ("seconds = 20", "hurry_up = { switch = 'target4', points = 5 }", 11, "has no seconds: add seconds"),
        ("seconds = 20", "seconds = 0", 12, "must be a whole number from 1 to 3600, not 0"),
        ('"target2",', '"target1",', 5, "is in lanes too: keep one"),
        ('"target2",', '"drain",', 6, "drain has a job of its own"),
        ('"green"', '"flippers"', 8, "the flippers' relay, which no rule may switch"),
        ('"red", ', "", 8, "one lamp for each of the 2 switches"),
        ("format = 1", "format = 2", 1, "upgrade the arcade"),
        ("format = 1", "places.target1.at = [5, 500]", 1, "places.target1.at must be a number from 0 to 200"),
        ("format = 1", "switches = 5", 1, "must be a table"),
        ('"target2",', '"lanes",', 6, "makes a circle of groups: lanes has lanes: take lanes out"),
        ("format = 1", "groups.red.switches = ['lanes']\ngroups.g.switches = ['red']", 2, "rename the group"),
        ("format = 1", "switches.drain.award.add_balls = 1", 1, "a ball that never ends"),
        ("award =", "rotate = ['rde']\naward =", 9, "did you mean red?"),
        ("award =", "rotate = ['tilt']\naward =", 9, "tilt has a job of its own"),
        ("award =", "rotate = ['red', 'red']\naward =", 9, "one input or two different ones"),
        ("award =", "during = 'frensy'\naward =", 9, "did you mean frenzy?"),
        ("sound =", "fire = 'bell', sound =", 9, "bell is not a coil in the config's [coils] or [servos]"),
        ("award =", "reset = 'game'\naward =", 9, "must be one of never, ball"),
        ("sound =", "stop = 'frensy', sound =", 9, "did you mean frenzy?"),
        ("sound =", "undo = ['nothing'], sound =", 9, "nothing is not a group"),
        (
            "100 }",
            "1 }\n[[milestones]]\nat = 5\naward = {}\n[[milestones]]\nat = 0\naward = {}",
            18,
            "from 1 to",
        ),
    ],
)
def test_a_mistake_is_told_with_its_line_and_its_cure(check, right, wrong, line, cure):
    status, errors = check(GOOD.replace(right, wrong))

    assert status == 1
    assert f"t.toml: line {line}: " in errors
    assert cure in errors


def test_a_circle_of_groups_is_spelt_out(check):
    status, errors = check("""
        groups.one.switches = ["target1", "two"]
        groups.two.switches = ["three"]
        groups.three.switches = ["target2", "one"]
    """)

    assert status == 1
    assert "line 2: groups.one.switches makes a circle of groups: one has two, which has three," in errors
    assert len(errors.splitlines()) == 1


def test_all_mistakes_are_told_at_once_in_the_order_of_the_file(check):
    _, errors = check(GOOD.replace("= 20", "= -1").replace('"win"', '"winn"'))

    assert [line.split("line ")[1].split(":")[0] for line in errors.splitlines()] == ["9", "12"]


def test_a_mode_that_nothing_starts_is_a_note(check):
    assert check(GOOD) == (0, "")
    status, errors = check(GOOD.replace('start = "frenzy", ', ""))

    assert status == 0
    assert "line 11: nothing starts the mode frenzy" in errors


def test_a_missing_sound_file_is_named(check):
    assert "pop.wav" in check(GOOD.replace('"win"', '"pop.wav"'))[1]


def test_a_bom_crlf_and_letter_case_change_nothing(check):
    shouted = GOOD.upper().replace('"WIN"', '"win"').replace("\n", "\r\n")

    assert parse_table(shouted) == parse_table(GOOD)
    assert check("\ufeff" + shouted) == (0, "")
    assert "line 6: " in check("\ufeff" + shouted.replace('"TARGET2"', '"TAGRET2"'))[1]


def test_a_file_over_the_limit_is_refused(check):
    assert "over the limit of 32 KiB" in check(GOOD + "#" * 33_000)[1]


def test_the_classic_tables_points_are_refused_beside_a_table(check):
    assert "strike1_points is for the classic table" in check(GOOD, "games.pinball.strike1_points = 5")[1]


@pytest.mark.parametrize("nothing", ["", "# soon\n", "format = 1"])
def test_an_empty_table_is_refused(check, nothing):
    status, errors = check(nothing)

    assert status == 1
    assert "t.toml: this table is empty: add a line" in errors
