"""How often the screens' threads sleep in a resting menu. `make bench` counts the same on a real kernel."""

import pytest

from arcade import SECOND

WATCHDOG = 0.2  # wake-ups a second, for two threads every ten seconds


@pytest.mark.parametrize(("is_readable", "most"), [(True, 2), (False, 5)])
def test_the_screens_leave_the_daemon_within_its_wake_ups(bench, monkeypatch, is_readable, most):
    cabinet, sleeps = bench(config="menu.attract_s = 100"), []
    machine, bus = cabinet.machine, cabinet.board.bus
    if not is_readable:
        cabinet.board.oled.read = bytes  # it answers a constant
        cabinet.board.oled.power_cycle()
        machine.cabinet.workers[0]._device.close()
    cabinet.wait(10 * SECOND)

    def counting(function):
        return lambda *args: sleeps.append(function) or function(*args)

    for worker in machine.workers:  # a thread sleeps before each update, and in each call to the bus
        monkeypatch.setattr(worker._device, "update", counting(worker._device.update))
    monkeypatch.setattr(bus, "transfer", counting(bus.transfer))
    monkeypatch.setattr(bus, "transfer_all", counting(lambda number, writes: None))
    cabinet.wait(60 * SECOND)

    assert 1 < len(sleeps) / 60 <= most - WATCHDOG
