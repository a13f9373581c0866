"""Each finding, provoked on a sound Pi: the virtual board, and a folder of the kernel's files."""

import errno
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from arcade.appliance.condition import Condition
from arcade.appliance.lock import only_daemon
from arcade.config.file import parse_config
from arcade.drivers.factory import Pins, open_pins
from arcade.names import MS, SECOND
from arcade.runtime.computer import Computer, line_holders, unit_properties
from arcade.storage.database import Database
from arcade.storage.rows import Score
from arcade.virtual.board import Board
from tests.play import play_ball


class Pi:
    def __init__(self, root, cli, monkeypatch):
        self.root, self._cli, self._monkeypatch = root, cli, monkeypatch
        self.board = Board(parse_config(""), lambda: 0)
        self.parts = {}  # in place of the host's
        self.holders = {}
        self.unit = {"LoadState": "loaded", "ActiveState": "inactive", "UnitFileState": "enabled"}
        self.sound_fault = None
        self.card_opened = False
        self.state = root / "var/lib/arcade"
        self.state.mkdir(parents=True)
        self.config = self.file("etc/arcade/arcade.toml")
        self.file("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
        self.file("proc/cmdline", "console=ttyAMA10,115200 console=tty1")
        self.file(
            "proc/asound/cards", " 0 [Device         ]: USB-Audio - USB Audio Device\n     C-Media at usb"
        )
        self.file("proc/asound/pcm", "00-00: USB Audio : USB Audio : playback 1 : capture 1")
        self.file("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        for device in ("gpiochip0", "i2c-1", "snd/controlC0", "spidev10.0"):
            self.file(f"dev/{device}").chmod(0o666)
        monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)

    def file(self, name, text=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def runs(self, **condition):
        self.unit["ActiveState"] = "active"
        (runtime := self.root / "run/arcade").mkdir(parents=True)
        Condition(**condition).write(runtime)

    def doctor(self):
        """The status, and each finding with its cure on one line."""
        self.board.pins.close = lambda: None  # it would forget the wires, which outlast a run of the doctor
        host = Computer(
            root=self.root,
            is_pi=lambda: True,
            open_pins=lambda name: Pins(self.board.pins, MS),
            holders=lambda: self.holders,
            open_bus=self.board.bus.open,
            unit=lambda: self.unit,
            sleep=lambda seconds: None,
        )
        speaker = SimpleNamespace(update=self._play, close=lambda: None)
        self._monkeypatch.setattr("arcade.drivers.audio.probe.Speaker", lambda *given: speaker)
        self._monkeypatch.setattr("arcade.commands.doctor.Computer", lambda: host._replace(**self.parts))
        status, output, _ = self._cli("doctor", "--config", self.config, "--state-dir", self.state)
        return status, [" ".join(line.split()) for line in re.sub(r"\n +->", " ->", output).splitlines()]

    def fails(self, *pieces):
        """There is just one fault, and it has a cure and these words."""
        status, lines = self.doctor()
        (fault,) = [line for line in lines if line.startswith("FAIL")]
        assert (status, lines[-1]) == (1, "1 fault.")
        assert [piece for piece in (*pieces, " -> ") if piece not in fault] == [], fault

    def passes(self, *pieces):
        status, lines = self.doctor()
        assert (status, lines[-1]) == (0, "No faults."), lines
        assert [piece for piece in pieces if piece not in "\n".join(lines)] == [], lines

    def _play(self, programme):
        assert not programme.cues
        self.card_opened = True
        if self.sound_fault:
            raise self.sound_fault


@pytest.fixture
def pi(tmp_path, cli, monkeypatch):
    return Pi(tmp_path, cli, monkeypatch)


def raising(error):
    def call(*args, **kwargs):
        raise error

    return call


def test_a_sound_cabinet_passes_with_no_pin_driven_and_no_file_written(pi, monkeypatch):
    driven = []
    monkeypatch.setattr("arcade.virtual.pins.WiredPin._set_function", lambda pin, to: driven.append(to))
    pi.passes(
        "ok board Raspberry Pi 4 Model B Rev 1.4\n",
        "ok permissions",
        "ok pins all 22 are free",
        "ok pin factory gpiod, with edges stamped by the kernel",
        "ok inputs 11 are open and quiet",
        "ok i2c bus 1: 0x08, 0x3c answered",
        "ok oled",
        "its firmware speaks protocol 2",
        "ok sound the card Device opens",
        "ok games Simon Says, Lightgame, Pinball, Yut Nori, Moles, Snake, Quiz",
        "ok store no scores yet",
    )

    assert set(driven) == {"input"}
    assert (pi.board.bus.handles, list(pi.state.iterdir())) == (0, [])


def test_off_a_pi_it_says_so_once_and_checks_what_it_can(pi):
    pi.parts = {"is_pi": lambda: False, "open_pins": None, "open_bus": None}
    pi.fails("not a Raspberry Pi", "virtual cabinet")


def test_off_a_pi_the_mock_pins_are_checked_and_called_mock(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    pi.parts = {"is_pi": lambda: False, "open_pins": open_pins}
    pi.passes("note board not a Raspberry Pi", "no real pin is checked", "11 are open")


def test_a_weak_supply(pi):
    pi.file("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    pi.fails("voltage is too low", "power supply")


def test_a_pin_factory_that_is_not_installed(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "RPi", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "rpigpio")
    pi.parts = {"open_pins": open_pins}
    pi.fails("rpigpio is not installed", "-> pip install")


def test_stamps_that_are_not_the_kernels(pi):
    pi.config.write_text('gpio.factory = "rpigpio"')
    pi.passes("note pin factory rpigpio, whose stamps are not the kernel's")


@pytest.mark.parametrize(
    ("device", "group"), [("gpiochip0", "gpio"), ("i2c-1", "i2c"), ("snd/controlC0", "audio")]
)
def test_a_device_that_is_closed_to_you_or_to_the_service(pi, device, group):
    path = pi.root / "dev" / device
    pi.parts = {"access": lambda asked, bits: asked != path}
    pi.fails(f"/dev/{device} is closed to you", f"adduser $USER {group}")

    pi.parts = {}
    pi.unit["User"] = "nobody"
    pi.state.chmod(0o777)
    path.chmod(0o660)
    pi.fails("closed to the service's user", f"adduser nobody {group}")

    pi.unit["SupplementaryGroups"] = f"no-such-group {path.group()}"
    pi.passes("no device is closed to you or to nobody")


def test_a_config_that_the_service_cannot_read(pi):
    pi.unit["User"] = "nobody"
    pi.state.chmod(0o777)
    pi.config.chmod(0o600)
    pi.fails("cannot read", "chgrp nobody")


@pytest.mark.parametrize(
    ("name", "text", "config", "words"),
    [
        ("dev/spidev0.0", "", "", ["SPI has GPIO8 (inputs.yellow), GPIO10 (digits.data)", "do_spi 1"]),
        ("dev/spidev0.1", "", "digits = false", ["SPI has GPIO7 (inputs.blue) ->"]),
        ("sys/bus/platform/devices/fe203000.i2s", "", "", ["I2S has GPIO18 (lamps.red)", "i2s=on"]),
        ("proc/cmdline", "console=ttyS0,115200", "inputs.tilt = 14", ["serial console has GPIO14"]),
        ("dev/i2c-1", "", "oled = false\narduino = false\ninputs.red = 2", ["I2C has GPIO2", "do_i2c 1"]),
    ],
)
def test_pins_that_a_bus_has(pi, name, text, config, words):
    pi.file(name, text)
    pi.config.write_text(config)
    pi.fails(*words)


@pytest.mark.parametrize(
    ("gpio", "consumer", "words"),
    [
        (4, "onewire@4", ["1-Wire has GPIO4 (digits.enable)", "do_onewire 1"]),
        (7, "spi0 CS1", ["SPI has GPIO7"]),
        (18, "", ["a kernel driver has GPIO18", "overlay"]),
        (5, "doorbell", ["'doorbell' has GPIO5 (inputs.red)", "stop that program"]),
    ],
)
def test_a_line_that_is_held_is_reported_and_not_read(pi, gpio, consumer, words):
    pi.holders = {gpio: consumer, 14: "a fan on a spare pin"}
    pi.board.pins.pin(gpio).force(False)
    pi.fails(*words)


def test_the_holders_are_read_from_the_headers_chip(monkeypatch):
    class Chip(SimpleNamespace):
        def __enter__(self):
            return self

        def __exit__(self, *error):
            pass

        def get_line_info(self, line):
            return SimpleNamespace(offset=line, used=line == 8, consumer="spi0 CS0" * (line == 8))

    monkeypatch.setattr("arcade.runtime.computer.header_chip", lambda: 4)
    monkeypatch.setitem(sys.modules, "gpiod", SimpleNamespace(Chip={"/dev/gpiochip4": Chip()}.get))
    assert line_holders() == {8: "spi0 CS0"}

    monkeypatch.setattr("arcade.runtime.computer.header_chip", raising(OSError()))
    assert line_holders() == {}


def test_an_input_that_cannot_be_claimed(pi):
    pi.board.pins.pin(6)._set_function = raising(OSError(errno.EBUSY, "Device or resource busy"))
    pi.board.pins.pin(6).close = lambda: None
    pi.fails("GPIO6 (pin 31) cannot be claimed for inputs.green", "busy")


def test_a_stuck_input(pi):
    pi.board.set_input("target2", True)
    pi.fails("the target2 switch on GPIO24 (pin 18) is stuck closed", "short to ground", 'active = "high"')


def test_a_restless_input(pi):
    pi.parts = {"sleep": lambda seconds: [pi.board.set_input("drain", closed) for closed in (True, False)]}
    pi.fails("the drain switch on GPIO16 (pin 36) is restless: 2 edges", "10k pull-up")


def test_a_bus_that_is_off_or_closed(pi):
    pi.board.bus.present = False
    pi.fails("/dev/i2c-1: No such file", "do_i2c 0")

    pi.config.write_text("oled = false\narduino.bus = 3")
    pi.fails("/dev/i2c-3", "overlay")

    pi.parts = {"open_bus": raising(PermissionError())}
    pi.fails("/dev/i2c-3 is closed to you", "adduser $USER i2c")


def test_a_bus_that_is_held_low(pi):
    pi.board.bus.tamper = raising(OSError(errno.ETIMEDOUT, "Connection timed out"))
    pi.fails("bus 1 is held low", "SDA on GPIO2 (pin 3)")

    pi.board.bus.transfer = lambda number, address, data, length: bytes(length)
    pi.fails("bus 1 is held low")


def test_an_oled_that_is_missing_or_at_the_other_address(pi):
    panel = pi.board.bus.chips.pop((1, 0x3C))
    pi.fails("oled no answer at 0x3c", "oled = false")

    pi.board.bus.chips[1, 0x3D] = panel
    pi.fails("set oled.address = 0x3d")


def test_an_oled_that_refuses_reads_is_still_found(pi):
    pi.board.oled.read = raising(OSError(121, "Remote I/O error"))
    pi.passes("ok oled answers at 0x3c")


def test_an_arduino_that_is_old_garbled_or_missing(pi):
    pi.board.arduino.version = 1
    pi.fails("speaks protocol 1, and not 2", "make flash")

    pi.board.arduino.version = 0
    pi.fails("speaks protocol 0, and not 2", "make flash")

    pi.board.arduino.read = lambda length: b"\xff" * length
    pi.fails("make no sense", "clock stretching")

    del pi.board.bus.chips[1, 0x08]
    pi.fails("arduino no answer at 0x08", "level shifter")


def test_parts_that_are_not_fitted_are_not_looked_for(pi):
    pi.config.write_text("oled = false\narduino = false\naudio = false\ndigits = false")
    pi.parts = {"open_bus": None}
    pi.passes("Yut Nori is not offered: it needs digits")


def test_no_playable_game(pi):
    pi.config.write_text("[inputs]\nred = false\ndrain = false")
    pi.fails("none can be played")


def test_an_added_game_that_does_not_load(pi):
    pi.file("etc/arcade/games/darts.py", "import no_such_thing")
    pi.config.write_text('games.folder = "games"')
    pi.fails("darts.py", "no_such_thing")


def fill(pi):
    with closing(Database(pi.state / "arcade.db")) as database:
        database.write([Score(1, "simon", "", "red", 7, -7, "ABC", "")], {})
    return pi.state / "arcade.db"


def test_a_good_store_is_counted_and_one_set_aside_is_mentioned(pi):
    fill(pi)
    pi.file("var/lib/arcade/arcade.db.damaged-1")
    pi.passes("ok store 1 score in", "arcade.db.damaged-1 was once set aside")


@pytest.mark.parametrize("keep", [0, 4096])
def test_a_damaged_store_is_reported_and_left_as_it_is(pi, keep):
    path = fill(pi)
    damaged = path.read_bytes()[:keep].ljust(path.stat().st_size, b"x")
    path.write_bytes(damaged)
    pi.fails("is damaged", "sets it aside")

    assert [file.read_bytes() for file in pi.state.iterdir()] == [damaged]


def test_a_store_that_is_too_new_or_cannot_be_opened(pi):
    with closing(sqlite3.connect(fill(pi))) as sql:
        sql.execute("PRAGMA user_version = 99")
    pi.fails("from a newer release", "upgrade")

    (pi.state / "arcade.db").unlink()
    (pi.state / "arcade.db").mkdir()
    pi.fails("cannot be read")


def test_a_store_on_an_overlay_in_memory(pi):
    pi.file("proc/mounts", "tmpfs /rw tmpfs rw 0 0\noverlayroot / overlay rw,upperdir=/rw/overlay 0 0")
    pi.fails("lost at power-off", "raspi-config")


def test_a_store_that_cannot_be_written(pi):
    pi.unit["User"] = "nobody"
    pi.fails("cannot be written", f"chown -R nobody {pi.state}")

    pi.state = pi.root / "mine"
    pi.parts = {"access": lambda path, bits: path != pi.root}
    pi.fails("cannot be written", f"mkdir -p {pi.state}; sudo chown -R $USER {pi.state}")

    pi.state = pi.config
    pi.fails("is not a directory")


def test_a_store_that_is_closed_to_you(pi):
    pi.parts = {"access": lambda path, bits: not bits & os.X_OK}
    pi.passes("note store not read", "sudo", "note sound service mode's card, volume and mute are closed")


def test_a_disk_that_is_full_or_read_only(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4000))
    pi.fails("only 4 kB free")

    monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_flag=os.ST_RDONLY))
    pi.fails("read-only disk")


@pytest.mark.parametrize(
    ("unit", "fault", "words"),
    [
        ({"ActiveState": "active"}, False, "ok service running"),
        ({"ActiveState": "active", "NRestarts": "3"}, False, "restarts is 3 -> journalctl"),
        ({}, False, "it is inactive -> sudo systemctl start arcade"),
        ({"LoadState": "not-found"}, False, "not installed"),
        ({"LoadState": "masked"}, True, "unmask"),
        ({"LoadState": "bad-setting"}, True, "does not load (bad-setting)"),
        ({"ActiveState": "failed", "Result": "watchdog"}, True, "it has failed (watchdog) -> journalctl"),
        ({"ActiveState": "activating", "SubState": "auto-restart"}, True, "it has failed"),
        ({"UnitFileState": "disabled"}, True, "not start at boot -> sudo systemctl enable arcade"),
    ],
)
def test_the_service(pi, unit, fault, words):
    pi.unit |= unit
    (pi.fails if fault else pi.passes)(words)


def test_systemctl_is_asked_and_may_be_missing(pi, monkeypatch):
    monkeypatch.setenv("PATH", str(pi.root / "bin"))
    pi.parts = {"unit": unit_properties}
    pi.passes("systemd is not running here")

    script = '#!/bin/sh\n[ "$*" = "show arcade.service" ] && printf "LoadState=masked\\nEnvironment=A=1\\n"'
    pi.file("bin/systemctl", script).chmod(0o755)
    pi.fails("masked")


def test_a_running_arcade_is_not_disturbed_and_the_rest_is_checked(pi, bench):
    table = bench("pinball", state_dir=pi.state)
    table.tap("launch", "target1")
    table.wait(2 * SECOND)
    pi.board, pi.parts = table.board, {"open_pins": None}
    pi.holders = {pin.gpio: "arcade" for pin in parse_config("").pins().values()}
    before = (table.board.oled.pixels(), table.board.arduino.rows())
    with only_daemon(pi.state):
        pi.passes("the arcade is running, and holds them", "ok oled", "ok arduino", "ok sound", "ok store")
        pi.file("dev/spidev0.0")
        pi.fails("SPI has")

    assert (table.board.oled.pixels(), table.board.arduino.rows()) == before
    assert (table.board.arduino.rejected, pi.card_opened) == (0, False)
    play_ball(table, "target1", seconds=1)
    assert table.scores == [100 + 200 + 31]


def test_timing_is_handed_over(cli, monkeypatch):
    monkeypatch.setattr("arcade.builder.timing.main", lambda config, pins: print(*pins) or 3)

    assert cli("doctor", "--timing", "14", "15")[:2] == (3, "14 15\n")
