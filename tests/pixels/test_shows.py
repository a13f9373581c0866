"""What the cabinet itself puts on the strip."""

from itertools import pairwise

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Press
from arcade.testing import Bench
from tests.pixels.cabinets import DARK, strip
from tests.play import watch_simon

LOOK = 10 * MS


class Tapping(Game):
    name, title, needs = "tapping", "Tapping", ()
    taps, drawn = 0, ()

    def handle(self, event, now):
        self.taps += event == Press("red")
        return Over([self.taps]) if event == Press("blue") else None

    def view(self, now):
        return Frame(lamps=["green"], scores=[self.taps], pixels=self.drawn)


def film(bench, span, each=lambda n: None):
    frames = []
    for n in range(span // LOOK):
        each(n)
        bench.wait(LOOK)
        frames.append(bench.pixels)
    return frames


def most_flashes_in_a_second(frames):
    """Of any one colour of any pixel. As in WCAG 2.3.1, a flash is a rise and a fall."""
    most = 0
    for levels in zip(*(bytes.fromhex("".join(frame).replace("#", "")) for frame in frames), strict=True):
        moves = [(n, new > old) for n, (old, new) in enumerate(pairwise(levels)) if new != old]
        rises = [n for (_, was_up), (n, is_up) in pairwise([(0, False), *moves]) if is_up and not was_up]
        most = max([most, *(sum(n <= m < n + SECOND // LOOK for m in rises) for n in rises)])
    return most


def test_the_attract_show_moves_within_the_limit_and_ends_with_a_press_or_the_dark():
    with Bench(config=strip(30, "max_ma = 200", "menu = { attract_s = 2, dark_s = 8 }")) as bench:
        assert film(bench, 2 * SECOND)[-1] == [DARK] * 30
        frames = film(bench, 4 * SECOND)
        assert len(set(frames[-1])) > 20 and frames[-1] != frames[-10]
        assert max(30 + sum(bytes.fromhex("".join(f).replace("#", ""))) * 20 / 255 for f in frames) <= 200
        assert most_flashes_in_a_second(frames) <= 3

        bench.tap("blue")
        assert bench.pixels == [DARK] * 30
        bench.wait(9 * SECOND)
        assert bench.pixels == [DARK] * 30


def test_a_table_with_nothing_else_to_show_still_has_the_attract_show():
    inputs = "launch = 13, drain = 16, target1 = 23, target2 = 24, target3 = 25, target4 = 26"
    with Bench(config=strip(3, more=f"defaults = false\ninputs = {{ {inputs} }}")) as bench:
        bench.wait(61 * SECOND)
        assert DARK not in bench.pixels


def test_a_storm_of_scores_and_then_a_record_flash_at_most_three_times_a_second():
    def play(n):
        if n < 300:
            (bench.up if n % 6 > 2 else bench.down)("red")
        elif n == 300:
            bench.down("blue")

    with Bench(Tapping, config=strip(6)) as bench:
        frames = film(bench, 7 * SECOND, play)

    assert most_flashes_in_a_second(frames) == 3
    assert {len(set(frame)) for frame in frames[:300]} == {1}  # a score is one colour, and a record many
    assert max(len(set(frame)) for frame in frames[300:]) == 6
    assert frames[-1] == [DARK] * 6


def test_a_flash_leaves_the_lamps_as_bright_as_they_were():
    with Bench(Tapping, config=strip(60, "", "lamps.green = { pixel = 0 }")) as bench:
        before = bench.pixels[0]
        bench.tap("red")
        assert bench.pixels[0] == before != DARK != bench.pixels[1]


def test_a_game_that_draws_has_the_strip_to_itself(monkeypatch):
    monkeypatch.setattr(Tapping, "drawn", [None])
    with Bench(Tapping, config=strip(3)) as bench:
        bench.tap("red", "blue")
        assert bench.scores == [1] and all(frame == [DARK] * 3 for frame in film(bench, SECOND))


def test_the_strip_is_dark_through_lightgames_wait_a_false_start_and_the_light():
    with Bench("lightgame", config=strip(3), players=1, turns=1) as bench:
        bench.wait(3100 * MS)
        frames = film(bench, 3500 * MS, lambda n: bench.down("red"))
        assert bench.rgb == "red" and all(frame == [DARK] * 3 for frame in frames)


@pytest.fixture
def simon_film():
    def simon_film(seed):
        with Bench("simon", config=strip(3), seed=seed) as bench:
            bench.tap(first := watch_simon(bench, 1)[0])
            return first, film(bench, 3 * SECOND)

    return simon_film


def test_the_strip_shows_the_same_whatever_simons_pattern_is(simon_film):
    colours, films = zip(*map(simon_film, range(4)), strict=True)

    assert len(set(colours)) > 1 and all(each == films[0] for each in films)
    assert any(frame != [DARK] * 3 for frame in films[0])
