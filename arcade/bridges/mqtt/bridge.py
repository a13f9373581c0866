"""What the cabinet says and hears over MQTT: its state, its events, two commands and the venue's scores."""

import json
import logging
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from arcade.bridges.mqtt import home_assistant
from arcade.bridges.mqtt.link import Link
from arcade.bridges.mqtt.venue import Venue, own_board, write_board
from arcade.config.bridges import Mqtt
from arcade.runtime.door import Controls, Door, Refused
from arcade.runtime.machine import Machine
from arcade.services.news import Ended, News, Started
from arcade.services.scores import TableKey, VenueScore, table_key
from arcade.storage.rows import Score

log = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    """What the game's thread hands to the link's. Neither changes it."""

    state: dict[str, Any]
    tables: Mapping[TableKey, list[Score]]


class MqttBridge:
    """It runs from when it is made."""

    def __init__(self, config: Mqtt, machine: Machine, door: Door, id_: str) -> None:
        self._machine = machine
        self._services = machine.services
        self._door, self._id, self._remote = door, id_, Controls(machine)
        self._name = config.name or f"Arcade {id_[-4:]}"
        self._short_name = config.name or id_[-4:]  # a score's row has little room
        self._base = f"arcade/{id_}"
        self._last_score: int | None = None
        self._refusal = ""
        self._snapshot = self._take_snapshot()
        self._venue = Venue(id_, self._services.plays.games)
        self._merged: dict[TableKey, list[VenueScore]] = {}
        self._merge_waiting = False  # for the game's thread to take it
        self._link = Link(config, id_, f"{self._base}/availability", self)
        self._services.news.listeners.append(self._hear)
        self._link.start()

    def stop(self) -> None:
        self._services.news.listeners.remove(self._hear)
        self._link.stop()

    # On the game's thread.

    def _hear(self, news: News) -> None:
        self._machine.call(partial(self._tell, news))  # once the press that caused it has been shown

    def _tell(self, news: News) -> None:
        events: list[dict[str, Any]] = []
        if isinstance(news, Started):
            events = [{"event_type": "game_start", "game": news.game.name}]
        elif isinstance(news, Ended):
            score = news.score
            self._last_score = self._last_score if score is None else score
            about = {"game": news.game.name, "score": score, "scores": news.scores}
            kinds = ["game_over", "high_score"] if news.record else ["game_over"]
            events = [{"event_type": kind} | about for kind in kinds]
        self._snapshot = self._take_snapshot()
        for event in events:
            self._link.emit(f"{self._base}/event", json.dumps(event))
        self._link.wake()

    def _take_snapshot(self) -> Snapshot:
        services, playing = self._services, self._remote.game
        state = {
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
        return Snapshot(state, services.scores.tables)

    def _start_game(self, name: str) -> None:
        try:
            self._remote.start_game(name)
            self._refusal = ""
        except Refused as refusal:
            if str(refusal) != self._refusal:
                log.info("a start over MQTT was refused: %s", refusal)
            self._refusal = str(refusal)

    def _mute(self, muted: bool) -> None:
        if muted != self._services.sound.muted:
            self._services.sound.mute(muted)
            self._machine.redraw()  # the silence goes out with a frame

    def _show_venue(self) -> None:
        self._merge_waiting = False
        self._services.scores.venue = self._merged
        if not self._remote.game:
            self._machine.redraw()

    # On the link's thread.

    def connected(self) -> list[str]:
        self._venue.others.clear()  # the broker is about to say who is still there
        return [f"{self._base}/start", f"{self._base}/mute", home_assistant.BIRTH, "arcade/+/scores"]

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        match topic.split("/"):
            case ["arcade", cabinet, "scores"]:
                self._venue.hear(cabinet, payload)
            case _ if retained:  # an old command, which would be obeyed again at every connection
                pass
            case ["arcade", _, "start"] if payload:
                self._door.ask(lambda controls: self._start_game(payload[:100].decode(errors="replace")))
            case ["arcade", _, "mute"] if payload in (b"ON", b"OFF"):
                self._door.ask(lambda controls: self._mute(payload == b"ON"))
            case _ if (topic, payload) == (home_assistant.BIRTH, b"online"):
                self._link.repeat()

    def retained(self) -> dict[str, str]:
        snapshot = self._snapshot
        board = own_board(self._short_name, snapshot.tables, self._services.scores.people.public_name)
        if not snapshot.state["game"]:  # no game shows the venue, so none need share its time with a merge
            self._offer_venue(self._venue.tables(board))
        return {
            home_assistant.config_topic(self._id): self._discovery,
            f"{self._base}/state": json.dumps(snapshot.state),
            f"{self._base}/scores": write_board(board),
        }

    def _offer_venue(self, merged: dict[TableKey, list[VenueScore]]) -> None:
        """The newest replaces one that is still waiting, so the game's queue holds one job at most."""
        if merged != self._merged:
            self._merged = merged
            if not self._merge_waiting:
                self._merge_waiting = True
                self._machine.call(self._show_venue)

    @cached_property
    def _discovery(self) -> str:
        return json.dumps(
            home_assistant.discovery(self._id, self._name, self._base, self._services.plays.games)
        )
