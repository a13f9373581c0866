"""The referee, played at the pins by someone who knows only what the cabinet shows."""

import json
from itertools import product

import pytest

from arcade import MS, SECOND, Frame, spell
from arcade.drivers.layout import lay_out
from arcade.drivers.oled.image import oled_glass
from arcade.games.yut import drawing
from arcade.games.yut.rules import BACK_DO, Position, Rules
from arcade.games.yut.screens import YutScreens
from arcade.text.ocr import read_text
from tests.play import leave, write_recording

QUICK = "arduino = false\ngames.yut.pace_ms = 100"
TEN_MINUTES = 600 * SECOND


class Table:
    def __init__(self, bench):
        self.bench = bench

    def __getattr__(self, name):
        return getattr(self.bench, name)

    @property
    def words(self):
        """What stands beside the picture."""
        return " ".join(read_text([row[drawing.WIDTH :] for row in self.board.oled.pixels()]))

    @property
    def pixels(self):
        return [row[: drawing.WIDTH] for row in self.board.oled.pixels()]

    def settle(self):
        """Waits until a person is asked for something, or the game is over, and then reads the screen."""
        self.until(
            lambda: "Black:" in (hint := self.machine.frame.hint) or "Blue:" in hint or len(self.lamps) != 1
        )
        self.wait(300 * MS)

    def undo(self):
        self.tap("yellow")
        assert self.words.startswith("Taken back")
        self.wait(1600 * MS)

    @property
    def choice(self):
        """The words, and the board with the horse on either side of its blink."""
        boards = {tuple(self.pixels)}
        self.wait(400 * MS)
        return self.words, boards | {tuple(self.pixels)}

    def enter(self, *throws):
        for throw in throws:
            self.tap(*["blue"] * throw or ["red"], "green")
            self.settle()

    def move(self, words):
        for _ in range(12):
            if words in self.words:
                self.tap("green")
                return self.settle()
            self.tap("blue")
        raise AssertionError(f"{words} is not on offer")


@pytest.fixture
def table(bench):
    def start(config=QUICK, **options):
        table = Table(bench("yut", config=config, **{"mode": "referee", "players": 2} | options))
        table.tap("black")
        table.wait(300 * MS)
        return table

    return start


def test_two_people_play_with_real_sticks_to_the_end(table):
    yut = table(sticks="real", horses=2)
    yut.enter(2)  # a forced move needs no choosing
    assert (yut.lamps, yut.words) == (
        ["green"],
        "Green Your throw 2 horses wait Blue: count flat sides Yellow: undo",
    )

    yut.enter(2)
    assert yut.lamps == ["green"]  # it caught red, and throws again
    yut.enter(2)
    assert "Green Choice 1/2 New horse 2 steps Joins up Blue: next Black: go" in yut.words
    yut.move("Joins up")
    assert "Red Your throw 2 horses wait" in yut.words

    yut.enter(1, 3, 1)
    yut.move("Front horse 1 step")
    yut.enter(4, 3)
    yut.move("3 steps Shortcut")
    yut.tap("green")  # 23 to home, as the shortcut comes first
    yut.until(lambda: yut.digits == [*spell("0"), "f", "", ""])
    yut.until(lambda: yut.scores)
    yut.tap("green")  # too soon to start another game

    assert (yut.scores, yut.lamps, yut.digits) == ([2, 1], ["green"], spell("2.1.  "))
    assert yut.text == "Green wins! Red 2nd place"
    yut.wait(2 * SECOND)
    assert yut.text == "Green wins! Red 2nd place Black: play again"


def test_a_child_plays_the_computer_to_the_end_with_black_alone_and_it_replays(table, cli):
    yut = table("oled = false\n" + QUICK, green_seat="computer", back_do=True)
    for _ in range(8000):
        if yut.scores:
            break
        yut.tap("black")
    assert sorted(yut.scores) == [1, 2]

    (recording,) = yut.state_dir.glob("recordings/*")
    assert json.loads(cli("replay", recording)[1].splitlines()[-1])["scores"] == yut.scores


def test_four_computers_play_for_every_place(table):
    seats = {f"{colour}_seat": "computer" for colour in ("red", "green", "blue", "yellow")}
    yut = table("oled = false\n" + QUICK, players=4, horses=2, throws="at once", shortcuts="forced", **seats)
    yut.until(lambda: yut.scores, limit=TEN_MINUTES)

    assert sorted(yut.scores) == [1, 2, 3, 4]


