"""A real mosquitto on loopback, and a client that watches all that passes through it."""

import getpass
import json
import socket
import subprocess
import threading

from paho.mqtt.client import CallbackAPIVersion, Client

from tests import needs
from tests.bridges.network import HERE, PATIENCE, eventually, free_port


class Broker:
    """It keeps nothing over a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.process = None

    def config(self, *lines):
        """A cabinet's config for this broker."""
        return "\n".join(["[mqtt]", "enabled = true", f'host = "{HERE}"', f"port = {self.port}", *lines])

    def start(self, *settings):
        lines = [f"user {getpass.getuser()}", f"listener {self.port} {HERE}"]
        (path := self.folder / "mosquitto.conf").write_text(
            "\n".join([*lines, *(settings or ["allow_anonymous true"]), ""])
        )
        command = [needs.program("mosquitto", "mosquitto"), "-c", path]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        eventually(self._listens)
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _listens(self):
        assert self.process.poll() is None, "mosquitto did not start"
        with socket.socket() as probe:
            return probe.connect_ex((HERE, self.port)) == 0


class Watcher:
    def __init__(self, broker):
        self.messages = []
        subscribed = threading.Event()
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _, __, message: self.messages.append(message)
        client.connect(HERE, broker.port)
        client.loop_start()
        assert subscribed.wait(PATIENCE)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()

    def publish(self, topic, payload, retain=False):
        self.client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(PATIENCE)

    def on(self, ending):
        """The messages so far whose topic ends like this."""
        return [message for message in self.messages if message.topic.endswith(ending)]

    def texts(self, ending):
        return [message.payload.decode() for message in self.on(ending)]

    def json(self, ending):
        return [json.loads(text) for text in self.texts(ending)]

    def base(self, *cabinets):
        """Waits for a cabinet to be online, and returns the start of its topics."""
        eventually(lambda: "online" in self.texts("/availability"), *cabinets)
        return self.on("/availability")[-1].topic.removesuffix("/availability")


def board(name, *scores, game="pinball", rules="", initials="ABC", played_at="2026-01-01T00:00:00Z"):
    """Another cabinet's message, as the manual describes it."""
    rows = [{"initials": initials, "score": score, "played_at": played_at} for score in scores]
    return {"format": 1, "name": name, "tables": [{"game": game, "rules": rules, "scores": rows}]}
