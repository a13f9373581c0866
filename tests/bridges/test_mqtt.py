"""Home Assistant's side, against a real mosquitto."""

import json
import re
import time
from itertools import pairwise

import pytest

from arcade import MS, SECOND
from arcade.bridges.mqtt.link import Client
from tests.bridges.broker import board
from tests.bridges.network import eventually
from tests.play import leave, play_ball, watch_simon

pytestmark = pytest.mark.slow


@pytest.fixture
def home(broker, watch, cabinet):
    """A watcher, with a cabinet that is online."""
    broker.start()
    home = watch()
    home.cabinet = cabinet(broker.config('name = "Hall"'))
    home.topic = home.base(home.cabinet)
    return home


def state_becomes(home, **facts):
    eventually(lambda: facts.items() <= home.json("/state")[-1].items(), home.cabinet)


def test_discovery_follows_home_assistants_rules(home, watch):
    late = watch()
    [message] = eventually(lambda: late.on("/config"))
    config = json.loads(message.payload)
    components = config["cmps"].values()

    assert message.retain
    assert re.fullmatch(r"homeassistant/device/[a-zA-Z0-9_-]+/config", message.topic)
    assert config.keys() == {"dev", "o", "cmps", "availability_topic"}
    assert config["dev"]["ids"] == [message.topic.split("/")[2]]
    assert (config["dev"]["name"], config["o"]["name"]) == ("Hall", "gpio-arcade")
    assert len({component["unique_id"] for component in components}) == len(components)
    required = {
        "sensor": {"state_topic"},
        "event": {"state_topic", "event_types"},
        "switch": {"command_topic"},
        "button": {"command_topic"},
    }
    assert all(required[component["p"]] <= component.keys() for component in components)
    assert {component["name"] for component in components} >= {
        "Game", "Last score", "Faulty parts", "Event", "Mute",
        "Simon Says record", "Lightgame record", "Pinball record",
        "Start Simon Says", "Start Lightgame", "Start Pinball", "Start Yut Nori",
        "Start Moles", "Start Snake", "Start Quiz",
    }  # fmt: skip
    assert "record_yut" not in config["cmps"]
    assert eventually(lambda: late.texts(config["availability_topic"])) == ["online"]
    assert eventually(lambda: late.json(config["cmps"]["game"]["state_topic"]))[0]["game"] is None


def test_all_is_published_again_when_home_assistant_starts(home):
    home.publish("homeassistant/status", "online")

    eventually(lambda: len(home.on("/config")) == 2 and len(home.on("/state")) >= 2)


def test_a_game_gives_state_and_events(home, watch):
    cabinet = home.cabinet
    cabinet.tap("green")
    state_becomes(home, game="simon")
    leave(cabinet)
    play_ball(cabinet, "target1", seconds=2)

    eventually(lambda: len(home.on("/event")) == 5, cabinet)
    assert home.json("/event") == [
        {"event_type": "game_start", "game": "simon"},
        {"event_type": "game_over", "game": "simon", "score": None, "scores": []},
        {"event_type": "game_start", "game": "pinball"},
        {"event_type": "game_over", "game": "pinball", "score": 120, "scores": [120]},
        {"event_type": "high_score", "game": "pinball", "score": 120, "scores": [120]},
    ]
    state = home.json("/state")[-1]
    assert (state["game"], state["last_score"]) == (None, 120)
    assert (state["records"]["pinball"], state["records"]["simon"]) == (120, None)
    declared = home.json("/config")[0]["cmps"]["event"]["event_types"]
    assert {event["event_type"] for event in home.json("/event")} == set(declared)
    late = watch()
    late.publish("end", "")
    eventually(lambda: late.on("end"))
    assert not late.on("/event")


def test_a_record_is_sent_well_after_its_game_over(home, monkeypatch):
    """Home Assistant 2024.11 sees no change of state in an event of the same millisecond."""
    sent, publish = [], Client.publish

    def timed(client, topic, *args, **options):
        sent.extend([time.monotonic()] * topic.endswith("/event"))
        return publish(client, topic, *args, **options)

    monkeypatch.setattr(Client, "publish", timed)

    play_ball(home.cabinet, "target1", seconds=2)

    eventually(lambda: len(sent) == 3, home.cabinet)
    assert min(later - earlier for earlier, later in pairwise(sent)) > 0.1


