"""A cabinet on virtual time with its real scoreboard on loopback, and the people who use that."""

import json
import threading
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from websockets.sync.client import connect

from arcade import COLOURS, MS, SECOND
from arcade.appliance.web_switch import WebSwitch
from arcade.runtime.door import Door
from arcade.runtime.settings import SettingsService
from arcade.testing import Bench
from arcade.web.server import Server
from tests.browser.driving import PATIENCE_SECONDS, until
from tests.play import next_light, play_ball

ON = "web.enabled = true\nmenu.dark_s = 120\n"  # a long attract show is slow to simulate
OWNER_CODE = "83741920"


class Room(Bench):
    """Time passes only when the test says, but a thread runs whatever the server asks of the cabinet."""

    def __init__(self, *args, config="", is_new=False, **more):
        """The owner of a cabinet that `is_new` has yet to choose a code, which goes into `config_path`."""
        self._turn = threading.RLock()
        guard = "" if is_new or "_code" in config else f'web.owner_code = "{OWNER_CODE}"\n'
        super().__init__(*args, config=ON + guard + config, **more)
        self.door, server, services = Door(self.machine), Server(), self.machine.services
        self.config_path = self.door.state_dir / "settings/arcade.toml"
        settings = SettingsService(self.config_path)
        self.switch = WebSwitch(
            services, lambda: self.door, lambda: server, lambda: settings, ("127.0.0.1", 0)
        )
        self.switch.start()
        self._closing = threading.Event()
        self._attendant = threading.Thread(target=self._attend, daemon=True)
        self._attendant.start()
        self.url = until(lambda: self.switch.site and self.switch.site.url)

    @property
    def text(self):
        with self._turn:
            self.settle()
            return super().text

    def settle(self):
        """The server can answer before the cabinet has shown what was asked of it."""
        self.wait(0)

    def guest(self):
        return Caller(self.url, after_answer=self.settle)

    def player(self, name):
        phone = self.guest()
        phone.id = phone.ok("POST", "/api/me", name=name)["id"]
        return phone

    def owner(self):
        laptop = self.guest()
        laptop.ok("POST", "/api/session", code=self.code())
        return laptop

    def code(self):
        return self.machine.services.scoreboard.new_code()

    def play_pinball(self, *points):
        """A ball for each player, which ends with as many points: it earns ten a second."""
        for each in points:
            play_ball(self, seconds=each // 10)
            self.wait(SECOND)

    def play_lightgame(self, delay):
        """The whole of the game that is called up. `delay(colour)` gives each reaction in milliseconds."""
        self.tap("green")
        while self.machine.services.plays.playing:
            colour = next_light(self)
            self.wait(delay(colour) * MS)
            self.tap(colour)
            self.until(lambda: self.machine.engine.play.phase != "result")

    def called(self):
        """Who the cabinet calls up, by colour."""
        seating = self.machine.services.seating
        return seating.names_of(seating.calls()[0].people)

    def move_on(self):
        """From the result of a match to the next call."""
        self.wait(3 * SECOND)
        self.tap("green")

    def close(self):
        if not self._closing.is_set():
            self.switch.close()
            self._closing.set()
            self._attendant.join()
        super().close()

    def _attend(self):
        while not self._closing.wait(0.003):
            self.settle()

    def _run(self, end, happened):
        with self._turn:
            return super()._run(end, happened)


def by_colour(*values):
    return dict(zip(COLOURS, values, strict=False))


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Any

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Caller:
    """One browser, with its cookies."""

    def __init__(self, url, after_answer=lambda: None):
        self._after_answer = after_answer
        self.address = urlsplit(url).netloc
        self.cookies = SimpleCookie()

    def ask(self, method, path, body=None, headers=(), **fields):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        connection = HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        try:
            body = json.dumps(fields) if fields else body
            connection.request(method, path, body, {"Cookie": cookies, **dict(headers)})
            response = connection.getresponse()
            self.cookies.load(response.headers.get("Set-Cookie", ""))
            answer = Answer(response.status, response.read(), response.headers)
        finally:
            connection.close()
        self._after_answer()
        return answer

    def ok(self, method, path, body=None, **fields):
        answer = self.ask(method, path, body, **fields)
        assert answer.status == 200, answer.body
        return answer.json if "json" in answer.headers["Content-Type"] else answer.body

    def get(self, path):
        return self.ok("GET", path)

    def live(self, **more):
        return connect(f"ws://{self.address}/api/live", proxy=None, open_timeout=PATIENCE_SECONDS, **more)
