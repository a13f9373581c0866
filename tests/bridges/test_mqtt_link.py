"""The connection: the will, a broker that goes away, passwords and TLS."""

import os
import signal
import subprocess
import sys

import pytest

from arcade import SECOND
from tests import needs
from tests.bridges.network import HERE, PATIENCE, eventually, free_port
from tests.play import play_ball

pytestmark = pytest.mark.slow

PASSWORD = "correct-horse"
ONLINE = "knows this cabinet as"


@pytest.mark.parametrize(("end", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 0)])
def test_a_daemon_that_dies_or_stops_is_offline(broker, watch, tmp_path, end, status):
    broker.start()
    home = watch()
    homey = f'homey = {{ enabled = true, bind = "{HERE}", port = {free_port()} }}'
    keys = broker.config('user = "arcade"', f'password = "{PASSWORD}"')
    (config := tmp_path / "arcade.toml").write_text(
        f"oled = false\narduino = false\naudio = false\n{homey}\n{keys}"
    )
    command = [sys.executable, "-m", "arcade", "run", "--cabinet", "pi", "--config", config]
    env = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    with subprocess.Popen([*command, "--state-dir", tmp_path], env=env, stderr=subprocess.PIPE) as daemon:
        try:
            home.publish(f"{home.base()}/start", "simon")
            eventually(lambda: home.json("/state")[-1]["game"] == "simon")
        finally:
            daemon.send_signal(end)
        log = daemon.communicate(timeout=PATIENCE)[1].decode()

    assert daemon.returncode == status
    eventually(lambda: home.texts("/availability") == ["online", "offline"])
    late = watch()
    assert eventually(lambda: late.texts("/availability")) == ["offline"]
    assert "Traceback" not in log
    assert PASSWORD not in log


def test_it_plays_with_no_broker_and_catches_up_after_each_restart(broker, watch, cabinet, caplog):
    hall = cabinet(broker.config())
    for restart, score in enumerate((20, 30), start=1):
        eventually(lambda n=restart: caplog.text.count("no MQTT broker") >= n)
        hall.wait(3 * SECOND)
        play_ball(hall, seconds=score // 10)
        assert hall.scores == [score]

        broker.start()
        home = watch()
        topic = home.base(hall)
        eventually(lambda home=home: home.on("/config") and home.on("/state") and home.on("/scores"))
        assert home.json("/state")[-1]["last_score"] == score
        assert home.json("/scores")[-1]["tables"][0]["scores"][0]["score"] == score
        home.publish(f"{topic}/mute", "ON" if restart == 1 else "OFF")
        eventually(lambda n=restart: hall.machine.services.sound.muted == (n == 1), hall)
        assert not home.on("/event")
        home.close()
        broker.stop()


def test_play_goes_on_while_the_broker_is_frozen(broker, watch, cabinet):
    broker.start()
    home, hall = watch(), cabinet(broker.config())
    home.base(hall)

    broker.process.send_signal(signal.SIGSTOP)
    play_ball(hall, "target1", seconds=2)
    assert hall.scores == [120]
    broker.process.send_signal(signal.SIGCONT)

    eventually(lambda: home.json("/state")[-1]["last_score"] == 120, hall)


@pytest.fixture
def certificate(broker, tmp_path):
    """Starts the broker with TLS and one user, and returns its certificate."""
    key, certificate, users = tmp_path / "key.pem", tmp_path / "cert.pem", tmp_path / "users"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=broker -addext"
    openssl = [needs.program("openssl", "openssl"), *request.split(), f"subjectAltName=IP:{HERE}"]
    subprocess.run([*openssl, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    passwd = needs.program("mosquitto_passwd", "mosquitto")
    subprocess.run([passwd, "-c", "-b", users, "arcade", PASSWORD], check=True, capture_output=True)
    broker.start(
        f"keyfile {key}", f"certfile {certificate}", f"password_file {users}", "allow_anonymous false"
    )
    return certificate


@pytest.mark.parametrize(
    ("tls", "password", "logged"),
    [
        ('"{}"', PASSWORD, ONLINE),
        ('"{}"', PASSWORD + "!", "not authorized"),
        ("true", PASSWORD, "certificate verify failed"),
        ('"{}.gone"', PASSWORD, "cert.pem.gone, which is no readable PEM file"),
    ],
)
def test_tls_and_a_password(broker, certificate, cabinet, caplog, tls, password, logged):
    cabinet(broker.config('user = "arcade"', f'password = "{password}"', f"tls = {tls.format(certificate)}"))

    eventually(lambda: "MQTT broker" in caplog.text)

    assert logged in caplog.text
    assert (ONLINE in caplog.text) == (logged == ONLINE)
    assert PASSWORD not in caplog.text


def test_cabinets_hear_each_other_over_tls(broker, certificate, cabinet):
    config = broker.config('user = "arcade"', f'password = "{PASSWORD}"', f'tls = "{certificate}"')
    hall, bar = cabinet(config), cabinet(config)

    play_ball(hall, seconds=2)

    assert eventually(lambda: bar.machine.services.scores.venue, hall, bar)["pinball", ""][0].score == 20
