import pytest

from arcade import MS, SECOND, Frame, Game, Over, Phase, Press, Start, Timeout, Timer


class Timed(Game):
    name = title = "timed"

    def __init__(self, host):
        super().__init__(host)
        self.heard = []

    def handle(self, event, now):
        match event:
            case Start():
                now.start_timer("long", 3 * SECOND)
                now.start_timer("b", SECOND)
                now.start_timer("a", SECOND)
                return Phase("first", lasts=SECOND)
            case Press("red"):
                now.start_timer("long", 3 * SECOND)
            case Press("green"):
                now.stop_timer("long")
            case Press("blue"):
                return Over([1])
            case Timeout() | Timer():
                self.heard.append((now.time // MS, event))
                return Phase("second")
        return None

    def view(self, now):
        return Frame([f"Left {now.left('long')}"])


def test_timers_outlive_phases_and_ties_go_by_the_order_of_setting(bench):
    game = bench(Timed)
    game.wait(10 * SECOND)

    assert game.machine.scene.heard == [
        (1000, Timeout()),
        (1000, Timer("b")),
        (1000, Timer("a")),
        (3000, Timer("long")),
    ]


def test_a_view_counts_a_timer_down_by_itself(bench):
    game = bench(Timed)

    waits = [game.until(lambda n=n: game.text == f"Left {n}") for n in (3, 2, 1, 0)]
    assert [round(wait / SECOND, 2) for wait in waits] == [0, 1, 1, 1]


@pytest.mark.parametrize(("button", "times"), [("red", [5000]), ("green", []), ("blue", [])])
def test_a_timer_can_be_begun_again_or_stopped_and_ends_with_the_game(bench, button, times):
    game = bench(Timed)
    timed = game.machine.scene
    game.wait(2 * SECOND)
    game.tap(button)
    game.wait(10 * SECOND)

    assert [ms for ms, event in timed.heard if event == Timer("long")] == times
