"""The real driver, on a fake bus and virtual time."""

import atexit
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from arcade.api.frame import Frame
from arcade.drivers.oled import OledKeys
from arcade.drivers.oled.driver import Oled
from arcade.drivers.oled.model import Panel
from arcade.names import MS, SECOND
from arcade.runtime.worker import Worker
from arcade.text.ocr import read_text
from arcade.virtual.i2c import FakeBus, Handle
from tests.text.panels import OledScreen

DARK = ["." * 128] * 64
BUDGET = 1034 // 4
TALL = ["ssd1306", "ssd1305", "ssd1309", "ssd1315", "sh1106", "sh1107", "ch1115"]
SHORT = ["ssd1306", "ssd1305", "ssd1309", "ssd1315", "ssd1316", "sh1106"]
both_models = pytest.mark.parametrize("model", ["ssd1306", "sh1106"])  # one of each maker's
every_model = pytest.mark.parametrize("model", TALL)


class Rig:
    def __init__(self, model="ssd1306", address=0x3C, upside_down=False):
        self.now = 0
        self.bus = FakeBus()
        self.panel = self.bus.chips[1, address] = Panel(model)
        keys = OledKeys({"address": address, "model": model, "upside_down": upside_down})
        oled = Oled(keys, self.bus.open, self.clock)
        self.worker = Worker("OLED", oled, Frame(), self.clock)

    def clock(self):
        return self.now

    def show(self, *text, **rest):
        """Returns the bytes that it took."""
        before = self.panel.bytes_received
        self.worker.put(Frame(text, **rest))
        self.worker.step()
        return self.panel.bytes_received - before

    def wait(self, time):
        end = self.now + time
        while self.worker.due is not None and self.worker.due <= end:
            self.now = self.worker.due
            self.worker.step()
        self.now = end

    def text(self):
        return read_text(self.panel.pixels())


def noise(seed):
    dice = random.Random(seed)
    return ["".join(dice.choices("#.", [1, 3**seed], k=128)) for _ in range(64)]


def refuse(*_):
    raise OSError(121, "Remote I/O error")


@every_model
@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_every_pixel_lands_in_its_place(model, address):
    rig = Rig(model, address)
    for seed in range(6):
        rig.show(picture=noise(seed))
        assert rig.panel.pixels() == noise(seed)


@every_model
def test_upside_down_is_half_a_turn(model):
    rig = Rig(model, upside_down=True)
    rig.show(picture=noise(1))
    assert rig.panel.pixels() == [row[::-1] for row in reversed(noise(1))]


@both_models
@given(before=st.integers(0, 999_999), after=st.integers(0, 999_999))
@example(before=100, after=300)
@example(before=900, after=1900)
@example(before=9900, after=10_100)
@example(before=0, after=888_888)
def test_a_score_costs_a_quarter_of_a_screen_at_most(model, before, after):
    rig = Rig(model)
    rig.show(str(before), hint="Hold black to end")
    rig.now += SECOND  # so that the status read is counted too
    assert rig.show(str(after), hint="Hold black to end") <= BUDGET
    assert rig.text() == [str(after), "Hold black to end"]


@pytest.mark.parametrize(
    ("before", "old", "after", "new"),
    [(0, "", 100, "Target 1 +100"), (600, "Target 1 +300", 1600, "Target 1 +1000")],
)
def test_so_does_a_score_whose_reason_appears_or_moves_in_the_hint(before, old, after, new):
    rig = Rig()
    rig.show(str(before), hint=f"{old}\nMultiplier x1")
    assert rig.show(str(after), hint=f"{new}\nMultiplier x1") <= BUDGET
    assert rig.text() == [str(after), new, "Multiplier x1"]


def test_lamps_cost_nothing_and_a_still_picture_next_to_nothing():
    rig = Rig()
    rig.show("100")
    assert rig.show("100", lamps=["red"]) == 0
    before = rig.panel.bytes_received
    rig.wait(60 * SECOND)
    assert rig.panel.bytes_received - before <= 60 * 3


@both_models
@pytest.mark.parametrize("read", [None, refuse, lambda n: b"\xff" * n, lambda n: bytes(n)])
@pytest.mark.parametrize("after", [0, 999 * MS, 2001 * MS])
def test_a_power_cycle_heals_within_three_seconds(model, read, after):
    rig = Rig(model)
    rig.panel.read = read or rig.panel.read
    rig.show("Pinball!")
    rig.wait(after)
    rig.panel.power_cycle()
    assert rig.panel.pixels() == DARK
    rig.wait(3 * SECOND)
    assert (rig.text(), rig.worker.fault) == (["Pinball!"], None)