def test_the_game_ends_when_only_computers_are_still_out(table):
    yut = table(
        players=3, horses=1, sticks="real", shortcuts="forced", green_seat="computer", blue_seat="computer"
    )
    yut.enter(5, 5, 3)
    yut.move("New horse 5 steps")
    yut.move("3 steps Shortcut")
    yut.until(lambda: yut.scores)

    assert yut.scores == [1, 0, 0]


def test_blue_and_red_step_through_the_moves_and_each_is_drawn(table):
    yut = table(sticks="real")
    yut.enter(4, 5, 2)
    seen = []
    for button in ("blue", "blue", "blue", "red", "red"):
        yut.tap(button)
        seen.append((yut.words.split("New horse ")[1][0], yut.pixels))

    assert [end for end, _ in seen] == list("45254")
    assert len({tuple(pixels) for _, pixels in seen}) == 3


def test_real_sticks_are_counted_with_blue_and_red(table):
    yut = table(sticks="real", back_do=True)
    yut.tap("green")
    assert "Your throw" in yut.words  # a second tap on the last move enters nothing

    for words in (
        "1 flat side Do: 1 step",
        "2 flat sides Gae: 2 steps",
        "3 flat sides Geol: 3 steps",
        "4 flat sides Yut: 4 steps",
        "0 flat sides Mo: 5 steps",
        "Only the marked one Back-do: 1 step back",
    ):
        yut.tap("blue")
        assert words in yut.words
    yut.tap("yellow", "red", "green")
    assert "No horse is out Next: Green" in yut.words
    yut.settle()
    assert yut.lamps == ["green"]


def test_the_computer_s_turn_is_shown_step_by_step(table):
    yut = table("arduino = false", red_seat="computer")
    shown = {}
    for _ in range(200):
        shown[yut.words] = shown.get(yut.words, 0) + 100
        yut.wait(100 * MS)
        if yut.lamps == ["green"]:
            break

    (throw, *_) = [ms for words, ms in shown.items() if "Next: a move" in words or "Throw again" in words]
    (move, *_) = [ms for words, ms in shown.items() if "New horse" in words and "Computer's move" in words]
    assert throw >= 1100 and move >= 1100 + 180


def play_to_a_choice(yut):
    yut.settle()
    while "Black: go" not in yut.words:
        yut.tap("green")
        yut.settle()


def test_undo_steps_back_over_the_computer_and_the_sticks_fall_the_same(table):
    yut = table(green_seat="computer")
    choices = []
    for _ in range(3):
        play_to_a_choice(yut)
        choices.append(yut.choice)
        yut.tap("green")
    yut.settle()

    for choice in reversed(choices):
        yut.undo()
        assert yut.choice == choice
    for choice in choices:
        play_to_a_choice(yut)
        assert yut.choice == choice
        yut.tap("green")


def test_undo_cannot_take_back_the_cabinet_s_throw(table):
    yut = table("arduino = false")
    yut.tap("green")
    yut.until(lambda: "step" in yut.words)
    thrown = yut.words
    yut.tap("yellow")

    assert yut.words == thrown.replace("Red", "Nothing to undo")


def test_undo_takes_back_a_wrong_count_and_even_the_winning_move(table):
    yut = table(sticks="real", horses=1, shortcuts="forced")
    yut.enter(3)
    yut.tap("yellow")
    yut.enter(5, 5, 3)
    yut.move("New horse 5 steps")
    yut.move("3 steps Shortcut")
    assert yut.digits == spell("8.8.8.8.")
    yut.tap("yellow")

    assert ("Taken back" in yut.words, yut.lamps, yut.digits) == (True, ["red"], spell("00  "))


def test_holding_black_ends_the_game_and_yellow_takes_that_back(table):
    yut = table(sticks="real")
    yut.enter(4, 1)
    choice = yut.words
    leave(yut)
    yut.tap("yellow")
    assert yut.words == choice

    leave(yut)
    yut.wait(4 * SECOND)
    assert (yut.scores, yut.text[:8]) == ([0, 0], "Yut Nori")


def test_a_power_cut_loses_neither_the_position_nor_undo_nor_the_sticks(table, bench, tmp_path):
    def next_choices(yut):
        for _ in range(2):
            play_to_a_choice(yut)
            yield yut.choice
            yut.tap("green")

    steady, cut = table(green_seat="computer"), table(green_seat="computer", state_dir=tmp_path)
    earlier = list(next_choices(steady))
    assert list(next_choices(cut)) == earlier
    resumed = Table(bench(config=QUICK, state_dir=tmp_path, seed=2))
    resumed.tap("green")
    resumed.undo()
    assert resumed.choice == earlier[-1]

    resumed.tap("green")
    assert list(next_choices(resumed)) == list(next_choices(steady))


