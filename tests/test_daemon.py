"""The real process, on mock pins, with a socket of our own where systemd's would be."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from arcade.appliance.condition import Condition

pytestmark = pytest.mark.slow

NO_BUS = "oled.bus = 201\narduino.bus = 201\n"
SYSTEMDS = ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID", "RUNTIME_DIRECTORY", "JOURNAL_STREAM")

# Each of these runs in the daemon's process before it starts.
SIGTERM_WHILE_IMPORTING = """
import os, signal, sys
def interrupt(event, args):
    if event == "import" and args[0] == "arcade.runtime.machine":
        os.kill(os.getpid(), signal.SIGTERM)
sys.addaudithook(interrupt)
"""
SIGUSR1_DOES = """
import signal, time, arcade.appliance.daemon as daemon
alive, open_pins, watching = [True], daemon.open_pins, daemon.Systemd.watching
daemon.open_pins = lambda *args: open_pins(*args)._replace(alive=lambda: bool(alive))
def watch(service, machine, *args):
    signal.signal(signal.SIGUSR1, lambda *_: machine.call(lambda: (service.tell("NOW"), {})))
    return watching(service, machine, *args)
daemon.Systemd.watching = watch
"""
PLAYED_WHILE_LUMA_LOADS = """
import sys, threading, time, arcade.appliance.daemon as daemon
from arcade.virtual.i2c import FakeBus
pins, open_pins, daemon.open_bus = [], daemon.open_pins, FakeBus().open
daemon.open_pins = lambda *args: pins.append(open_pins(*args)) or pins[0]
def hold_up(event, args):
    if event == "import" and args[0] == "luma":
        green, lamps = pins[0].factory.pin(6), [pins[0].factory.pin(n) for n in (18, 19, 20, 21)]
        for drive in [green.drive_low, green.drive_high] * 500:  # it starts Simon, which lights a lamp
            if any(lamp.state for lamp in lamps):
                return print("lit, with luma held up on", threading.current_thread().name, file=sys.stderr)
            drive()
            time.sleep(0.05)
