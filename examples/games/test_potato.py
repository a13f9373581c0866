from potato import Potato

from arcade import SECOND
from arcade.testing import Bench


def test_whoever_holds_it_at_the_bang_loses():
    with Bench(Potato, players=2) as bench:
        bench.until(lambda: bench.lamps)
        [thrower] = bench.lamps
        bench.tap(thrower)
        assert bench.lamps != [thrower]

        bench.wait(10 * SECOND)
        assert f"{thrower.title()} wins!" in bench.text
        assert sorted(bench.scores) == [0, 1]


def test_grabbing_at_it_gets_it():
    with Bench(Potato, players=2) as bench:
        bench.until(lambda: bench.lamps)
        grabber = "green" if bench.lamps == ["red"] else "red"
        bench.tap(grabber)

        assert bench.lamps == [grabber]
