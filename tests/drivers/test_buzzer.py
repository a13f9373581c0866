"""The buzzer on the Pi, heard at its pulses, and the kernel's PWM on a stand-in for sysfs."""

import subprocess
import sys

import pytest

from arcade import MS, SECOND, Frame, Game, Phase, Press, tune
from arcade.config.file import parse_config
from arcade.config.pins import Pin
from arcade.drivers.pwm import Pwm
from arcade.names import UserError
from arcade.screens.service.outputs import OutputTest
from tests.builder.test_doctor import Pi

BUZZER = "inputs.launch = false\nbuzzer = true\n"
CHIP = "sys/devices/platform/pwm_gpio@d/pwm/pwmchip3"
TUNES = {"red": tune("A4:100 -:50 A5:200"), "green": tune("A3:1000")}


class Beeps(Game):
    name, title, buzzer = "beeps", "Beeps", True

    def handle(self, event, now):
        if isinstance(event, Press):
            self.host.play(TUNES[event.button])
        return Phase("on")

    def view(self, now):
        return Frame()


def heard(cabinet, ms):
    """Each change of pitch, with its time in ms from the first."""
    changes = []
    for now in range(ms):
        if not changes or changes[-1][1] != cabinet.board.buzzer.hz:
            changes.append((now, cabinet.board.buzzer.hz))
        cabinet.wait(MS)
    return changes


def begin(cabinet, button, hz):
    cabinet.down(button)
    cabinet.until(lambda: cabinet.board.buzzer.hz == hz, 10 * MS)


def test_each_note_has_its_pitch_and_its_length_and_the_arduino_keeps_quiet(bench):
    cabinet = bench(Beeps, config=BUZZER)
    begin(cabinet, "red", 440)

    assert heard(cabinet, 500) == [(0, 440), (100, 0), (150, 880), (350, 0)]
    assert [sound for sound in cabinet.sounds if sound[0] == "buzzer"] == [("buzzer", TUNES["red"])]


def test_a_tune_replaces_the_last_and_a_stop_silences_it(bench):
    cabinet = bench(Beeps, config=BUZZER)
    begin(cabinet, "red", 440)
    begin(cabinet, "green", 220)
    assert heard(cabinet, 500) == [(0, 220)]

    cabinet.close()
    assert cabinet.board.buzzer.hz == 0


def test_with_no_speaker_it_plays_the_menus_sounds_too(bench):
    cabinet = bench(config=BUZZER + "audio = false\narduino = false")
    cabinet.down("blue")

    assert cabinet.until(lambda: cabinet.board.buzzer.hz, SECOND) < 10 * MS


def test_the_output_test_has_only_the_buzzer_that_plays():
    steps = OutputTest(parse_config(BUZZER), None, None).steps

    assert [key for key, step in steps.items() if step.buzzer] == ["buzzer.1"]


def test_its_default_pin_clashes_with_a_cure_that_works():
    with pytest.raises(UserError, match=r"GPIO13 is used twice") as error:
        parse_config("[buzzer]")

    assert "inputs.launch = false" in error.value.problems[0].cure
    assert "buzzer" in parse_config("inputs.launch = false\n[buzzer]").parts


def test_the_doctor_asks_for_the_overlay_and_then_lets_the_kernel_have_the_pin(tmp_path, cli, monkeypatch):
    pi = Pi(tmp_path, cli, monkeypatch)
    pi.config.write_text(BUZZER)
    pi.fails("no PWM on GPIO13", "dtoverlay=pwm-gpio,gpio=13")

    pi.file(f"{CHIP}/export")
    pi.holders = {13: "pwm_gpio@d"}
    pi.passes("the kernel has PWM on GPIO13")


@pytest.fixture
def channel(tmp_path):
    """As a daemon that was killed left it."""
    (folder := tmp_path / CHIP / "pwm0").mkdir(parents=True)
    for name, value in {"period": 2000, "duty_cycle": 1000, "polarity": "normal", "enable": 1}.items():
        (folder / name).write_text(f"{value}\n")
    return folder


def test_the_width_never_exceeds_the_period_and_the_unit_is_left_a_link(channel, tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    write = type(channel).write_text

    def as_the_kernel(path, text):
        write(path, text)
        assert int((channel / "duty_cycle").read_text()) <= int((channel / "period").read_text())

    monkeypatch.setattr(type(channel), "write_text", as_the_kernel)
    pwm = Pwm(Pin(13, False), tmp_path)
    pwm.open()
    assert [(channel / name).read_text() for name in ("enable", "polarity")] == ["0", "inversed"]
    for period in (500, 32_000_000, 125_000):
        pwm.pulse(period, period // 2)

    assert [(channel / name).read_text() for name in ("period", "duty_cycle")] == ["125000", "62500"]
    assert (tmp_path / "pwm-13").read_text() == "1"


def test_a_daemon_that_was_started_by_hand_is_silent_after_a_kill(channel, tmp_path, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    program = f"""
import os, pathlib
from arcade.drivers.pwm import Pin, Pwm
pwm = Pwm(Pin(13, True), pathlib.Path({str(tmp_path)!r}))
pwm.open()
pwm.pulse(1000, 500)
print(open({str(channel / "enable")!r}).read(), flush=True)
os.kill(os.getpid(), 9)
"""
    # The output's pipe closes only once the shell that keeps watch has ended too.
    done = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, timeout=120)

    assert (done.returncode, done.stdout, (channel / "enable").read_text()) == (-9, "1\n", "0\n")
