"""The Homeyduino device on the network: discovery, the index, the master and calls, on one thread."""

import asyncio
import json
import logging
import os
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing, suppress
from http import HTTPStatus

from arcade.config.bridges import Homey
from arcade.remote.control import Refused
from arcade.remote.homey.http import MAX_HEAD, Message, read_message, write_message
from arcade.remote.homey.triggers import Triggers

log = logging.getLogger(__name__)

Call = Callable[[str], Future[bool]]  # takes the request's body

MAX_CONNECTIONS = 16  # the oldest gives way, so that silent callers cannot shut the hub out
REQUEST_S = 5
REST_S = 0.01  # after each caller: a flood then waits in the kernel, and not for the interpreter's lock
RETRY_S = 3


class HomeyServer:
    def __init__(self, config: Homey, device_id: str, calls: Mapping[str, Call]) -> None:
        """`calls` are by path, such as `act/showPattern`."""
        self._config = config
        self._id = device_id
        self._calls = calls
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self.triggers = Triggers(self._loop)
        self._connections: list[asyncio.Task[None]] = []
        self._tried = threading.Event()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="homey", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._tried.wait(timeout=1)  # so that the port is open when the daemon says that it is ready

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        with self._runner:  # which cancels every task as it closes
            self._tasks = [self._loop.create_task(job) for job in (self._listen(), self.triggers.run())]
            self._runner.run(self._stopping.wait())

    async def _listen(self) -> None:
        """Keeps trying: at boot, the address may not be there yet."""
        address = (self._config.bind, self._config.port)
        while True:
            try:
                # Homey takes the port that answers its discovery for the HTTP port.
                with socket.create_server(address) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
                    udp.bind(address)
                    tcp.setblocking(False)
                    udp.setblocking(False)
                    log.info("Homey can find this cabinet as %s, on %s:%d", self._id, *address)
                    self._tried.set()
                    await asyncio.gather(self._accept(tcp), self._be_found(udp))
            except OSError as error:
                if not self._tried.is_set():
                    reason = os.strerror(error.errno or 0).lower()
                    cure = "if that lasts, change homey.bind or homey.port"
                    log.warning("cannot listen for Homey on %s:%d yet (%s): %s", *address, reason, cure)
                self._tried.set()
            await asyncio.sleep(RETRY_S)

    async def _be_found(self, udp: socket.socket) -> None:
        while True:
            with suppress(OSError):
                data, sender = await self._loop.sock_recvfrom(udp, 64)
                if data.rstrip(b"\0") == b"homeyduino" and self._allows(sender[0]):
                    udp.sendto(json.dumps(self._index()).encode(), sender)
            await asyncio.sleep(REST_S)

    async def _accept(self, tcp: socket.socket) -> None:
        while True:
            with suppress(OSError):
                connection, (caller, _) = await self._loop.sock_accept(tcp)
                self._connections = [task for task in self._connections if not task.done()]
                if len(self._connections) >= MAX_CONNECTIONS:
                    self._connections.pop(0).cancel()
                self._connections.append(self._loop.create_task(self._converse(connection, caller)))
            await asyncio.sleep(REST_S)

    async def _converse(self, connection: socket.socket, caller: str) -> None:
        with suppress(OSError):
            reader, writer = await asyncio.open_connection(sock=connection, limit=MAX_HEAD)
            with closing(writer):
                async with asyncio.timeout(REQUEST_S):
                    try:
                        status, content = await self._answer(await read_message(reader), caller)
                    except Refused as refusal:
                        status, content = HTTPStatus.BAD_REQUEST, {"t": "err", "r": str(refusal)}
                    writer.write(write_message(f"HTTP/1.1 {status.value} {status.phrase}", content))
                    writer.write_eof()
                    # To close on unread bytes would reset the connection, and lose the caller its answer.
                    while await reader.read(1 << 18):
                        await asyncio.sleep(REST_S)

    async def _answer(self, request: Message, caller: str) -> tuple[HTTPStatus, object]:
        if not self._allows(caller):
            raise Refused("this cabinet answers only the hub that homey.hub names")
        if "origin" in request.headers:
            raise Refused("a web page may not call the cabinet")
        method, _, target = request.first_line.partition(" /")
        match method, target.partition(" ")[0].partition("?")[0]:
            case "GET", "":
                return HTTPStatus.OK, self._index()
            case "POST", "sys/setmaster":
                self._set_master(request.body, caller)
                result = True
            case "POST", path if path in self._calls:
                result = await asyncio.wrap_future(self._calls[path](request.body))
            case _:
                return HTTPStatus.NOT_FOUND, {"t": "err", "r": "no such call"}
        return HTTPStatus.OK, {"t": "Boolean", "r": result}

    def _allows(self, caller: str) -> bool:
        return self._config.hub in ("", caller)

    def _set_master(self, body: str, caller: str) -> None:
        host, _, port = body.strip().partition(":")
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise Refused("the master is written IP:PORT")
        if host != caller:  # or anybody could aim the cabinet's requests at a third party
            raise Refused(f"the master must be the caller, {caller}")
        if not self.triggers.master or self.triggers.master[0] != host:
            log.info("Homey at %s is the master", host)
        self.triggers.master = (host, int(port))

    def _index(self) -> dict[str, object]:
        host, port = self.triggers.master or ("0.0.0.0", 9999)
        paths = (path.split("/") for path in self._calls)
        return {
            "id": self._id,
            "version": "1.0.2",  # of the Arduino library whose protocol this is
            "type": "homeyduino",
            "class": "other",
            "master": {"host": host, "port": port},
            "api": [{"name": name, "type": kind} for kind, name in paths],
        }
