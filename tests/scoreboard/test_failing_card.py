"""A change that cannot be stored is not made, and its page is told so."""

import pytest

from arcade import SECOND
from tests.play import to_the_menu
from tests.storage.troubles import connections, full_disk, locked, run_sql

TROUBLES = {
    "full": lambda store: full_disk(),
    "read-only": lambda store: connections(lambda sql: sql.execute("PRAGMA query_only = ON")),
    "locked": locked,
}
# Who asks, and for what. Each would succeed on a sound card.
CHANGES = [
    ("new", "POST /api/me", {"name": "Di"}),
    ("new", "POST /api/me", {"name": "Zoë"}),
    ("zoe", "POST /api/me/offers", {"name": "Zoë"}),
    ("ann", "PUT /api/me/name", {"name": "Anna"}),
    ("ann", "PUT /api/me/seat", {"colour": "blue"}),
    ("zoe", "DELETE /api/me/seat", {}),
    ("ann", "POST /api/me/back", {}),
    ("ann", "POST /api/scores/2/claim", {}),
    ("ann", "DELETE /api/scores/1/claim", {}),
    ("host", "POST /api/players", {"names": "Di"}),
    ("host", "PUT /api/players/{ann}/name", {"name": "Anna"}),
    ("host", "DELETE /api/players/{ann}/approval", {}),
    ("host", "POST /api/players/{bo}/approval", {"name": "Bo"}),
    ("host", "POST /api/players/{bo}/phone", {}),
    ("host", "DELETE /api/players/{ann}/phone", {}),
    ("host", "PUT /api/approval", {"required": True}),
    ("host", "POST /api/night", {"kind": "points", "games": ["pinball"], "names": "Di"}),
    ("host", "POST /api/night", {"kind": "lesson", "names": "Di"}),
    ("host", "POST /api/night/players", {"names": "Di"}),
    ("host", "PUT /api/night/players/{bo}", {"away": True}),
    ("host", "DELETE /api/night/matches/1", {}),
    ("host", "DELETE /api/night", {}),
]


class Party:
    def __init__(self, room):
        self.room = room
        self.phones = phones = {"host": room.owner(), "new": room.guest()}
        phones |= {"ann": room.player("Ann"), "zoe": room.player("Zoe")}
        room.play_pinball(50, 70)
        phones["ann"].ok("POST", "/api/scores/1/claim")
        room.wait(6 * SECOND)
        to_the_menu(room)
        phones["host"].ok("POST", "/api/night", kind="best", games=["pinball"], names="Ann\nBo\nZoë", seats=1)
        room.play_pinball(30)
        phones["bo"] = room.player("Bo")
        phones["zoe"].ok("PUT", "/api/me/seat", colour="green")
        self.send("host", "PUT /api/night/players/{ann}", {"away": True})
        self.send("host", "DELETE /api/players/{bo}/approval", {})

    def send(self, who, route, fields):
        method, path = route.format(ann=self.phones["ann"].id, bo=self.phones["bo"].id).split()
        return self.phones[who].ask(method, path, **fields)

    def seen(self):
        host = [self.phones["host"].get(f"/api/{route}") for route in ("players", "night", "scores")]
        return host, [phone.get("/api/me") for phone in self.phones.values()]

    def stored(self):
        people = "SELECT * FROM memory WHERE key NOT IN ('played', 'open_for') ORDER BY key"
        return [run_sql(self.room.state_dir / "arcade.db", sql) for sql in ("SELECT * FROM scores", people)]


@pytest.mark.parametrize("trouble", TROUBLES)
def test_every_change_gets_503_and_is_not_made_even_once_the_card_mends(room, trouble):
    party = Party(room)
    before = party.seen(), party.stored()
    for change in CHANGES:
        with TROUBLES[trouble](room.state_dir / "arcade.db"):
            answer = party.send(*change)
            assert (answer.status, "nothing was changed" in answer.json.get("error", "")) == (503, True), (
                change
            )
            assert party.seen() == before[0], change
        room.wait(6 * SECOND)  # the store tries again, so that the next change meets the trouble itself

    assert (party.seen(), party.stored()) == before


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change[1])
def test_on_a_sound_card_each_is_in_the_file_by_the_time_of_its_answer(room, change):
    party = Party(room)
    before = party.stored()

    assert party.send(*change).status == 200
    assert party.stored() != before


def test_a_store_that_is_locked_from_the_start_does_not_pass_for_an_empty_one(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        cookies = room.player("Ann").cookies
    with locked(tmp_path / "arcade.db"):
        room = open_room(state_dir=tmp_path)
        ann, owner = room.guest(), room.owner()
        ann.cookies = cookies
        answers = [ann.ask("GET", "/api/me"), ann.ask("PUT", "/api/me/seat", colour="red")]
        answers += [owner.ask("GET", "/api/players"), owner.ask("GET", "/api/night")]

    assert [answer.status for answer in answers] == [503] * 4
