"""Who may use which route, and the limits on everybody."""

import re
import socket

import pytest
from websockets.exceptions import InvalidStatus

from arcade.web import pages, room_site, server
from arcade.web.middleware import application
from tests.browser.driving import PATIENCE_SECONDS

ANYONE, PLAYER, HERSELF, OWNER = "anyone", "any player", "the player herself", "the owner"
# Every route but the files, as the manual has them. A new route fails the test until it is listed here.
ROUTES = {
    "GET /api/now": ANYONE,
    "GET /api/live": ANYONE,
    "GET /api/scores": ANYONE,
    "GET /api/tables": ANYONE,
    "GET /api/session": ANYONE,
    "POST /api/session": ANYONE,
    "POST /api/session/buttons": ANYONE,
    "GET /api/me": ANYONE,
    "POST /api/me": ANYONE,
    "GET /api/me/offers": ANYONE,
    "POST /api/me/offers": PLAYER,
    "DELETE /api/scores/{id}/claim": PLAYER,
    "PUT /api/me/name": PLAYER,
    "PUT /api/me/seat": PLAYER,
    "DELETE /api/me/seat": PLAYER,
    "POST /api/me/back": PLAYER,
    "POST /api/me/night": PLAYER,
    "POST /api/scores/{id}/claim": PLAYER,
    "GET /api/players/{id}": HERSELF,
    **dict.fromkeys(
        [
            *("GET /api/day", "PUT /api/day/time", "PUT /api/day/zone"),
            *("POST /api/day/close", "POST /api/day/carry-on"),
            *("GET /api/prizes", "DELETE /api/prizes", "PUT /api/night/open"),
            *("DELETE /api/pupils", "PUT /api/session/code"),
            *("POST /api/players/{id}/phone", "DELETE /api/players/{id}/approval"),
            *("DELETE /api/session", "PUT /api/approval", "GET /api/backup", "PUT /api/backup"),
            *("DELETE /api/scores/{id}", "GET /api/scores.csv", "GET /api/players", "POST /api/players"),
            *("PUT /api/players/{id}/name", "POST /api/players/{id}/approval", "DELETE /api/players/{id}"),
            *("DELETE /api/players/{id}/phone", "POST /api/names", "GET /api/night", "POST /api/night"),
            *("DELETE /api/night", "POST /api/night/players", "PUT /api/night/players/{id}"),
            *(
                "DELETE /api/night/matches/{number}",
                "GET /api/night/standings.csv",
                "GET /api/night/trials.csv",
            ),
        ],
        OWNER,
    ),
}
FIELDS = {
    "name": "Mallory",
    "names": "Mallory",
    "colour": "blue",
    "away": True,
    "required": True,
}


@pytest.fixture
def party(room):
    """Ann has a score, which is also the first match of a night."""
    room.ann = room.player("Ann")
    room.host = room.owner()
    room.host.ok("POST", "/api/night", kind="best", games=["pinball"], names="Ann\nBo", seats=1)
    room.play_pinball(50)
    return room


def routes_of(room):
    routes = application(room.switch.site).router.routes()
    return {f"{route.method} {route.resource.canonical}" for route in routes if route.method != "HEAD"}


def call(room, caller, route, **headers):
    method, path = route.split()
    path = re.sub(r"(?<=players/){id}", room.ann.id, path)
    fields = {} if method == "GET" else FIELDS
    return caller.ask(method, re.sub(r"{\w+}", "1", path), headers=headers, **fields)


def belongings(room):
    players = [player for player in room.host.get("/api/players")["players"] if player["name"] == "Ann"]
    return players, room.host.get("/api/night"), room.host.get("/api/scores"), room.ann.get("/api/me")


def test_every_route_is_listed(room):
    assert {route for route in routes_of(room) if " /api/" in route} == set(ROUTES)


def test_a_guest_gets_only_what_is_for_anyone(party):
    before = belongings(party)
    for route in routes_of(party):
        status = call(party, party.guest(), route).status
        assert (status == 401) == (ROUTES.get(route, ANYONE) != ANYONE), route
        assert status == 200 or route in ROUTES

    assert belongings(party) == before


