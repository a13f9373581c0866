"""A stand-in for Homey, on the standard library's HTTP client and server."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.bridges.network import HERE, PATIENCE, eventually

YES = (200, {"t": "Boolean", "r": True})
NO = (200, {"t": "Boolean", "r": False})


def refusal(why, status=400):
    return status, {"t": "err", "r": why}


class Hub:
    def __init__(self, cabinet, address="127.0.0.2"):
        self.cabinet = cabinet
        self.address = address
        self.device = (HERE, cabinet.machine.config.homey.port)
        self.triggers = []  # (name, argument)
        self.flow = lambda name, argument: None
        self.answering = threading.Event()
        self.answering.set()
        self.port = 0
        self.listen()

    def listen(self):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                assert self.headers["Content-Type"] == "application/json"
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                assert body["type"] == {bool: "Boolean", int: "Number"}[type(body["argument"])]
                trigger = self.path.removeprefix("/emit/trg/"), body["argument"]
                hub.flow(*trigger)
                hub.triggers.append(trigger)
                hub.answering.wait()
                self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")

        self._server = ThreadingHTTPServer((self.address, self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def udp(self):
        udp = socket.socket(type=socket.SOCK_DGRAM)
        udp.bind((self.address, 0))
        udp.settimeout(PATIENCE)
        return udp

    def discover(self):
        """The index, and where it came from."""
        with self.udp() as udp:
            udp.sendto(b"homeyduino\0", self.device)
            index, source = udp.recvfrom(2048)
        return json.loads(index), source

    def pair(self):
        _, self.device = self.discover()
        assert self.post("/sys/setmaster", f"{self.address}:{self.port}") == YES
        return self

    def request(self, method, path, body=None, **headers):
        with closing(HTTPConnection(*self.device, PATIENCE, (self.address, 0))) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def post(self, path, body="", **headers):
        """A request, while the cabinet runs its jobs."""
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(self.request, "POST", path, body, **headers)
            eventually(answer.done, self.cabinet)
        return answer.result()

    def heard(self, count):
        eventually(lambda: len(self.triggers) >= count, self.cabinet)
        return self.triggers