sys.addaudithook(hold_up)
"""


@pytest.fixture
def config(tmp_path):
    (path := tmp_path / "arcade.toml").write_text(NO_BUS)
    return path


@pytest.fixture
def arcade(tmp_path, config):
    def start(before="", **env):
        (tmp_path / "alsa.conf").touch()
        env = {"GPIOZERO_PIN_FACTORY": "mock", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")} | env
        env = {key: value for key, value in os.environ.items() if key not in SYSTEMDS} | env
        args = ["run", "--cabinet", "pi", "--state-dir", tmp_path / "state", "--config", config]
        command = [sys.executable, "-c", f"{before}\nimport arcade.__main__", *args]
        daemon = stack.enter_context(subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True))
        stack.callback(daemon.kill)
        return daemon

    with ExitStack() as stack:
        yield start


class Systemd:
    def __init__(self, listener, runtime):
        self.listener = listener
        self.env = {"NOTIFY_SOCKET": listener.getsockname(), "RUNTIME_DIRECTORY": str(runtime)}

    def hear(self, start, limit=60):
        """Waits for a message that begins with `start`, and returns it."""
        self.listener.settimeout(limit)
        while not (message := self.listener.recv(4096).decode()).startswith(start):
            pass
        return message


@pytest.fixture
def systemd(tmp_path):
    pytest.importorskip("systemd.daemon", reason="needs the Debian package libsystemd-dev")
    (runtime := tmp_path / "arcade").mkdir()
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{short}/notify")
        yield Systemd(listener, runtime)


def read_until(daemon, *wanted):
    log = ""
    while not all(words in log for words in wanted):
        line = daemon.stderr.readline()
        assert line, log
        log += line
    return log


def ending(daemon):
    log = daemon.stderr.read()
    return daemon.wait(), log


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_runs_on_mock_pins_with_no_bus_or_card_and_stops_with_0(arcade, stop):
    faults = [f"{part} is not working" for part in ("oled", "arduino", "audio")]
    daemon = arcade()
    log = read_until(daemon, "ready, with Simon Says, Lightgame, Pinball, Yut Nori", *faults)

    daemon.send_signal(stop)

    log += daemon.stderr.read()
    assert daemon.wait() == 0
    assert "pin factory mock" in log
    assert [log.count(fault) for fault in faults] == [1, 1, 1]
    assert "Traceback" not in log


def test_the_buttons_work_before_luma_has_loaded(arcade, config):
    config.write_text("menu.attract_s = 100")  # so that no lamp lights by itself

    log = read_until(arcade(PLAYED_WHILE_LUMA_LOADS), "oled is not working")

    assert "lit, with luma held up on oled" in log


def test_sigterm_during_start_up_exits_with_0(arcade):
    assert ending(arcade(SIGTERM_WHILE_IMPORTING)) == (0, "")


def test_pi_never_falls_back(arcade):
    status, log = ending(arcade(GPIOZERO_PIN_FACTORY="no-such-factory"))

    assert status == 1
    assert "the pin factory no-such-factory did not start" in log
    assert "Traceback" not in log


def test_a_second_daemon_is_refused_and_a_killed_one_leaves_no_lock(arcade):
    first = arcade()
    read_until(first, "ready")

    status, log = ending(arcade())
    assert (status, log.count("\n")) == (1, 1)
    assert "already running" in log

    first.kill()
    first.wait()
    read_until(arcade(), "ready")


def condition(systemd):
    return Condition.parse(Path(systemd.env["RUNTIME_DIRECTORY"], "condition.json").read_text())


def test_from_a_terminal_a_bad_config_is_one_line(arcade, config):
    config.write_text(NO_BUS + "oled.buss = 1")

    words = "line 3: oled.buss is not a key: did you mean bus?"
    assert ending(arcade()) == (1, f"arcade: {config}: {words}\n")


def test_the_service_follows_a_bad_config_until_it_is_mended(arcade, config, systemd):
    def save(text):
        (draft := config.with_suffix(".new")).write_text(NO_BUS + text)
        draft.rename(config)

    save("oled.buss = 1")
    daemon = arcade(**systemd.env)
    assert "did you mean bus?" in systemd.hear("STATUS=Cannot start")
    assert "did you mean bus?" in condition(systemd).obstacle
    assert "WATCHDOG=1" in systemd.hear("READY=1")

    save('"x\\nMAINPID=1" = 1')
    assert "\n" not in systemd.hear("STATUS=Cannot start")

    save("")
    systemd.hear("STATUS=Waiting for a player")
    assert daemon.poll() is None


def test_sigterm_ends_the_wait_for_a_good_config_with_0(arcade, config, systemd):
    config.write_text(NO_BUS + "[")
    daemon = arcade(**systemd.env)
    systemd.hear("READY=1")

    daemon.terminate()

    assert ending(daemon)[0] == 0


def test_the_service_without_pins_says_why_and_ends_so_as_to_be_started_again(arcade, systemd):
    brief = "import arcade.appliance.notice as notice; notice.PAGE_TIME = 1"
    daemon = arcade(brief, GPIOZERO_PIN_FACTORY="no-such-factory", **systemd.env)

    assert systemd.hear("").startswith("STATUS=Cannot start: the pin factory no-such-factory")
    assert ending(daemon)[0] == 1


def test_systemd_hears_ready_the_faults_and_stopping(arcade, systemd):
    daemon = arcade(**systemd.env)
    systemd.hear("READY=1")
    systemd.hear("STATUS=Waiting for a player; not working: oled, arduino, audio")
    assert condition(systemd) == Condition(faults=("oled", "arduino", "audio"))

    daemon.terminate()

    systemd.hear("STOPPING=1")
    assert ending(daemon)[0] == 0


@pytest.mark.parametrize("fault", ["time.sleep(600)", "alive.clear()"], ids=["game loop", "input path"])
def test_the_watchdog_is_fed_only_while_the_loop_and_the_inputs_are_alive(arcade, systemd, fault):
    daemon = arcade(SIGUSR1_DOES.format(fault), WATCHDOG_USEC="100000", **systemd.env)
    for _ in range(3):
        systemd.hear("WATCHDOG=1")

    daemon.send_signal(signal.SIGUSR1)
    systemd.hear("NOW")

    with pytest.raises(TimeoutError):
        systemd.hear("WATCHDOG=1", limit=1)
    assert daemon.poll() is None


def test_only_the_installed_service_can_ask_for_a_shutdown(arcade, systemd, tmp_path):
    ask = SIGUSR1_DOES.format("machine.services.switch_off and machine.services.switch_off(), machine.stop()")
    for runtime, asked in (("", False), (str(tmp_path / "arcade"), True)):
        daemon = arcade(ask, **systemd.env | {"RUNTIME_DIRECTORY": runtime})
        systemd.hear("READY=1")

        daemon.send_signal(signal.SIGUSR1)

        assert ending(daemon)[0] == 0
        assert (tmp_path / "arcade/power-off").exists() == asked
        assert not (tmp_path / "arcade/boot-lines").exists()  # the usual parts need none


def test_the_service_asks_for_its_boot_lines_and_then_for_a_reboot(arcade, config, systemd, tmp_path):
    config.write_text("defaults = false\ninputs.green = 6\npixels.count = 8")
    before = f"""
import pathlib, sys
from arcade.screens import screen
from arcade.services import health
health.REBOOT_NOTE = pathlib.Path({str(tmp_path / "reboot")!r})
screen.with_first_hint = lambda frame, line: print(line, file=sys.stderr) or frame
"""
    daemon = arcade(before, WATCHDOG_USEC="100000", **systemd.env)
    systemd.hear("WATCHDOG=1")
    assert (tmp_path / "arcade/boot-lines").exists()

    (tmp_path / "reboot").touch()

    read_until(daemon, "Switch me off and on")
