"""The connection to the broker. One thread drives paho, whose own loop would wake every second."""

import logging
import select
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from arcade.config.bridges import Mqtt

log = logging.getLogger(__name__)

KEEPALIVE_S = 60
FIRST_RETRY_S = 1
LAST_RETRY_S = 30
MAX_PACKET = 33 * 1024  # MQTT 5 has the broker hold back anything larger
MAX_EVENTS = 32
EVENT_GAP_S = 0.2  # Home Assistant's state for an event is its time, so two in a millisecond can pass for one
REST_S = 0.01  # at least, after each message: a flood then waits at the broker
REST_FACTOR = 9  # and this many times the work that it made, which leaves the interpreter to the game


class Conversation(Protocol):
    """What is said over a link. It is called on the link's thread."""

    def connected(self) -> list[str]:
        """Returns the topics to subscribe to."""

    def received(self, topic: str, payload: bytes, retained: bool) -> None: ...

    def retained(self) -> Mapping[str, str]:
        """What the broker should now hold, by topic. Only what has changed is sent."""


class Link:
    def __init__(self, config: Mqtt, client_id: str, availability: str, session: Conversation) -> None:
        self._config = config
        self._address = config.host, config.port
        self._id = client_id
        self._availability = availability
        self._session = session
        self._sent: dict[str, str] = {}
        self._events: deque[tuple[str, str]] = deque(maxlen=MAX_EVENTS)
        self._next_event_at = 0.0
        self._fault: str | None = None
        self._retry = FIRST_RETRY_S
        self._stopping = threading.Event()
        self._bell, self._bell_push = socket.socketpair()
        self._bell_push.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.wake()
        self._thread.join(timeout=1)
        self._bell_push.close()

    def wake(self) -> None:
        """Has the session asked again. It is safe from any thread, and never waits."""
        with suppress(OSError):  # it is ringing already
            self._bell_push.send(b"!")

    def emit(self, topic: str, payload: str) -> None:
        """Queues a message for the next wake. With no broker it is dropped: it would be news no longer."""
        self._events.append((topic, payload))

    def repeat(self) -> None:
        """Sends all that is retained again. For the link's thread."""
        self._sent = {}

    def _run(self) -> None:
        with self._bell:
            while not self._stopping.is_set():
                try:
                    self._converse(self._connect())
                except Exception as error:  # paho lets through whatever the network and the broker cause
                    self._report(str(error) or type(error).__name__)
                self._stopping.wait(self._retry)
                self._retry = min(2 * self._retry, LAST_RETRY_S)

    def _connect(self) -> Client:
        config = self._config
        client = Client(CallbackAPIVersion.VERSION2, self._id, protocol=MQTTv5)
        client.on_connect = self._on_connect
        client.on_message = self._on_message
        client.will_set(self._availability, "offline", retain=True)
        if config.user or config.password.text:
            client.username_pw_set(config.user, config.password.text or None)
        if config.tls:
            client.tls_set_context(_trusting(config.tls))
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = MAX_PACKET
        client.connect(*self._address, KEEPALIVE_S, clean_start=True, properties=limits)
        return client

    def _converse(self, client: Client) -> None:
        """Returns when the link is stopped, and raises when the connection ends."""
        try:
            while (broker := client.socket()) and not self._stopping.is_set():
                self._turn(client, broker)
            if not self._stopping.is_set():
                raise ConnectionError("the connection ended")
            client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))
        finally:
            if broker := client.socket():
                broker.close()

    def _turn(self, client: Client, broker: Any) -> None:
        unread = isinstance(broker, ssl.SSLSocket) and broker.pending()  # which select cannot see
        writing = [broker] if client.want_write() else []
        patience = EVENT_GAP_S if self._events else KEEPALIVE_S / 4
        ready, writable, _ = select.select([broker, self._bell], writing, [], 0 if unread else patience)
        began = time.thread_time()
        if self._bell in ready:
            self._bell.recv(4096)
        if heard := unread or broker in ready:
            client.loop_read()
        if writable:
            client.loop_write()
        # While a slow broker has not taken the last messages, paho is given none: its queue has no limit.
        if client.is_connected() and not client.want_write():
            self._publish(client)
        client.loop_misc()
        if heard:
            self._stopping.wait(max(REST_S, REST_FACTOR * (time.thread_time() - began)))

    def _publish(self, client: Client) -> None:
        # An event is taken first and sent last, so that the state which an automation reads is never older.
        event = self._events.popleft() if self._events and time.monotonic() >= self._next_event_at else None
        for topic, payload in {**self._session.retained(), self._availability: "online"}.items():
            if self._sent.get(topic) != payload:
                self._sent[topic] = payload
                client.publish(topic, payload, retain=True)
        if event:
            client.publish(*event)
            self._next_event_at = time.monotonic() + EVENT_GAP_S

    def _on_connect(self, client: Client, _: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        if reason.is_failure:
            raise ConnectionError(f"it answers {str(reason).lower()!r}")
        log.info("the MQTT broker at %s:%d knows this cabinet as %s", *self._address, self._id)
        self._fault, self._retry = None, FIRST_RETRY_S
        self._events.clear()
        self.repeat()
        client.subscribe([(topic, 0) for topic in self._session.connected()])

    def _on_message(self, client: Client, _: Any, message: MQTTMessage) -> None:
        self._session.received(message.topic, bytes(message.payload), message.retain)

    def _report(self, fault: str) -> None:
        if fault != self._fault:
            cure = "play goes on, and it is tried again; if that lasts, check [mqtt] in the config"
            log.warning("no MQTT broker at %s:%d (%s): %s", *self._address, fault, cure)
        self._fault = fault


def _trusting(tls: bool | str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=tls if isinstance(tls, str) else None)
    except OSError as error:
        raise OSError(f"mqtt.tls names {tls}, which is no readable PEM file: {error.strerror}") from None
