"""The config's keys, the cabinet's id, and what is loaded."""

import tomllib

import pytest

from arcade.bridges import cabinet_id
from arcade.config.file import parse_config
from arcade.names import SECOND
from arcade.runtime.door import Door, Refused


def check(cli, tmp_path, text):
    (path := tmp_path / "arcade.toml").write_text(text)
    return cli("check", path)


def test_check_masks_the_password_and_so_does_a_repr(cli, tmp_path):
    text = '[mqtt]\npassword = "hunter2"'
    status, out, err = check(cli, tmp_path, text)
    mqtt = parse_config(text).mqtt

    assert status == 0
    assert tomllib.loads(out)["mqtt"]["password"] == "********"
    assert "hunter2" not in f"{out} {err} {mqtt.password} {vars(mqtt)!r}"


@pytest.mark.parametrize(
    "line",
    [
        "mqtt.password = 271828",
        'mqtt.password = ["271828"]',
        'mqtt.host = "mqtt://me:271828@localhost"',
        'mqtt.host = "localhost:1883"',
        'mqtt.host = ""',
        'mqtt.tls = "ca.pem"',
        "mqtt.port = 0",
        'mqtt.name = "A name that is far too long"',
        'homey.hub = "homey.local"',
        'homey.bind = ""',
    ],
)
def test_a_mistake_names_its_key_and_never_the_password(cli, tmp_path, line):
    status, out, err = check(cli, tmp_path, line)

    assert status == 1
    assert f"arcade.toml: line 1: {line.split()[0]} must be" in err
    assert "271828" not in out + err


@pytest.mark.parametrize("host", ["localhost", "core-mosquitto.local", "127.0.0.1", "::1"])
def test_a_broker_is_a_name_or_an_address(host):
    assert parse_config(f'mqtt.host = "{host}"').mqtt.host == host


@pytest.mark.parametrize(
    "mark", ["sys/firmware/devicetree/base/serial-number", "sys/class/net/eth0/device/net/eth0/address"]
)
def test_an_id_is_stable_and_differs_between_boards_and_between_directories(tmp_path, mark):
    for board in ("first", "clone"):
        (tmp_path / board / mark).parent.mkdir(parents=True)
        (tmp_path / board / mark).write_text(board)
    state = tmp_path / "state"
    first = cabinet_id(state, tmp_path / "first")

    assert cabinet_id(state / ".." / "state", tmp_path / "first") == first
    assert cabinet_id(state, tmp_path / "clone") != first
    assert cabinet_id(tmp_path / "other", tmp_path / "first") != first


def test_at_most_64_requests_wait_and_a_failing_one_does_not_end_the_daemon(bench):
    cabinet = bench()
    door = Door(cabinet.machine)
    failing, withdrawn = door.ask(lambda _: 1 // 0), door.ask(lambda controls: controls.start_game("simon"))
    withdrawn.cancel()
    answers = [door.ask(lambda _: "done") for _ in range(100)]
    cabinet.wait(0)

    assert [not answer.exception() for answer in answers] == [True] * 62 + [False] * 38
    assert isinstance(failing.exception(), Refused)
    assert door.snapshot().playing is None


@pytest.mark.parametrize("way", ["ask", "command", "later"])
def test_a_job_that_raises_leaves_the_players_game_running(bench, way):
    table = bench("pinball")
    table.tap("launch")
    game = table.machine.scene
    getattr(Door(table.machine), way)(lambda _: 1 // 0)
    table.wait(5 * SECOND)
    assert table.machine.scene is game
    table.tap("drain")

    assert [row.score for row in table.machine.store.recent] == [50]  # ten points a second
