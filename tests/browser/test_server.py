"""The server, through plain clients on loopback."""

import http.client
import json
import socket
import tracemalloc
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from arcade.names import MS, UserError
from arcade.sounds.notes import tune
from arcade.web.server import Server
from arcade.web.virtual import VirtualSite
from tests.browser.driving import PATIENCE_SECONDS, until_equal


def get(server, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


def tab(server, **options):
    return connect(f"ws://{urlsplit(server.url).netloc}/socket", proxy=None, **options)


def news(client):
    return json.loads(client.recv(PATIENCE_SECONDS))


@pytest.mark.parametrize("path", ["/", "/?from=bookmark", "/main.js", "/cabinet.css"])
def test_serves_the_page(server, path):
    assert get(server, path) == 200


@pytest.mark.parametrize("path", ["/missing.js", "/../server.py", "/%2e%2e/server.py", "//main.js"])
def test_serves_nothing_else(server, path):
    assert get(server, path) == 404


@pytest.mark.parametrize("path", ["/", "/socket"])
@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", ""])
def test_refuses_a_foreign_host(server, path, host):
    assert get(server, path, Host=host) == 403


def test_answers_through_a_tunnel_on_another_port(server):
    assert get(server, "/", Host="localhost:9", Origin="http://localhost:9") == 200


@pytest.mark.parametrize("origin", ["http://example.test", "http://127.0.0.1:1", "null"])
def test_refuses_a_foreign_origin(server, origin):
    with pytest.raises(InvalidStatus, match="403"), tab(server, origin=origin):
        pass


def test_a_taken_or_impossible_port_names_the_option(board, server):
    for port in urlsplit(server.url).port, 70_000, -1:
        with pytest.raises(UserError, match="--port"):
            VirtualSite(board, port).open_on(Server())


def test_stops_despite_a_silent_connection(server):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)), tab(server) as client:
        news(client)
        server.stop()

        with pytest.raises(ConnectionClosed):
            news(client)


def test_taps_that_arrive_back_to_back_are_neither_noise_nor_bounce(board, server):
    with tab(server) as client:
        for message in ["down red", "up red"] * 2:
            client.send(message)
        until_equal(board.edges, "+red -red +red -red")

    down, up, down_again, up_again = board.stamps
    assert min(up - down, up_again - down_again) > 0.2 * MS
    assert down_again - up > 10 * MS


def test_a_ball_lies_on_its_switch_until_a_tab_lifts_it_and_again_once_the_tab_has_gone(board, server):
    server.switches.rest_closed(["launch"])
    with tab(server) as client:
        client.send("down launch")
        until_equal(board.edges, "+launch -launch")

    until_equal(board.edges, "+launch -launch +launch")


def test_ignores_rubbish(board, server):
    with tab(server) as client:
        for message in ["", "down", "down purple", "down red now", "{}", b"down red", "up red", "down blue"]:
            client.send(message)

        until_equal(board.edges, "+blue")


def test_a_huge_message_closes_the_tab_and_frees_its_buttons(board, server):
    with tab(server) as client:
        client.send("down red")
        until_equal(board.edges, "+red")
        client.send("x" * 10_000)

        until_equal(board.edges, "+red -red")


def test_a_button_is_held_until_the_last_tab_lets_go(board, server):
    with tab(server) as first:
        first.send("down red")
        with tab(server) as second:
            second.send("down red")
            second.send("down blue")
            until_equal(board.edges, "+red +blue")
        until_equal(board.edges, "+red +blue -blue")

    until_equal(board.edges, "+red +blue -blue -red")


def test_sends_everything_and_then_only_changes(board, server):
    with tab(server) as client:
        views = {f"views.{part}" for part in ("rgb", "digits", "oled", "arduino")}
        assert news(client).keys() == {
            "language",
            "named",
            "roles",
            "sounds",
            "offs",
            "lamps",
            "views",
            *views,
        }
        board.models["rgb"].shown = lambda: "blue"
        board.on_change()

        assert news(client) == {"views.rgb": "blue"}


def test_a_tune_can_play_twice_but_a_new_tab_hears_no_old_one(board, server):
    beep = tune("A4:100")
    with tab(server) as client:
        news(client)
        for _ in range(2):
            board.on_sound("buzzer", beep, 100)
            assert news(client) == {"buzzer": {"notes": [[440, 100]]}}

    with tab(server) as client:
        assert "buzzer" not in news(client)


def test_a_flood_of_changes_is_not_queued(board, server):
    with tab(server) as client:
        news(client)
        tracemalloc.start()
        for _ in range(50_000):
            board.on_change()
            board.on_sound("buzzer", (), 100)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()

    assert peak < 1_000_000
