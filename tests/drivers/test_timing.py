"""`arcade doctor --timing` on mock pins. tests/rig/ runs it on a real kernel's."""

import io

import pytest

from arcade import MS
from arcade.builder import timing
from arcade.config.file import parse_config
from arcade.drivers.factory import Pins
from arcade.names import UserError
from arcade.virtual.pins import WiredFactory


class Desk:
    """Mock pins on a clock that only the jumper moves."""

    def __init__(self, monkeypatch):
        self.now = 0
        self.driven = set()
        self.factory = WiredFactory(lambda: self.now)
        for gpio in range(28):
            self.factory.pin(gpio).watchers.append(lambda gpio=gpio: self._note(gpio))
        monkeypatch.setattr(timing, "open_pins", lambda name: Pins(self.factory, 0))
        monkeypatch.setattr(timing.time, "monotonic_ns", lambda: self.now)
        monkeypatch.setattr(timing, "PAUSE", 0)
        monkeypatch.setattr(timing, "PATIENCE", 0)

    def jumper(self, out, back, delays):
        def follow():
            if self.factory.pin(out).function == "output":
                level = self.factory.pin(out).state
                self.now += next(delays) if level else MS
                self.factory.pin(back).force(level)

        self.factory.pin(out).watchers.append(follow)

    def _note(self, gpio):
        if self.factory.pin(gpio).function == "output" and self.factory.pin(gpio).state:
            self.driven.add(gpio)


@pytest.fixture
def desk(monkeypatch):
    return Desk(monkeypatch)


@pytest.mark.parametrize(("late", "jitter", "status"), [(150_000, "0.100", 0), (5_050_000, "5.000", 1)])
def test_it_reports_the_delays_of_the_wire(desk, capsys, late, jitter, status):
    desk.jumper(14, 15, iter(([50_000] * 9 + [late]) * 30))

    assert timing.main(parse_config(""), ["BOARD8", "15"]) == status
    words = capsys.readouterr().out
    assert "bias    0.050 ms" in words
    assert f"jitter  {jitter} ms" in words


@pytest.mark.parametrize(
    ("pins", "words"),
    [
        (["14"], "takes the two pins"),
        (["14", "GPIO14"], "takes the two pins"),
        (["14", "5"], r"GPIO5 \(pin 29\) is used by inputs.red"),
        (["2", "14"], "is used by I2C bus 1"),
        (["14", "BOARD6"], "is a GND pin"),
    ],
)
def test_bad_pins_are_refused_undriven(desk, pins, words):
    with pytest.raises(UserError, match=words):
        timing.main(parse_config(""), pins)
    assert not desk.driven


@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_offered_pins_are_not_driven_without_a_yes(desk, monkeypatch, answer):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))

    with pytest.raises(UserError, match="--timing 17 22"):
        timing.main(parse_config("rgb = false"), [])
    assert not desk.driven


@pytest.mark.parametrize("gpio", [14, 15])
@pytest.mark.parametrize("level", [False, True])
def test_a_pin_that_something_else_holds_is_not_driven(desk, gpio, level):
    desk.factory.pin(gpio).force(level)

    with pytest.raises(UserError, match=f"something holds GPIO{gpio} .* {'high' if level else 'low'}"):
        timing.main(parse_config(""), ["14", "15"])
    assert not desk.driven


def test_a_missing_jumper_is_named(desk):
    with pytest.raises(UserError, match="check the jumper"):
        timing.main(parse_config(""), ["14", "15"])
    assert desk.factory.pin(14).function == "input"