def test_another_player_gets_nothing_of_anns_or_the_owners(party):
    before, other = belongings(party), party.player("Cy")
    for route, who in ROUTES.items():
        status = call(party, other, route).status
        assert status == {OWNER: 401, HERSELF: 403}[who] if who in (OWNER, HERSELF) else status != 401, route

    assert belongings(party) == before
    assert other.get("/api/me")["name"] == "Mallory"


@pytest.mark.parametrize(
    "header", [{"Origin": "http://example.com"}, {"Origin": "null"}, {"Host": "example.com:8422"}]
)
def test_a_foreign_site_gets_nothing_even_from_the_owners_browser(party, header):
    before = belongings(party)
    party.host.cookies.update(party.ann.cookies)

    assert {call(party, party.host, route, **header).status for route in routes_of(party)} == {403}
    assert belongings(party) == before


def test_a_foreign_site_cannot_listen_in(room):
    with pytest.raises(InvalidStatus, match="403"):
        room.guest().live(origin="http://example.com")


@pytest.mark.parametrize("name", ["localhost", "192.168.1.7", f"{socket.gethostname()}.local", "fun.example"])
def test_the_cabinet_answers_to_its_own_names(open_room, name):
    guest = open_room(config='web.host = "fun.example"').guest()
    headers = {"Host": f"{name}:8422", "Origin": f"http://{name}:8422"}

    assert guest.ask("GET", "/api/now", headers=headers).status == 200


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 60_000, b'{"name": 5, "names": []}'])
def test_a_bad_body_is_refused_with_a_reason(party, body, caplog):
    party.host.cookies.update(party.ann.cookies)
    for route in ROUTES:
        method, path = route.split()
        if method in ("PUT", "POST") and not route.endswith(
            ("back", "claim", "buttons", "phone", "/api/names", "/me/night", "/close", "/carry-on")
        ):
            answer = party.host.ask(method, path.replace("{id}", party.ann.id), body)
            assert (answer.status, bool(answer.error)) == (400, True), route

    assert "Traceback" not in caplog.text


def test_a_body_over_64_kib_is_refused(room):
    answer = room.guest().ask("POST", "/api/me", name="a" * 64 * 1024)

    assert (answer.status, "64 KiB" in answer.error) == (413, True)


def test_a_flood_of_changes_is_slowed_and_shuts_nobody_out(room):
    owner, guest = room.owner(), room.guest()
    statuses = [guest.ask("PUT", "/api/me/seat", colour="red").status for _ in range(60)]
    while statuses[-1] != 429:  # one more is earned each second
        statuses.append(guest.ask("PUT", "/api/me/seat", colour="red").status)
        assert len(statuses) < 200

    assert set(statuses[:59]) == {401}
    assert guest.ask("GET", "/api/now").status == 200
    assert owner.ask("PUT", "/api/approval", required=True).status == 200


def test_silent_connections_give_way_to_a_visitor(open_room, monkeypatch):
    monkeypatch.setattr(server, "LIMITS", server.LIMITS._replace(connections=4))
    guest = open_room().guest()
    host, port = guest.address.split(":")
    silent = [socket.create_connection((host, port), PATIENCE_SECONDS) for _ in range(4)]

    assert guest.get("/api/now")["game"] is None
    assert silent[0].recv(1) == b""
    for connection in silent:
        connection.close()


def test_the_pages_load_nothing_from_elsewhere(room):
    policy = room.guest().ask("GET", "/tv").headers["Content-Security-Policy"]
    sources = "".join(file.read_text() for file in (*room_site.PAGE.iterdir(), *pages.STATIC.iterdir()))

    assert policy.startswith("default-src 'self';")
    assert set(re.findall(r"https?://[\w.]+", sources)) == {"http://www.w3.org"}  # SVG's namespace
    assert not re.search("innerHTML|insertAdjacentHTML", sources)
