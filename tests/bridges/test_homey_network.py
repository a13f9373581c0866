"""Pairing, the limits, and hubs that misbehave."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from arcade import MS
from arcade.bridges.homey import server as homey_server
from arcade.runtime.door import MAX_WAITING
from tests.bridges.hub import NO, YES, refusal
from tests.bridges.network import HERE, PATIENCE, eventually

pytestmark = pytest.mark.slow


def test_discovery_the_index_and_the_master(homey):
    hub = homey()
    index, source = hub.discover()

    assert source == hub.device
    assert hub.request("GET", "/") == (200, index)
    assert index.pop("id").startswith("arcade-")
    assert index == {
        "version": "1.0.2",
        "type": "homeyduino",
        "class": "other",
        "master": {"host": "0.0.0.0", "port": 9999},
        "api": [
            {"name": "showPattern", "type": "act"},
            {"name": "startGame", "type": "act"},
            {"name": "playing", "type": "con"},
        ],
    }
    assert list(hub.pair().discover()[0]["master"].items()) == [("host", "127.0.0.2"), ("port", hub.port)]


@pytest.mark.parametrize(
    "master",
    ["127.0.0.3:80", "localhost:80", "127.0.0.2", "127.0.0.2:0", "127.0.0.2:65536", "127.0.0.2:x", ""],
)
def test_the_master_is_the_caller_and_never_a_third_party(homey, master):
    hub = homey().pair()

    status, answer = hub.post("/sys/setmaster", master)

    assert (status, answer["t"]) == (400, "err")
    assert hub.discover()[0]["master"] == {"host": "127.0.0.2", "port": hub.port}


def test_with_a_hub_named_others_are_refused(homey):
    hub = homey('hub = "127.0.0.2"').pair()
    other = homey(address="127.0.0.3", of=hub.cabinet)
    refused = refusal("this cabinet answers only the hub that homey.hub names")

    assert other.request("GET", "/") == refused
    assert other.post("/sys/setmaster", "127.0.0.3:80") == refused
    assert other.post("/sys/setmaster", "127.0.0.2:80") == refused
    assert other.post("/act/startGame", "simon") == refused
    assert hub.post("/con/playing") == NO
    with other.udp() as udp:
        udp.sendto(b"homeyduino\0", other.device)
        assert hub.discover()[0]["master"]["port"] == hub.port  # answered after the other's, if that was
        udp.setblocking(False)
        with pytest.raises(BlockingIOError):
            udp.recv(2048)


def test_bad_requests_are_refused_with_the_reason(homey):
    hub = homey()
    too_long = refusal("a body has at most 1024 bytes")

    assert hub.post("/act/red", "1") == refusal("no such call", 404)
    assert hub.request("GET", "/act/startGame") == refusal("no such call", 404)
    assert hub.post("/act/showPattern", "." * 1025) == too_long
    assert hub.post("/act/showPattern", "." * 2_000_000) == too_long
    assert hub.post("/act/showPattern", iter([b"." * 600] * 2)) == too_long
    assert hub.post("/con/playing", Padding="." * 5000)[0] == 400
    assert hub.post("/con/playing", **{"Content-Length": "-1"})[0] == 400
    assert hub.post("/act/startGame", "simon", Origin="null") == refusal(
        "a web page may not call the cabinet"
    )
    assert "Simon Says" in hub.cabinet.text
    assert hub.post("/act/showPattern", "." * 1024) == YES
    assert hub.post("/act/startGame", iter([b"sim", b"on"])) == YES


def test_silent_callers_are_dropped_and_do_not_shut_the_hub_out(homey, stack, monkeypatch):
    monkeypatch.setattr(homey_server, "LIMITS", homey_server.LIMITS._replace(lifetime_s=None))
    hub = homey()
    silent = [
        stack.enter_context(socket.create_connection(hub.device, PATIENCE)) for _ in range(2 * MAX_WAITING)
    ]

    assert hub.post("/con/playing") == NO
    assert [caller.recv(1) for caller in silent[:25]] == [b""] * 25


def test_a_request_that_never_ends_is_cut_off(homey, monkeypatch):
    monkeypatch.setattr(homey_server, "LIMITS", homey_server.LIMITS._replace(lifetime_s=0.5))
    with socket.create_connection(homey().device, PATIENCE) as caller:
        caller.sendall(b"POST /act/showPattern HTTP/1.1\r\nHost: arcade\r\nContent-Length: 5\r\n\r\nR")

        assert caller.recv(1) == b""


def test_a_flood_does_not_pile_up_for_the_game(homey):
    hub = homey()
    with ThreadPoolExecutor(2 * MAX_WAITING) as pool:
        calls = [pool.submit(hub.request, "POST", "/con/playing") for _ in range(2 * MAX_WAITING)]
        busy = refusal("the cabinet is too busy")
        eventually(
            lambda: any(call.done() and not call.exception() and call.result() == busy for call in calls)
        )
        eventually(lambda: all(call.done() for call in calls), hub.cabinet)

    assert hub.post("/con/playing") == NO


def test_a_stalled_hub_holds_up_no_press_and_gets_only_the_newest_triggers(homey, monkeypatch):
    monkeypatch.setattr(homey_server, "ANSWER_S", PATIENCE)
    monkeypatch.setattr(homey_server, "STALE_S", PATIENCE)
    hub = homey().pair()
    hub.post("/act/showPattern")
    hub.answering.clear()
    hub.cabinet.tap("green")
    hub.heard(1)

    hub.cabinet.tap(*["red"] * 100, *["blue"] * 32)
    hub.answering.set()

    assert hub.heard(65) == [("green", True), *[("blue", True), ("blue", False)] * 32]


def test_triggers_resume_when_a_dead_hub_is_back(homey, caplog):
    hub = homey().pair()
    hub.post("/act/showPattern")
    hub.close()
    hub.cabinet.down("red")
    hub.cabinet.wait(20 * MS)
    eventually(lambda: "is not taking triggers" in caplog.text)

    hub.listen()
    hub.cabinet.tap("blue")

    assert hub.heard(2) == [("blue", True), ("blue", False)]


def test_the_cabinet_plays_without_its_port_and_listens_once_it_can(homey, caplog, monkeypatch):
    monkeypatch.setattr(homey_server, "RETRY_S", 0.05)
    with socket.create_server((HERE, 0)) as squatter:
        hub = homey(port=squatter.getsockname()[1])
        hub.cabinet.tap("green")
        eventually(lambda: "address already in use" in caplog.text)

    eventually(lambda: "Homey can find this cabinet" in caplog.text)
    assert hub.post("/con/playing") == YES
    assert caplog.text.count("cannot listen") == 1
