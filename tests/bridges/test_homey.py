"""The flow cards, as a hub and a player meet them."""

from random import Random

import pytest

from arcade import MS, SECOND
from tests.bridges.hub import NO, YES, refusal
from tests.play import leave, play_ball, watch_simon

pytestmark = pytest.mark.slow


@pytest.fixture
def hub(homey):
    return homey().pair()


def lamps_over(cabinet, span):
    """Each lamp that is lit from now on, in turn."""
    seen = [[]]
    for _ in range(span // (10 * MS)):
        if cabinet.lamps != seen[-1]:
            seen.append(cabinet.lamps)
        cabinet.wait(10 * MS)
    return [colour for lamps in seen for colour in lamps]


class SimonFlows:
    """All of Simon's logic, as the manual's flows have it. It runs on the hub's threads."""

    def __init__(self, hub):
        self.hub = hub
        self.random = Random(5)
        self.pattern = self.answer = ""
        self.said = []

    def next_round(self):
        self.pattern += self.random.choice("RYGB")
        self.answer = ""
        assert self.hub.request("POST", "/act/showPattern", self.pattern) == YES

    def __call__(self, name, pressed):
        if pressed:
            self.answer += name[0].upper()
        elif not self.pattern.startswith(self.answer):
            self.said.append(f"Game over: {len(self.pattern) - 1}")
        elif self.answer == self.pattern:
            self.next_round()


def test_a_hub_runs_a_whole_game_of_simon(hub):
    cabinet = hub.cabinet
    hub.flow = flows = SimonFlows(hub)
    flows.pattern = "G"
    assert hub.post("/act/showPattern", "G") == YES

    presses = 0
    for steps in range(1, 9):
        seen = lamps_over(cabinet, steps * 500 * MS)
        assert len(seen) == steps
        if steps == 8:
            seen[-1] = "red" if seen[-1] != "red" else "blue"
        cabinet.tap(*seen)
        presses += steps
        hub.heard(2 * presses)

    assert flows.said == ["Game over: 7"]
    assert cabinet.scores is None
    assert cabinet.machine.store.tables == {}


def test_a_pattern_skips_other_characters_and_repeats_can_be_told_apart(hub):
    assert hub.post("/act/showPattern", "R, Y x 7 GGé\nB".encode()) == YES

    assert lamps_over(hub.cabinet, 4 * SECOND) == ["red", "yellow", "green", "green", "blue"]
    assert hub.cabinet.lamps == []
    assert hub.cabinet.text == "Homey Hold black: menu"
    assert [note.hz for note in hub.cabinet.sounds[-1][1] if note.hz] == [310, 252, 415, 415, 209]


def test_a_new_pattern_replaces_the_one_being_shown(hub):
    hub.post("/act/showPattern", "RRRRRR")
    hub.cabinet.wait(600 * MS)
    hub.post("/act/showPattern", "BG")

    assert lamps_over(hub.cabinet, 4 * SECOND) == ["blue", "green"]


def test_a_pattern_has_at_most_100_steps(hub):
    assert hub.post("/act/showPattern", "R" * 101) == refusal("a pattern has at most 100 steps")
    assert "Simon Says" in hub.cabinet.text
    assert hub.post("/act/showPattern", "R " * 100) == YES


def test_buttons_only_fire_triggers_on_press_and_release_in_order(hub):
    cabinet = hub.cabinet
    hub.post("/act/showPattern", "")
    cabinet.down("green")
    cabinet.wait(30 * MS)
    assert cabinet.lamps == []
    cabinet.tap("red", "black", "launch", "yellow")
    hub.post("/act/showPattern", "B")  # which must not swallow green's release
    cabinet.up("green")
    cabinet.wait(200 * MS)

    assert hub.heard(6) == [
        ("green", True), ("red", True), ("red", False), ("yellow", True), ("yellow", False), ("green", False),
    ]  # fmt: skip
    assert "Homey" in cabinet.text


def test_holding_black_leaves_and_releases_what_is_still_down(hub):
    hub.post("/act/showPattern", "R")
    hub.cabinet.down("blue")
    leave(hub.cabinet)

    assert "Simon Says" in hub.cabinet.text
    assert hub.heard(2) == [("blue", True), ("blue", False)]


@pytest.mark.parametrize(
    "use", [lambda hub: hub.cabinet.tap("red"), lambda hub: hub.post("/act/showPattern")]
)
def test_it_leaves_a_minute_after_the_last_use(hub, use):
    hub.post("/act/showPattern", "R" * 100)
    hub.post("/act/showPattern", "R")
    hub.cabinet.wait(50 * SECOND)
    use(hub)

    hub.cabinet.wait(59 * SECOND)
    assert "Homey" in hub.cabinet.text
    hub.cabinet.wait(2 * SECOND)
    assert "Simon Says" in hub.cabinet.text


def test_nothing_interrupts_a_game(hub):
    cabinet = hub.cabinet
    assert hub.post("/con/playing") == NO
    assert hub.post("/act/startGame", "simon") == YES
    pattern = watch_simon(cabinet, 1)

    assert hub.post("/con/playing") == YES
    for path, body in [("/act/showPattern", "R"), ("/act/startGame", "pinball"), ("/act/startGame", "simon")]:
        assert hub.post(path, body) == refusal("Simon Says is being played")
    cabinet.tap(*pattern)
    cabinet.until(lambda: cabinet.scores)
    assert hub.heard(2) == [("gameOver", 1), ("highScore", 1)]
    assert hub.post("/con/playing") == NO


def test_a_player_keeps_the_cabinet_to_sign_a_score(hub):
    play_ball(hub.cabinet, "target1")

    assert hub.post("/act/startGame", "simon") == refusal("somebody is using the cabinet")


def test_start_game_takes_a_title_too_and_may_end_the_hubs_own_mode(hub):
    hub.post("/act/showPattern", "R")
    status, answer = hub.post("/act/startGame", "chess")
    assert status == 400
    assert answer["r"].startswith("no such game: this cabinet has simon, lightgame, pinball, yut")
    assert "Homey" in hub.cabinet.text

    assert hub.post("/act/startGame", " simon says\n") == YES
    assert len(watch_simon(hub.cabinet, 1)) == 1


def test_only_a_better_score_is_a_high_score_and_an_abandoned_game_has_none(hub):
    hub.cabinet.tap("green")
    leave(hub.cabinet)
    for seconds in (3, 3, 2, 4):
        play_ball(hub.cabinet, seconds=seconds)
        hub.cabinet.wait(3 * SECOND)

    assert hub.heard(6) == [
        ("gameOver", 30), ("highScore", 30), ("gameOver", 30), ("gameOver", 20),
        ("gameOver", 40), ("highScore", 40),
    ]  # fmt: skip


def test_with_stay_the_cabinet_is_in_homey_mode_from_the_start_and_for_good(homey):
    hub = homey("stay = true").pair()
    hub.cabinet.wait(3600 * SECOND)
    assert hub.cabinet.text.startswith("Homey")
    hub.cabinet.tap("green")

    assert hub.heard(2) == [("green", True), ("green", False)]


def test_with_stay_the_menu_and_a_game_are_only_a_visit(homey):
    cabinet = homey("stay = true").pair().cabinet
    leave(cabinet)
    assert cabinet.text.startswith("Simon Says")
    cabinet.wait(61 * SECOND)
    assert cabinet.text.startswith("Homey")
    leave(cabinet)
    play_ball(cabinet)
    cabinet.wait(120 * SECOND)

    assert (cabinet.scores, cabinet.text.startswith("Homey")) == ([20], True)
