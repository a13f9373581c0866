import pytest

from arcade import COLOURS, MS, SECOND, Frame, Game, Phase, Press, spell
from tests.play import TARGETS, go_to, leave, play_ball


def only(*inputs, parts=""):
    names = (*COLOURS, "black", "launch", "drain", *TARGETS)
    return parts + "\n[inputs]\n" + "".join(f"{name} = false\n" for name in names if name not in inputs)


def test_blue_and_red_step_through_the_entries_and_wrap(bench):
    menu = bench()
    for number, title in enumerate(
        ["Simon Says", "Lightgame", "Pinball", "Yut Nori", "Moles", "Snake", "Quiz", "High scores"], start=1
    ):
        assert menu.text.startswith(title)
        assert menu.digits == spell(f"{number}   ")
        menu.tap("blue")

    menu.tap(*["red"] * 8)
    assert menu.text.startswith("Simon Says")
    menu.tap("red")
    assert not menu.text.startswith("Simon Says")
    menu.tap("blue")
    assert menu.text.startswith("Simon Says")


@pytest.mark.parametrize("button", ["green", "black"])
def test_a_tap_starts_the_game(bench, button):
    menu = bench()
    menu.tap("blue", button)

    assert "Get ready!" in menu.text


def test_holding_black_starts_at_one_second_and_then_does_nothing_more(bench):
    menu = bench()
    menu.tap("blue", "blue", "blue")
    menu.down("black")
    assert menu.until(lambda: "Tap to skip" in menu.text) == pytest.approx(SECOND, abs=MS)

    menu.wait(3 * SECOND)
    menu.up("black")
    menu.wait(SECOND)
    assert "Tap to skip" in menu.text


def test_holding_black_for_two_seconds_comes_back_and_then_does_nothing_more(bench):
    game = bench("lightgame")
    game.down("black")
    assert game.until(lambda: game.digits == spell("2   ")) == pytest.approx(2 * SECOND, abs=MS)

    game.wait(5 * SECOND)
    game.up("black")
    game.wait(SECOND)
    assert game.digits == spell("2   ")


def test_a_hold_that_outlasts_the_game_still_leads_to_the_menu(bench):
    simon = bench("simon")
    simon.wait(5 * SECOND)
    leave(simon)

    assert (simon.scores, simon.text.startswith("Simon Says")) == ([0], True)


def test_launch_starts_pinball_with_that_ball_in_play(bench):
    menu = bench()
    play_ball(menu, "target1", seconds=3)

    assert menu.scores == [130]


def test_options_are_chosen_with_yellow_and_remembered(bench, tmp_path):
    menu = bench(state_dir=tmp_path)
    menu.tap("blue", "yellow")
    assert menu.text.startswith("Players 4")
    menu.tap("green", "green", "yellow")
    assert menu.text.startswith("Lightgame")

    again = bench(state_dir=tmp_path)
    again.tap("blue", "green")
    again.until(lambda: "Round 1/6" in again.text)


def test_an_option_is_offered_only_where_it_matters(bench):
    menu = bench(config="games.yut.players = 2")
    menu.tap("blue", "blue", "blue", "yellow", "blue")
    assert menu.text.startswith("Mode Scorekeeper Blue/Red: 2 of 2")

    menu.tap("green", "blue", "blue", "blue")
    assert menu.text.startswith("Sticks")  # after red's seat and green's


def test_editing_the_config_outranks_an_earlier_choice(bench, tmp_path):
    bench(state_dir=tmp_path).tap("blue", "yellow", "green")
    menu = bench(state_dir=tmp_path, config="games.lightgame.players = 3")
    menu.tap("blue", "yellow")

    assert menu.text.startswith("Players 3")


def test_a_choice_that_the_config_overruled_does_not_come_back(bench, tmp_path):
    def balls(config=""):
        menu = go_to(bench(state_dir=tmp_path, config=config), "Pinball")
        menu.tap("yellow", "blue")
        return menu

    balls().tap("green")
    assert balls().text.startswith("Balls 2")
    bench(state_dir=tmp_path, config="games.pinball.balls = 3")

    assert balls().text.startswith("Balls 1")


