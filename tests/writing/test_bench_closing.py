"""A bench leaves nothing open, whose warning would turn up in whichever test the collector next runs in."""

import gc
import sys

import pytest

from arcade import Game
from arcade.names import UserError
from arcade.testing import Bench


class Plain(Game):
    name = title = "plain"


class FailsWhenMade(Plain):
    def __init__(self, host):
        raise ValueError


class ExitsWhenMade(Plain):
    def __init__(self, host):
        sys.exit()


class FailsWhenDrawn(Plain):
    def view(self, now):
        raise ValueError


@pytest.mark.parametrize(
    "game, config, error",
    [
        ("simon", "no_such_key = 1", UserError),
        ("no_such_game", "", UserError),
        (FailsWhenMade, "", ValueError),
        (ExitsWhenMade, "", SystemExit),
        (FailsWhenDrawn, "", ValueError),
    ],
)
def test_a_bench_that_cannot_start_closes_what_it_opened(game, config, error, recwarn, caplog):
    caplog.set_level("CRITICAL")  # a logged error would keep the bench from the collector
    gc.collect()  # what other tests left
    recwarn.clear()

    with pytest.raises(error):
        Bench(game, config=config)
    gc.collect()

    assert [str(each.message) for each in recwarn if each.category is ResourceWarning] == []
