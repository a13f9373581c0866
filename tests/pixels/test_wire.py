"""What goes out on the data line, and when a reaction to it begins."""

import json
from random import Random

import pytest

from arcade import MS, SECOND, Frame, Game, Over, Phase, Press, Start, Timeout
from arcade.drivers.pixels.model import PixelChain
from arcade.drivers.pixels.wire import HZ
from arcade.runtime.replay import Replay
from arcade.storage.recording_reader import read_recording
from arcade.testing import Bench
from tests.pixels.analyser import assert_within_the_datasheet, decoded
from tests.pixels.cabinets import showing, strip
from tests.play import next_light

SOLO = {"players": 1, "turns": 1}


@pytest.fixture
def sent(monkeypatch):
    frames, write = [], PixelChain.write
    monkeypatch.setattr(PixelChain, "write", lambda chain, data: frames.append(data) or write(chain, data))
    return frames


@pytest.fixture
def slow_wire(monkeypatch):
    """The board's takes no time. This one takes a real one's, at 6.25 MHz."""
    monkeypatch.setattr(PixelChain, "byte_ns", 1280)


def on_the_wire(pixels):
    """80 µs low, 24 bits of 1.28 µs for each pixel, and 280 µs low, in whole bytes."""
    return (63 + 24 * pixels + 219) * 1280


def test_sigrok_reads_the_colours_and_the_pulses_keep_to_the_datasheet(sent, tmp_path):
    random = Random(1)
    colours = ["#ff0000", "#00ff00", "#0000ff", *(f"#{random.getrandbits(24):06x}" for _ in range(297))]
    with Bench(showing(pixels=colours), config=strip(300)):
        (frame,) = sent

    assert decoded(frame, HZ, tmp_path) == (colours, 1)
    assert_within_the_datasheet(frame, HZ)


def test_a_lamp_near_the_pi_does_not_wait_for_the_rest_of_the_chain(sent):
    class Late(Game):
        name, title, needs = "late", "Late", ()

        def view(self, now):
            return Frame(lamps=[] if now.within(2 * SECOND) else ["red"])

    with Bench(Late, config=strip(1000, more="lamps.red = { pixel = 1 }")) as bench:
        bench.until(lambda: bench.lamps)

    assert len(sent[1]) * 1280 == on_the_wire(2)


def test_the_attract_show_has_sixty_frames_a_second(sent):
    with Bench(config=strip(300, more="menu.attract_s = 1")) as bench:
        bench.wait(2 * SECOND)
        sent.clear()
        bench.wait(SECOND)
        assert len(sent) == 60


def test_a_dark_strip_is_sent_nothing_more(sent):
    with Bench(config=strip(60)) as bench:
        bench.wait(30 * SECOND)
        assert len(sent) == 1


@pytest.mark.parametrize(
    ("light", "pixels"),
    [
        ("rgb = { pixel = 298, count = 2 }", 300),
        ("rgb = false\nlamps.red = { pixel = 9 }", 10),  # the pixels beyond it need not be sent
        ("lamps.red = { pixel = 299 }", None),  # the LED on its pins is lit first, and is the signal
        ("rgb = false", None),
    ],
)
def test_a_reaction_begins_as_its_light_shows_and_replays_the_same(slow_wire, cli, tmp_path, light, pixels):
    with Bench("lightgame", config=strip(300, more=light), state_dir=tmp_path, **SOLO) as bench:
        bench.until(lambda: bench.lamps)
        bench.wait((on_the_wire(pixels) if pixels else 0) + 250 * MS)
        bench.tap("red")
        bench.until(lambda: bench.scores)

    (recording,) = tmp_path.glob("recordings/*")
    (lit,) = [line for line in map(json.loads, recording.read_text().splitlines()) if "lit" in line]
    assert bench.scores == json.loads(cli("replay", recording)[1].splitlines()[-1])["scores"] == [250]
    assert not pixels or round((lit["lit"] - lit["ms"]) * MS) < on_the_wire(pixels) + MS


class Quick(Game):
    """Its score is the nanoseconds from the light to the press."""

    name, title, needs = "quick", "Quick", ("pixels",)

    def handle(self, event, now):
        match now.phase, event:
            case _, Start():
                return Phase("wait", lasts=SECOND)
            case "wait", Timeout():
                return Phase("go", from_lamp=True)
            case "go", Press():
                return Over([now.elapsed])

    def view(self, now):
        return Frame(pixels=["red" if now.phase == "go" else None] * self.host.pixels)


@pytest.mark.parametrize("is_late", [False, True])
def test_a_press_before_the_latch_replays_as_it_was_judged(slow_wire, monkeypatch, tmp_path, is_late):
    with Bench(Quick, config=strip(1000), state_dir=tmp_path) as bench:
        if is_late:  # the worker has not yet had its turn
            monkeypatch.setattr(bench.machine.cabinet, "latched", lambda timed: None)
        bench.wait(SECOND + 10 * MS)
        bench.tap("red")

    (path,) = tmp_path.glob("recordings/*")
    lines = list(Replay(read_recording(path, [Quick], bench.machine.config.debounce())).lines())
    assert bench.scores == lines[-1]["scores"] == [0]
    assert lines[1]["pixels"] == ("red",) * 1000


def test_a_round_ends_although_the_strip_fails_as_its_light_is_due(monkeypatch):
    def fail(chain):
        raise OSError("gone")

    with Bench("lightgame", config=strip(8, more="rgb = { pixel = 0 }"), players=1, turns=2) as bench:
        next_light(bench)
        bench.until(lambda: not bench.rgb)
        monkeypatch.setattr(PixelChain, "open", fail)
        bench.until(lambda: bench.scores)

        assert bench.scores == [2 * 3000] and "pixels" in bench.machine.services.health.faults