def test_a_list_goes_back_after_30_idle_seconds(bench):
    menu = bench()
    menu.tap("blue", "yellow")
    menu.wait(20 * SECOND)
    menu.down("blue")

    assert menu.until(lambda: menu.text.startswith("Lightgame")) == pytest.approx(30 * SECOND, abs=MS)


def test_a_game_over_screen_left_alone_goes_back_after_60_seconds(bench):
    simon = bench("simon")
    simon.until(lambda: simon.scores)

    assert simon.until(lambda: simon.text.startswith("Simon Says")) == 60 * SECOND


def test_the_menu_offers_only_what_the_parts_can_play(bench):
    menu = bench(config="lamps = false")
    assert menu.text.startswith("Lightgame")
    menu.tap("blue")
    assert menu.text.startswith("Pinball")
    menu.tap("blue")
    assert menu.text.startswith("Snake")


def test_a_pinball_table_alone_boots_to_its_greeting(bench):
    table = bench(config=only("launch", "drain", *TARGETS, parts="lamps = false\ndigits = false"))
    assert table.text.startswith("Hell Yeah! Pinball!")
    play_ball(table, "target1")
    table.wait(59 * SECOND)
    assert table.text.startswith("Score: 120")

    table.wait(2 * SECOND)
    assert table.text.startswith("Hell Yeah! Pinball!")


def test_a_yut_board_alone_stays_dark_until_black_is_held(bench):
    board = bench(config=only("black", "blue", "red", parts="oled = false\narduino = false"))
    board.tap("black", "blue", "red")
    assert (board.lamps, board.digits) == ([], spell("    "))

    board.hold("black", 1100 * MS)
    assert board.digits == spell("8.8.8.8.")


def test_lightgame_starts_again_with_green_where_there_is_no_black(bench):
    game = bench("lightgame", config=only(*COLOURS), players=2, turns=1)
    game.until(lambda: game.scores)
    game.wait(3 * SECOND)
    game.tap("green")

    assert "Get ready!" in game.text


class Broken(Game):
    name = title = "broken"

    def handle(self, event, now):
        match event:
            case Press("red"):
                raise RuntimeError("oops")
            case Press("green"):
                return Phase("bad view")
            case Press("blue"):
                return "over"

    def view(self, now):
        return Frame(lamps=["red"], rgb="purpel" if now.phase == "bad view" else None)


@pytest.mark.parametrize(
    ("button", "cause"), [("red", "oops"), ("green", "purpel"), ("blue", "returns a Phase")]
)
def test_a_game_that_raises_is_logged_and_named(bench, caplog, button, cause):
    game = bench(Broken, strict=False)
    game.tap(button)

    assert cause in caplog.text
    assert "broken.jsonl" in caplog.text
    assert game.lamps == []
    game.tap("red")  # the players have not seen it yet
    assert game.text.startswith("broken This game failed.")
    game.wait(SECOND)
    game.tap("red")
    assert "Blue next" in game.text


def test_a_launch_starts_its_ball_from_the_failure_screen(bench):
    game = bench(Broken, strict=False)
    game.tap("red")
    play_ball(game, "target1")

    assert game.scores == [120]


def test_the_bench_passes_a_game_s_exception_on_to_its_test(bench):
    with pytest.raises(RuntimeError, match="oops"):
        bench(Broken).tap("red")


def test_stopping_darkens_every_output(bench):
    game = bench("lightgame")
    game.until(lambda: game.rgb)
    game.close()

    assert (game.lamps, game.rgb, game.digits, game.text) == ([], None, spell("    "), "")
    assert game.board.arduino.rows() == []


def test_leaving_silences_the_game(bench):
    game = bench("simon")
    leave(game)

    assert game.sounds[-1] == ("speaker", ())