def test_the_entities_of_a_removed_game_are_removed_and_then_left_out(broker, watch, cabinet, tmp_path):
    broker.start()
    home = watch()

    def run(more, is_wanted):
        home.messages.clear()
        running = cabinet(more + broker.config(), state_dir=tmp_path)
        eventually(lambda: any(is_wanted(each["cmps"]) for each in home.json("/config")), running)
        running.unplug()
        eventually(lambda: "offline" in home.texts("/availability"))
        return home.json("/config")[-1]["cmps"]

    run("", lambda entities: "start_simon" in entities)
    entities = run("games.simon = false\n", lambda entities: "start_simon" in entities)

    bare = {key: each for key, each in entities.items() if "unique_id" not in each}
    assert bare == {"start_simon": {"p": "button"}, "record_simon": {"p": "sensor"}}
    assert "start_simon" not in run("games.simon = false\n", bool)


def test_a_faulty_part_is_told(home):
    del home.cabinet.board.bus.chips[1, 0x3C]
    home.cabinet.tap("blue")
    home.cabinet.wait(SECOND)

    eventually(lambda: list(home.json("/state")[-1]["faults"]) == ["oled"], home.cabinet)


def test_the_mute_switch(home):
    topic = home.json("/config")[0]["cmps"]["mute"]["command_topic"]
    home.publish(topic, "ON")
    state_becomes(home, muted=True)
    home.cabinet.sounds.clear()
    home.cabinet.tap("blue")
    assert not any(notes for _, notes in home.cabinet.sounds)

    home.publish(topic, "OFF")
    state_becomes(home, muted=False)
    home.cabinet.tap("blue")
    assert any(notes for _, notes in home.cabinet.sounds)


def test_a_button_starts_a_game_but_never_interrupts_one(home, caplog):
    cabinet, components = home.cabinet, home.json("/config")[0]["cmps"]
    simon, pinball = components["start_simon"], components["start_pinball"]
    home.publish(simon["command_topic"], b"\xff chess")
    home.publish(simon["command_topic"], simon["payload_press"])
    state_becomes(home, game="simon")
    pattern = watch_simon(cabinet, 1)

    home.publish(pinball["command_topic"], pinball["payload_press"])
    eventually(lambda: "refused: Simon Says is being played" in caplog.text, cabinet)

    cabinet.tap(*pattern)
    cabinet.until(lambda: cabinet.scores)
    assert cabinet.scores == [1]


def test_a_retained_command_is_not_obeyed_at_the_next_connection(broker, watch, cabinet, tmp_path):
    broker.start()
    home = watch()
    first = cabinet(broker.config(), state_dir=tmp_path)
    topic = home.base(first)
    first.unplug()
    eventually(lambda: "offline" in home.texts("/availability"))
    home.publish(f"{topic}/start", "simon", retain=True)

    home.cabinet = cabinet(broker.config(), state_dir=tmp_path)
    eventually(lambda: home.texts(f"{topic}/availability") == ["online", "offline", "online"])
    home.publish(f"{topic}/mute", "ON")

    state_becomes(home, muted=True, game=None)
    assert "Simon Says" in home.cabinet.text


def test_a_flood_of_commands_and_scores_leaves_play_exact(home):
    cabinet = home.cabinet
    cabinet.tap("launch")
    for n in range(200):
        home.client.publish(f"{home.topic}/start", "simon")
        home.client.publish(f"arcade/other-{n}/scores", json.dumps(board(f"Other {n}", n)))
    home.publish("arcade/other-0/scores", json.dumps(board("Last", 999)))
    home.publish(f"{home.topic}/mute", "ON")

    state_becomes(home, muted=True, game="pinball")
    cabinet.wait(950 * MS)
    cabinet.tap("drain")

    assert cabinet.scores == [10]
    eventually(lambda: venue(cabinet), cabinet)
    assert [row.score for row in venue(cabinet)[:3]] == [999, 31, 30]  # of the first 32 cabinets


def venue(cabinet):
    return cabinet.machine.services.scores.venue.get(("pinball", ""), [])
