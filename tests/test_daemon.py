"""The real process."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def arcade(tmp_path, factory):
    command = [sys.executable, "-m", "arcade", "run", "--cabinet", "pi", "--state-dir", tmp_path]
    (config := tmp_path / "arcade.toml").write_text("oled.bus = 201\narduino.bus = 201\n")
    (tmp_path / "alsa.conf").touch()
    env = os.environ | {"GPIOZERO_PIN_FACTORY": factory, "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    return subprocess.Popen([*command, "--config", config], env=env, stderr=subprocess.PIPE, text=True)


def test_it_runs_on_mock_pins_with_no_bus_or_card_and_sigterm_exits_with_0(tmp_path):
    with arcade(tmp_path, "mock") as daemon:
        try:
            log = [daemon.stderr.readline() for _ in range(5)]
        finally:
            daemon.send_signal(signal.SIGTERM)
        log = "".join(log) + daemon.stderr.read()

    assert daemon.returncode == 0
    assert "pin factory mock" in log
    assert "ready, with Simon Says, Lightgame, Pinball, Yut Nori" in log
    assert [log.count(f"{part} is not working") for part in ("oled", "arduino", "audio")] == [1, 1, 1]
    assert "Traceback" not in log


def test_pi_never_falls_back(tmp_path):
    with arcade(tmp_path, "no-such-factory") as daemon:
        log = daemon.stderr.read()

    assert daemon.returncode == 1
    assert "the pin factory no-such-factory did not start" in log
    assert "Traceback" not in log