@pytest.mark.parametrize("read", [None, refuse])
def test_a_panel_at_rest_heals_within_six_seconds_and_at_once_if_somebody_plays(read):
    rig = Rig()
    rig.panel.read = read or rig.panel.read
    rig.show("100")
    rig.wait(33 * SECOND)
    rig.panel.power_cycle()
    rig.wait(6 * SECOND)
    assert rig.text() == ["100"]

    rig.panel.power_cycle()
    rig.wait(3 * SECOND)
    rig.show("200")
    assert rig.text() == ["200"]


def test_a_busy_screen_does_not_put_off_the_check():
    rig = Rig()
    rig.show("0")
    rig.panel.power_cycle()
    for score in range(1, 31):
        rig.wait(100 * MS)
        rig.show(str(score))
    assert rig.text() == ["30"]


@every_model
@pytest.mark.parametrize("upside_down", [False, True])
def test_repainting_a_clone_does_not_flicker(model, upside_down):
    rig = Rig(model, upside_down=upside_down)
    rig.panel.read = refuse
    rig.show("Pinball!")
    still, seen = rig.panel.pixels(), []
    rig.bus.tamper = lambda address, data: seen.append(rig.panel.pixels()) or data
    rig.wait(3 * SECOND)
    assert seen
    assert all(pixels == still for pixels in seen)


@every_model
def test_an_empty_frame_switches_off_and_sleeps(model):
    rig = Rig(model)
    rig.show("100")
    rig.show()
    assert (rig.panel.read(1), rig.worker.due) == (b"\x40", None)
    assert rig.show(lamps=["red"]) == 0
    rig.panel.power_cycle()
    rig.show("100")
    assert rig.text() == ["100"]


@both_models
@pytest.mark.parametrize("code", [121, 5, 6, 110])
def test_errors_now_and_then_leave_no_trace(model, code):
    rig, dice = Rig(model), random.Random(code)

    def flaky(address, data):
        if dice.random() < 0.02:
            raise OSError(code, "lost")
        return data

    faults = set()
    for score in range(0, 4000, 100):
        rig.bus.tamper = flaky
        rig.show(str(score))
        faults.add(rig.worker.fault)
        rig.bus.tamper = lambda address, data: data
        rig.wait(SECOND)
        assert rig.text() == [str(score)]
    assert faults == {None, f"[Errno {code}] no answer at 0x3c on I2C bus 1"}


def test_a_late_bus_is_picked_up():
    rig = Rig()
    rig.bus.present = False
    rig.show("Simon Says")
    rig.wait(10 * SECOND)
    assert "/dev/i2c-1" in rig.worker.fault
    rig.bus.present = True
    rig.wait(SECOND)
    assert (rig.text(), rig.worker.fault) == (["Simon Says"], None)


def test_failed_attempts_leak_no_handle():
    rig = Rig()
    rig.bus.tamper = refuse
    rig.show("100")
    rig.wait(20 * SECOND)
    rig.bus.tamper = lambda address, data: data
    rig.wait(SECOND)
    assert (rig.text(), rig.bus.handles) == (["100"], 1)


@pytest.mark.parametrize(("model", "height"), [(m, 64) for m in TALL] + [(m, 32) for m in SHORT])
def test_each_chip_shows_every_pixel_is_sent_only_a_change_and_heals(model, height, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: pytest.fail("it left an exit hook"))
    picture = noise(1)[:height]
    screen = OledScreen(height, model=model).show(Frame(picture=picture))
    assert screen.chip.pixels() == picture

    before, picture[9] = screen.chip.bytes_received, picture[9][:-1] + "#."[picture[9][-1] == "#"]
    assert screen.show(Frame(picture=picture)).chip.pixels() == picture
    assert screen.chip.bytes_received - before == 5 + 3  # to move the cursor, and to write one byte

    screen.chip.power_cycle()
    screen.now += 3 * SECOND
    assert screen.show(Frame(picture=picture)).chip.pixels() == picture


def test_an_adapter_that_knows_only_smbus_will_do(monkeypatch):
    monkeypatch.setattr(Handle, "funcs", 0)
    monkeypatch.delattr(Handle, "i2c_rdwr")
    rig = Rig()
    rig.show(picture=noise(1))
    assert rig.panel.pixels() == noise(1)


def test_a_clone_is_repainted_in_a_few_calls_and_none_holds_the_bus_long():
    rig, calls = Rig(), []
    rig.panel.read = refuse
    rig.show("100")
    rig.bus.transfer_all = lambda number, writes: calls.append(sum(1 + len(data) for _, data in writes))
    rig.wait(28 * SECOND)
    assert len(calls) <= 40
    assert max(calls) * 9 / 100_000 <= 0.030