@pytest.mark.parametrize(
    ("mode", "saved"),
    [
        ("scorekeeper", {"version": 1, "history": [[0, [0, 0], []], [1, [2, 1], []]]}),
        (
            "referee",
            {
                "version": 1,
                "seed": 5,
                "history": [[[[0, 123, 30, 30], [0, 4, 4, 30]], 1, [2, 4], 0, [], [9, 8]]],
            },
        ),
    ],
)
def test_a_checkpoint_of_version_1_opens(cli, tmp_path, mode, saved):
    path = tmp_path / "game.jsonl"
    header = {"format": 1, "game": "yut", "seed": 1, "options": {"players": 2, "mode": mode}}
    path.write_text(json.dumps(header | {"saved": saved}))
    first = json.loads(cli("replay", path)[1].splitlines()[0])
    assert (first["lamps"], first["digits"]) == (["green"], spell("21  "))

    path.write_text(json.dumps(header | {"saved": saved | {"version": 2}}))
    assert "saved as version 2" in cli("replay", path)[2]


@pytest.mark.parametrize("button", ["green", "yellow", "blue", "black"])
def test_left_alone_the_oled_goes_dark_and_a_press_only_wakes_it(table, button):
    yut = table(sticks="real")
    yut.enter(4, 1)
    yut.tap("blue")
    choice = yut.words, yut.pixels
    yut.bench.now += TEN_MINUTES  # at one bound, rather than through every blink
    yut.wait(0)
    assert not any("#" in row for row in yut.board.oled.pixels())
    assert (yut.lamps, yut.digits) == (["red"], spell("00  "))

    yut.tap(button)
    assert (yut.words, yut.pixels) == choice


def test_a_catch_by_a_yut_promises_no_throw(table):
    yut = table("arduino = false", sticks="real")
    yut.enter(4, 2)
    yut.move("New horse 2 steps")
    yut.move("New horse 4 steps")
    yut.enter(4, 1)
    yut.move("New horse 1 step")
    yut.tap("green")
    yut.until(lambda: "Sends" in yut.words)

    assert yut.words == "Green Sends Red back to the start! Next: Red"


@pytest.mark.parametrize(("gap", "has_moved"), [(200, False), (300, True)])
def test_a_double_tap_that_hurries_a_throw_makes_no_move(table, gap, has_moved):
    yut = table("arduino = false", sticks="real")
    yut.enter(4)
    yut.tap("blue", "green")
    yut.wait(500 * MS)
    yut.tap("green")
    yut.wait((gap - 50) * MS)
    yut.hold("green", 30 * MS)

    assert ("Choice 1/2" not in yut.words) == has_moved


@pytest.mark.parametrize("version", [None, 1, 2])
def test_a_recording_without_a_level_meets_the_hard_computer(cli, tmp_path, version):
    def replay(**level):
        options = {"mode": "referee", "players": 2, "red_seat": "computer", "green_seat": "computer"} | level
        header = {"options": options | {"horses": 2}, "seed": 3} | ({"version": version} if version else {})
        return cli("replay", write_recording(tmp_path / "game.jsonl", "yut", **header))[1]

    assert replay() == replay(level="hard") != replay(level="easy")


def test_every_horse_and_stack_looks_different():
    boards = [
        tuple(drawing.board(Position(tuple((7,) * count * (p == player) for p in range(4)), turn)))
        for player in range(4)
        for count in range(1, 5)
        for turn in (player, (player + 1) % 4)
    ]

    assert len(set(boards)) == 32


def test_the_words_never_push_the_board_off_the_oled():
    rules = Rules(back_do=True)
    screens = YutScreens(rules, str.title)
    teams = ((0, 5, 19, 25), (8, 8, 8, 8), (21, 23, 30, 30), (4, 16, 17, 120))
    for turn, bank in product(range(4), [(BACK_DO, 4, 5), (2, 4, 4, 5), (3, *[5] * 12), (BACK_DO,)]):
        position = Position(teams, turn, bank, 0)
        pages = [
            screens.your_throw(position, True, True),
            screens.enter(position, rules.sticks(bank[0])),
        ]
        for move in rules.moves(position)[::3]:
            after = rules.after_move(position, move)
            pages += [
                screens.choose(position, [move] * 12, 11, False),
                screens.landed(position, after, move, False),
            ]
        for text, hint, picture, _ in pages:
            layout = lay_out(Frame(text, hint=hint, picture=picture), oled_glass())
            assert layout.picture and layout.pages == (1, 1), text
