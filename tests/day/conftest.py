from contextlib import ExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from arcade import SECOND
from arcade.storage import system_clock
from arcade.testing import Bench
from tests.scoreboard.conftest import visit  # noqa: F401
from tests.scoreboard.room import Room

SEOUL = ZoneInfo("Asia/Seoul")
QUIET = "menu.attract_s = 1\nmenu.dark_s = 1\n"  # a long attract show is slow to simulate


def at(local):
    return int(datetime.fromisoformat(local).replace(tzinfo=SEOUL).timestamp())


class Pi:
    """A Pi in Seoul with no network and no clock chip. Its files are those that the kernel would show."""

    def __init__(self, folder, stack):
        self.root, self.state = folder / "root", folder / "state"
        self.cabinet, self._stack, self._boots = None, stack, 0
        self.wrong_at_boot = self.true_at_boot = 0
        self.put("sys/firmware/devicetree/base/model", "Raspberry Pi 4")

    def put(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(str(text))

    @property
    def uptime(self):
        return self.cabinet.now // SECOND if self.cabinet else 0

    def system_time(self):
        return self.wrong_at_boot + self.uptime

    def switch_on(self, when, believing="2026-01-09T03:17", config="", pages=False):
        self.cut_the_power()
        self._boots += 1
        self.put("proc/sys/kernel/random/boot_id", f"boot-{self._boots}\n")
        self.true_at_boot, self.wrong_at_boot = at(when), at(believing)
        config = config if "timezone" in config else 'timezone = "Asia/Seoul"\n' + config
        self.cabinet = self._stack.enter_context(
            Room(config="menu.attract_s = 119\n" + config, state_dir=self.state)
            if pages
            else Bench(config=QUIET + config, state_dir=self.state)
        )
        return self.cabinet

    def cut_the_power(self):
        """What the daemon writes as it stops is lost."""
        if self.cabinet:
            files = {file: file.read_bytes() for file in self.state.glob("arcade.db")}
            self.cabinet.close()
            for file, content in files.items():
                file.write_bytes(content)
        self.cabinet = None
        (self.root / "run/systemd/timesync/synchronized").unlink(missing_ok=True)

    def wait_until(self, when):
        self.cabinet.wait((at(when) - self.true_at_boot) * SECOND - self.cabinet.now)

    def hear_ntp(self):
        self.wrong_at_boot = self.true_at_boot
        self.put("run/systemd/timesync/synchronized")
        self.cabinet.wait(10 * SECOND)

    def hear_a_phone(self, out_by=0):
        self.cabinet.machine.services.scores.take_the_time(self.true_at_boot + self.uptime + out_by)
        self.cabinet.wait(0)

    def score(self, *points):
        for each in points:
            self.store.add("pinball", "", "red", each, False)
        self.cabinet.wait(0)

    @property
    def store(self):
        return self.cabinet.machine.store

    @property
    def today(self):
        tables = self.store.best_of(self.store.calendar.today())
        return [row.score for table in tables.values() for row in table]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    with ExitStack() as stack:
        pi = Pi(tmp_path, stack)
        monkeypatch.setattr(system_clock, "ROOT", pi.root)
        monkeypatch.setattr(system_clock, "time", pi.system_time)
        yield pi
