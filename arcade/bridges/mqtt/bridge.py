"""What the cabinet says and hears over MQTT: its state, its events, two commands and the venue's scores."""

import json
import logging
from functools import cached_property, partial
from typing import Any

from arcade.bridges.mqtt import home_assistant
from arcade.bridges.mqtt.link import Link
from arcade.bridges.mqtt.venue import Venue, own_board, write_board
from arcade.config.bridges import Mqtt
from arcade.runtime.door import Controls, Door, Refused
from arcade.services.news import Changed, Ended, News, Started
from arcade.services.scores import TableKey, VenueScore, table_key

log = logging.getLogger(__name__)


class MqttBridge:
    """It runs from when it is made."""

    def __init__(self, config: Mqtt, door: Door, id_: str) -> None:
        self._door, self._id = door, id_
        self._name = config.name or f"Arcade {id_[-4:]}"
        self._short_name = config.name or id_[-4:]  # a score's row has little room
        self._base = f"arcade/{id_}"
        self._last_score: int | None = None
        self._refusal = ""
        self._state: dict[str, Any] = {}  # made on the game's thread, and replaced whole
        self._venue = Venue(id_, door.snapshot().games)
        self._merged: dict[TableKey, list[VenueScore]] = {}
        self._merge_waiting = False  # for the game's thread to take it
        self._earlier: dict[str, dict[str, str]] = {}  # the entities that the broker had from us
        self._link = Link(config, id_, f"{self._base}/availability", self)
        self._stop_listening = door.listen(self._hear)
        self._hear(Changed())
        self._link.start()

    def stop(self) -> None:
        self._stop_listening()
        self._link.stop()

    # On the game's thread.

    def _hear(self, news: News) -> None:
        self._door.later(partial(self._tell, news))  # once the press that caused it has been shown

    def _tell(self, news: News, controls: Controls) -> None:
        events: list[dict[str, Any]] = []
        if isinstance(news, Started):
            events = [{"event_type": "game_start", "game": news.game.name}]
        elif isinstance(news, Ended):
            score = news.score
            self._last_score = self._last_score if score is None else score
            about = {"game": news.game.name, "score": score, "scores": news.scores}
            kinds = ["game_over", "high_score"] if news.record else ["game_over"]
            events = [{"event_type": kind} | about for kind in kinds]
        self._state = self._state_of(controls)
        for event in events:
            self._link.emit(f"{self._base}/event", json.dumps(event))
        self._link.wake()

    def _state_of(self, controls: Controls) -> dict[str, Any]:
        services, playing = controls.services, controls.game
        return {
            "game": playing.name if playing else None,
            "last_score": self._last_score,
            "records": {
                game.name: services.scores.best(table_key(game, services.options.values(game)))
                for game in services.plays.games
                if game.ranking
            },
            "faults": dict(services.health.faults),
            "muted": services.sound.muted,
        }

    def _start_game(self, name: str, controls: Controls) -> None:
        try:
            controls.start_game(name)
            self._refusal = ""
        except Refused as refusal:
            if str(refusal) != self._refusal:
                log.info("a start over MQTT was refused: %s", refusal)
            self._refusal = str(refusal)

    def _mute(self, muted: bool, controls: Controls) -> None:
        if muted != controls.services.sound.muted:
            controls.services.sound.mute(muted)
            controls.redraw()  # the silence goes out with a frame

    def _show_venue(self, controls: Controls) -> None:
        self._merge_waiting = False
        controls.services.scores.venue = self._merged
        if not controls.game:
            controls.redraw()

    # On the link's thread.

    def connected(self) -> list[str]:
        self._venue.others.clear()  # the broker is about to say who is still there
        own = [f"{self._base}/start", f"{self._base}/mute", home_assistant.config_topic(self._id)]
        return [*own, home_assistant.BIRTH, "arcade/+/scores"]

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        match topic.split("/"):
            case ["arcade", cabinet, "scores"]:
                self._venue.hear(cabinet, payload)
            case _ if retained and topic == home_assistant.config_topic(self._id):
                self._earlier = home_assistant.entities_in(payload)
            case _ if retained:  # an old command, which would be obeyed again at every connection
                pass
            case ["arcade", _, "start"] if payload:
                self._door.ask(partial(self._start_game, payload[:100].decode(errors="replace")))
            case ["arcade", _, "mute"] if payload in (b"ON", b"OFF"):
                self._door.ask(partial(self._mute, payload == b"ON"))
            case _ if (topic, payload) == (home_assistant.BIRTH, b"online"):
                self._link.repeat()

    def retained(self) -> dict[str, str]:
        state, snapshot = self._state, self._door.snapshot()
        if not state:  # the game's thread has yet to take its first step
            return {}
        board = own_board(self._short_name, snapshot.kept.tables, snapshot.people.public_name)
        if not state["game"]:  # no game shows the venue, so none need share its time with a merge
            self._offer_venue(self._venue.tables(board))
        discovery = self._discovery
        gone = {key: each for key, each in self._earlier.items() if key not in discovery["cmps"]}
        return {
            home_assistant.config_topic(self._id): json.dumps(discovery | {"cmps": discovery["cmps"] | gone}),
            f"{self._base}/state": json.dumps(state),
            f"{self._base}/scores": write_board(board),
        }

    def _offer_venue(self, merged: dict[TableKey, list[VenueScore]]) -> None:
        """The newest replaces one that is still waiting, so the game's queue holds one job at most."""
        if merged != self._merged:
            self._merged = merged
            if not self._merge_waiting:
                self._merge_waiting = True
                self._door.later(self._show_venue)

    @cached_property
    def _discovery(self) -> dict[str, Any]:
        return home_assistant.discovery(self._id, self._name, self._base, self._door.snapshot().games)
