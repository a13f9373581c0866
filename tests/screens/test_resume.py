import json

import pytest

from arcade import SECOND, Game, Start, spell
from tests.play import go_to, leave, play_ball, play_simon, tap_again


@pytest.fixture
def restart(bench, tmp_path):
    """Starts the cabinet again, where Red has one horse home in a game of Yut."""
    bench("yut", state_dir=tmp_path).tap("black", "blue")
    return lambda *game, **options: bench(*game, state_dir=tmp_path, **options)


@pytest.mark.parametrize("taps", ["red", "yellow", "yellow yellow", "red red red", "red green", "red black"])
def test_no_tap_or_double_tap_forgets_a_game(restart, taps):
    restart().tap(*taps.split())
    offer = restart()
    offer.tap("green")

    assert offer.digits == spell("1000")


def test_forgetting_asks_first(restart):
    offer = restart()
    offer.tap("red")
    assert offer.text == "Forget it? Yut Nori Blue: yes, forget it Red: no, keep it"
    offer.tap("blue")

    assert restart().text.startswith("Simon Says")


def test_a_question_that_was_left_standing_is_withdrawn(restart):
    offer = restart()
    offer.tap("red")
    offer.wait(100 * SECOND)
    offer.tap("green")

    assert offer.text.startswith("Carry on?")


def test_the_newest_is_offered_at_start_up_and_the_others_in_the_menu(restart):
    play_simon(restart("simon"), 2)
    menu = restart()
    assert menu.text.startswith("Carry on? Simon Says")
    play_ball(menu)
    leave(menu)

    assert go_to(menu, "Yut Nori").text.startswith("Yut Nori A game is saved")
    menu.tap("green", "green")
    assert menu.digits == spell("1000")


def test_a_new_game_that_nobody_was_asked_about_only_sets_the_saved_one_aside(restart):
    other = restart("yut")  # as a bridge starts it
    assert restart().text.startswith("Carry on?")
    other.tap("black")
    leave(other)
    other.until(lambda: other.scores)
    offer = restart()
    offer.tap("green")

    assert offer.digits == spell("1000")


@pytest.mark.parametrize(("gap", "lamp"), [(200, "red"), (320, "green")])
def test_a_double_tap_at_the_offer_passes_no_turn_and_replays_alike(restart, cli, gap, lamp):
    offer = restart()
    offer.tap("black")
    tap_again(offer, "black", gap)
    offer.close()
    replayed = json.loads(cli("replay", max(offer.state_dir.glob("recordings/*")))[1].splitlines()[-1])

    assert replayed["lamps"] == [lamp]
    offer = restart()
    offer.tap("green")
    assert offer.lamps == [lamp]


@pytest.mark.parametrize(("gap", "has_started"), [(200, False), (320, True)])
def test_a_double_tap_only_wakes_the_cabinet(bench, gap, has_started):
    menu = bench(config="menu.attract_s = 1")
    menu.wait(2 * SECOND)
    menu.tap("green")
    tap_again(menu, "green", gap)

    assert ("Watch the lamps" in menu.text) == has_started


@pytest.mark.parametrize(
    ("saved_by", "kept", "envelope", "is_offered"),
    [
        (3, {}, {}, True),
        (2, {}, {}, False),
        (4, {2: {}}, {}, False),
        (2, {2: {}}, {}, True),
        (3, {}, {"format": 2}, False),
    ],
)
def test_the_envelope_s_format_and_the_game_s_version_are_checked(
    bench, tmp_path, caplog, saved_by, kept, envelope, is_offered
):
    class Saver(Game):
        name = title = "saver"
        version = saved_by

        def handle(self, event, now):
            if event == Start():
                self.host.save(7)

    services = bench(Saver).machine.services
    store = services.saved_games._store
    store.remember("checkpoint.saver", store.recall("checkpoint.saver") | envelope)
    Saver.version, Saver.kept_versions = 3, kept

    assert bool(services.saved_games.of(Saver)) == services.saved_games.has(Saver) == is_offered
    assert ("cannot be continued" in caplog.text) != is_offered


def test_the_offer_shows_the_players_and_their_scores(bench, tmp_path):
    play_ball(bench("pinball", players=2, state_dir=tmp_path), "target1", seconds=3)

    assert bench(state_dir=tmp_path).text.startswith("Carry on? Pinball Red 130 Green 0")
