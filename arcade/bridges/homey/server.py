"""The Homeyduino device on the network: discovery, the master, calls and triggers, on one thread."""

import asyncio
import json
import logging
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress

import aiohttp
from aiohttp import web

from arcade.config.bridges import Homey
from arcade.runtime.door import Refused
from arcade.web.connections import Limits, LoopThread, reason_of, serve

log = logging.getLogger(__name__)

Call = Callable[[str], Future[bool]]  # takes the request's body

LIMITS = Limits(connections=16, rest_s=0.01, lifetime_s=5)
MAX_BODY = 1024
RETRY_S = 3
MAX_WAITING = 64  # the oldest gives way, so that the hub ends up with each button as it really is
ANSWER_S = 3
STALE_S = 15


class Triggers:
    """Sends them to the master, one at a time so that they arrive in order."""

    def __init__(self, loop: LoopThread) -> None:
        self.master: tuple[str, int] | None = None
        self._loop = loop
        self._waiting: deque[tuple[float, str, bool | int]] = deque(maxlen=MAX_WAITING)
        self._fresh = asyncio.Event()
        self._failing = False

    def fire(self, name: str, value: bool | int) -> None:
        """Safe from any thread, and never waits."""
        if self.master:
            self._waiting.append((time.monotonic(), name, value))
            self._loop.call(self._fresh.set)

    async def run(self) -> None:
        while await self._fresh.wait():
            self._fresh.clear()
            while self._waiting and self.master:
                fired, name, value = self._waiting.popleft()
                if time.monotonic() - fired < STALE_S:
                    await self._send(*self.master, name, value)

    async def _send(self, host: str, port: int, name: str, value: bool | int) -> None:
        """It is tried once: the hub may have acted without answering, and a press must not count twice."""
        content = {"type": "Boolean" if isinstance(value, bool) else "Number", "argument": value}
        url = f"http://{host}:{port}/emit/trg/{name}"
        try:
            async with (
                asyncio.timeout(ANSWER_S),
                aiohttp.request("POST", url, json=content, allow_redirects=False),
            ):
                pass
        except (OSError, aiohttp.ClientError) as error:
            if not self._failing:
                log.warning(
                    "Homey at %s:%d is not taking triggers: %s", host, port, str(error) or "no answer"
                )
            self._failing = True
        else:
            if self._failing:
                log.info("Homey is taking triggers again")
            self._failing = False


class HomeyServer:
    def __init__(self, config: Homey, device_id: str, calls: Mapping[str, Call]) -> None:
        """`calls` are by path, such as `act/showPattern`."""
        self._config = config
        self._id = device_id
        self._calls = calls
        self._tried = threading.Event()
        self._thread = LoopThread("homey", self._run)
        self.triggers = Triggers(self._thread)

    def start(self) -> None:
        self._thread.start()
        self._tried.wait(timeout=1)  # so that the port is open when the daemon says that it is ready

    def stop(self) -> None:
        self._thread.stop()

    async def _run(self) -> None:
        """Keeps trying: at boot, the address may not be there yet."""
        address = (self._config.bind, self._config.port)
        while True:
            try:
                # Homey takes the port that answers its discovery for the HTTP port.
                with socket.create_server(address) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
                    udp.bind(address)
                    log.info("Homey can find this cabinet as %s, on %s:%d", self._id, *address)
                    self._tried.set()
                    await self._serve(tcp, udp)
            except OSError as error:
                if not self._tried.is_set():
                    why, cure = reason_of(error), "if that lasts, change homey.bind or homey.port"
                    log.warning("cannot listen for Homey on %s:%d yet (%s): %s", *address, why, cure)
                self._tried.set()
            await asyncio.sleep(RETRY_S)

    async def _serve(self, tcp: socket.socket, udp: socket.socket) -> None:
        app = web.Application(client_max_size=MAX_BODY)
        app.router.add_route("*", "/{path:.*}", self._respond)
        async with asyncio.TaskGroup() as tasks:
            for job in (serve(app, tcp, LIMITS), self._be_found(udp), self.triggers.run()):
                tasks.create_task(job)

    async def _be_found(self, udp: socket.socket) -> None:
        udp.setblocking(False)
        while True:
            with suppress(OSError):
                data, sender = await asyncio.get_running_loop().sock_recvfrom(udp, 64)
                if data.rstrip(b"\0") == b"homeyduino" and self._allows(sender[0]):
                    udp.sendto(json.dumps(self._index()).encode(), sender)
            await asyncio.sleep(LIMITS.rest_s)

    async def _respond(self, request: web.Request) -> web.Response:
        try:
            response = await self._answer(request, request.remote or "")
        except Refused as refusal:
            response = _error(400, str(refusal))
        except web.HTTPRequestEntityTooLarge:
            response = _error(400, f"a body has at most {MAX_BODY} bytes")
        response.force_close()  # or the hub might send its next call just as the connection's time is up
        return response

    async def _answer(self, request: web.Request, caller: str) -> web.Response:
        if not self._allows(caller):
            raise Refused("this cabinet answers only the hub that homey.hub names")
        if "Origin" in request.headers:
            raise Refused("a web page may not call the cabinet")
        body = (await request.read()).decode(errors="replace")
        match request.method, request.match_info["path"]:
            case "GET", "":
                return web.json_response(self._index())
            case "POST", "sys/setmaster":
                self._set_master(body, caller)
                result = True
            case "POST", path if path in self._calls:
                result = await asyncio.wrap_future(self._calls[path](body))
            case _:
                return _error(404, "no such call")
        return web.json_response({"t": "Boolean", "r": result})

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


def _error(status: int, why: str) -> web.Response:
    return web.json_response({"t": "err", "r": why}, status=status)
