"""What the TV is told, and what it must never be told."""

import gzip
import json
import sqlite3
from contextlib import closing

from arcade import MS, SECOND, Frame, Game, Over, Press
from arcade.games.pinball import Pinball
from arcade.screens.high_scores import score_pages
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


def test_an_added_game_tells_the_scoreboard_more_through_its_hook(open_room):
    class Racer(Counter):
        def scoreboard_extras(self):
            return {"caption": "Laps", "lead": self.count, "title": "Not this"}

    room = open_room(Racer)
    room.tap("red")
    now = room.guest().get("/api/now")

    assert (now["caption"], now["lead"], now["title"]) == ("Laps", 1, "Counter")


def test_a_broken_hook_is_logged_once_and_the_game_goes_on(open_room, caplog):
    class Racer(Counter):
        def scoreboard_extras(self):
            return {"lead": object()}

    room = open_room(Racer)
    room.tap("red", "red")

    assert room.guest().get("/api/now")["scores"] == [2, 1]
    assert caplog.text.count("scoreboard_extras failed") == 1


def test_a_result_shows_the_name_of_whoever_claims_it_and_leads_to_its_table(room):
    ann = room.player("Ann")
    room.play_pinball(50)
    now, [table] = ann.get("/api/now"), ann.get("/api/tables")["today"]
    assert now["last"]["names"] == {}
    assert table == now["last"]["table"] | {
        "rows": [{"id": now["last"]["ids"][0], "name": "---", "score": 50}]
    }

    ann.ok("POST", f"/api/scores/{now['unclaimed'][0]['id']}/claim")
    assert ann.get("/api/now")["last"]["names"] == {"red": "Ann"}


def test_every_score_of_the_last_minutes_can_be_claimed(room):
    room.play_pinball(*range(10, 260, 10))

    assert [row["score"] for row in room.guest().get("/api/now")["unclaimed"]] == list(range(250, 0, -10))


def test_a_score_below_nothing_is_no_record_and_an_unranked_one_says_why(open_room):
    class Loser(Counter):
        def handle(self, event, now):
            return Over([-45, 9], unranked=[1], why_unranked="Too soon") if isinstance(event, Press) else None

    room = open_room(Loser)
    room.tap("red")
    last = room.guest().get("/api/now")["last"]

    assert (last["record"], last["unranked"]) == (False, {"green": "Too soon"})
    assert room.guest().get("/api/tables")["all_time"] == []


def test_todays_table_comes_from_memory_while_the_store_is_locked(room, tmp_path):
    room.play_pinball(50)
    with closing(sqlite3.connect(tmp_path / "arcade.db")) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        room.play_pinball(70)
        [table] = room.guest().get("/api/tables")["today"]

    assert [row["score"] for row in table["rows"]] == [70, 50]


def test_a_files_scores_are_headed_by_its_title_or_name_even_after_it_is_gone(open_room, tmp_path):
    def headings(file, title, points):
        (tmp_path / file).write_text(f"format = 1\n{title}\nswitches.target1.points = {points}")
        with open_room(config=f"games.pinball.table = '{tmp_path / file}'", state_dir=tmp_path) as room:
            room.play_pinball(50)
            shown = [row for page in score_pages(room.machine.services.scores, Pinball) for row in page]
            rules = {table["rules"] for table in room.guest().get("/api/tables")["all_time"]}
        assert rules <= set(shown)
        return rules

    assert headings("a.toml", 'title = "Space race"', 1) == {"Table: Space race"}
    assert headings("Attic.toml", "", 2) == {"Table: Space race", "Table: Attic"}
    assert headings("Cellar.toml", "", 2) == {"Table: Space race", "Table: Cellar"}  # the same table, renamed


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


def test_the_tables_are_todays_all_times_and_the_venues(open_room, monkeypatch):
    room = open_room(config="games.pinball.ball_save = 3")
    with monkeypatch.context() as yesterday:
        yesterday.setattr("arcade.storage.system_clock.time", lambda: 1.6e9)
        room.play_pinball(90)
    to_the_menu(room)
    room.play_pinball(50)
    room.machine.services.scores.venue = {("simon", ""): [VenueScore("Bar", "Bo", 12)]}
    tables = room.guest().get("/api/tables")

    def lists(name):
        return [(t["title"], t["rules"], [row["score"] for row in t["rows"]]) for t in tables[name]]

    assert lists("today") == [("Pinball", "Ball save: 3 s", [50])]
    assert lists("all_time") == [("Pinball", "Ball save: 3 s", [90, 50])]
    assert tables["venue"][0]["rows"] == [{"name": "Bo", "score": 12, "at": "Bar"}]
    assert tables["address"] == room.url


def test_a_page_is_compressed_only_for_a_caller_who_takes_that(room):
    plain = room.guest().ask("GET", "/ui.js")
    packed = room.guest().ask("GET", "/ui.js", headers={"Accept-Encoding": "gzip"})

    assert gzip.decompress(packed.body) == plain.body
    assert len(packed.body) < len(plain.body) / 2
