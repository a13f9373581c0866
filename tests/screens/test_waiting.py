"""A phase that waits for its slowest screen, and the short forms that small screens show."""

import json

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Phase, Start, Timeout
from arcade.api.slip import Slip
from tests.play import next_light
from tests.text.panels import LcdScreen, OledScreen
from tests.text.reader import CONFIGS

LCD = CONFIGS["lcd-16x2"]
ROWS = ["One", "Two", "Three", "Four", "Five"]


class Notice(Game):
    """Its score is how many milliseconds it stood."""

    name, title = "notice", "Notice"
    until_read = True

    def handle(self, event, now):
        if event == Start():
            return Phase("notice", lasts=SECOND, until_read=self.until_read)
        return Over([now.elapsed // MS]) if event == Timeout() else None

    def view(self, now):
        return Frame(ROWS)


class TimedNotice(Notice):
    until_read = False


def stood(bench):
    bench.until(lambda: bench.scores)
    return pytest.approx(bench.scores[0], abs=2)


@pytest.mark.parametrize(
    ("config", "ms"),
    [("", 1000), ("oled.height = 32", 4000), ("oled.height = 32\nlcd = true", 6000), (LCD, 6000)],
)
def test_it_lasts_two_seconds_for_each_page_of_the_slowest_screen(bench, config, ms):
    assert stood(bench(Notice, config=config)) == ms


def test_timed_play_never_waits(bench):
    assert stood(bench(TimedNotice, config=LCD)) == 1000


@pytest.mark.parametrize(("pressed", "ms"), [(500, 6000), (2500, 2500)])
def test_a_press_ends_only_the_extra_time(bench, pressed, ms):
    cabinet = bench(Notice, config=LCD)
    cabinet.wait(pressed * MS)
    cabinet.tap("red")

    assert stood(cabinet) == ms


def test_nobody_waits_for_a_screen_that_is_broken(bench):
    cabinet = bench(Notice, config=LCD)
    cabinet.board.bus.chips.clear()
    for worker in cabinet.machine.cabinet.workers:
        worker.wake()

    assert stood(cabinet) == 1000


def test_a_phase_with_no_time_cannot_wait():
    with pytest.raises(Slip, match="until_read"):
        Phase("result", until_read=True)


@pytest.mark.parametrize("hurried", [False, True])
def test_a_game_that_waited_replays_alike_with_no_such_screen(bench, cli, hurried):
    cabinet = bench("lightgame", config=LCD, players=2, turns=2, stolen_round="lost")
    for ms in (200, 300, 400, 500):
        next_light(cabinet)
        cabinet.wait(ms * MS)
        cabinet.tap("red")
        if hurried:
            cabinet.wait(1700 * MS)
            cabinet.tap("green")
    cabinet.until(lambda: cabinet.scores)
    (recording,) = cabinet.state_dir.glob("recordings/*")
    status, printed, _ = cli("replay", recording)

    assert '"stood"' in recording.read_text()
    assert (status, json.loads(printed.splitlines()[-1])["scores"]) == (0, cabinet.scores)


def test_only_a_small_screen_shows_the_short_form():
    frame = Frame(["What a throw"], short=["Six"], hint="Black: go")

    assert OledScreen().pages(frame) == [["What a throw", "Black: go"]]
    assert OledScreen(height=32).pages(frame) == LcdScreen().pages(frame) == [["Six", "Black: go"]]


def test_a_hint_with_no_room_follows_the_short_form():
    pages = LcdScreen().pages(Frame(ROWS, short=ROWS[:3], hint="Black: go"))

    assert pages == [["One", "Two"], ["Three"], ["Black: go"]]


@pytest.mark.parametrize("form", ["text", "short"])
def test_a_blinking_letter_does_not_restart_the_pages(form):
    screen, seen = LcdScreen(), set()
    for step in range(20):
        rows = ["_AA" if step % 3 == 2 else "AAA", *ROWS]
        seen.update(screen.show(Frame(**{form: rows})).lines())
        screen.now += 300 * MS

    assert seen >= {"AAA", "_AA", *ROWS}


@pytest.mark.parametrize(
    ("korean", "latin"),
    [
        ("윷", "yut"),
        ("초록", "chorok"),
        ("빨강", "ppalgang"),
        ("걸", "geol"),
        ("울릉", "ulleung"),
        ("백암", "baegam"),
    ],
)
def test_an_lcd_spells_korean_in_the_revised_romanization(korean, latin):
    assert LcdScreen().show(Frame([korean])).lines() == [latin]
