"""What the TV is told, and what it must never be told."""

import json

from arcade import MS, SECOND, Frame, Game, Over, Press
from arcade.services.scores import VenueScore
from arcade.web.scoreboard import live
from tests.browser.driving import PATIENCE_SECONDS
from tests.play import next_light, to_the_menu, watch_simon


class Counter(Game):
    name, title, count = "counter", "Counter", 0

    def handle(self, event, now):
        self.count += isinstance(event, Press)
        return Over([self.count, 1]) if event == Press("yellow") else None

    def view(self, now):
        return Frame(scores=[self.count, 1])


def hear(page, **wanted):
    """The first message that has all that is wanted."""
    while not wanted.items() <= (message := json.loads(page.recv(PATIENCE_SECONDS))).items():
        pass
    return message


def test_any_games_scores_reach_the_page_and_then_its_result(open_room):
    room = open_room(Counter)
    with room.guest().live() as page:
        hear(page, game="counter", scores=[0, 1])
        room.tap("red", "red")
        hear(page, scores=[2, 1])
        room.tap("yellow")
        last = hear(page, game=None)["last"]

    assert (last["scores"], last["winners"], last["record"]) == ([3, 1], ["red"], True)


def test_only_a_new_best_is_a_record(room):
    records = []
    for points in (50, 30, 50, 70):
        room.play_pinball(points)
        records.append(room.guest().get("/api/now")["last"]["record"])

    assert records == [True, False, False, True]


def test_nothing_tells_of_lightgames_light(open_room):
    room = open_room("lightgame")
    room.wait(3500 * MS)
    dark = room.guest().get("/api/now")
    assert (dark["game"], room.rgb) == ("lightgame", None)
    with room.guest().live() as page:
        hear(page, game="lightgame")
        colour = next_light(room)
        assert room.guest().get("/api/now") == dark
        room.wait(250 * MS)
        room.tap(colour)

        while (message := json.loads(page.recv(PATIENCE_SECONDS)))["repeats"] and not any(message["scores"]):
            pass
        assert sorted(message["scores"]) == [0, 0, 0, 250]  # so no message came with the light


def test_nothing_tells_of_simons_pattern(open_room):
    seen = {}
    for seed in range(4):
        with open_room("simon", seed=seed) as room:
            room.until(lambda: room.lamps)
            seen[room.lamps[0]] = room.guest().get("/api/now")
            room.tap(*room.lamps)
            watch_simon(room, 2)
            assert room.guest().get("/api/now")["scores"] == [1]
    first, *others = seen.values()

    assert others and all(other == first for other in others)


def test_yut_shows_where_its_horses_stand(open_room):
    room = open_room("yut", mode="referee", sticks="real", players=2, horses=2)
    room.until(lambda: room.machine.engine.play.phase not in ("flash", "count"))
    assert room.guest().get("/api/now")["stations"] == [[0, 0], [0, 0]]
    for button in ("blue", "blue", "blue", "green", "green"):
        room.wait(SECOND)
        room.tap(button)
    room.wait(5 * SECOND)

    assert room.guest().get("/api/now")["stations"] == [[0, 3], [0, 0]]


def test_a_page_that_has_stalled_holds_up_no_other(open_room, monkeypatch):
    monkeypatch.setattr(Counter, "title", "x" * 1_000_000)  # so that the kernel's buffers soon fill
    monkeypatch.setattr(live, "REST_S", 0)
    room = open_room(Counter)
    guest = room.guest()
    with guest.live(max_size=None, max_queue=1, close_timeout=0), guest.live(max_size=None) as page:
        for count in range(1, 21):
            room.tap("red")
            hear(page, scores=[count, 1])


def test_a_quiet_cabinet_repeats_itself_and_lets_a_seat_run_out(room, monkeypatch):
    monkeypatch.setattr(live, "REPEAT_S", 0.05)
    room.player("Ann").ok("PUT", "/api/me/seat", colour="red")
    with room.guest().live() as page:
        hear(page, seats={"red": "Ann"})
        room.wait(15 * 60 * SECOND)
        hear(page, seats={})


def test_the_tables_are_tonights_all_times_and_the_venues(open_room, monkeypatch):
    room = open_room(config="games.pinball.ball_save = 3")
    with monkeypatch.context() as yesterday:
        yesterday.setattr("arcade.storage.store.stamp", lambda: "2020-01-01T00:00:00Z")
        room.play_pinball(90)
    to_the_menu(room)
    room.play_pinball(50)
    room.machine.services.scores.venue = {("simon", ""): [VenueScore("Bar", "Bo", 12)]}
    tables = room.guest().get("/api/tables")

    def lists(name):
        return [(t["title"], t["rules"], [row["score"] for row in t["rows"]]) for t in tables[name]]

    assert lists("tonight") == [("Pinball", "Ball save: 3 s", [50])]
    assert lists("all_time") == [("Pinball", "Ball save: 3 s", [90, 50])]
    assert tables["venue"][0]["rows"] == [{"name": "Bo", "score": 12, "at": "Bar"}]
    assert tables["address"] == room.url
