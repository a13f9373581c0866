"""A real daemon with its web on, and an owner who uses the settings page or its routes."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

CODE = "83741920"
API = "/api/settings"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
PATIENCE = 180  # seconds
SYSTEMDS = ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID", "RUNTIME_DIRECTORY", "JOURNAL_STREAM")


def until(look):
    """Returns the first sight that is something. The cabinet may be away meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, HTTPException):
            if sight := look():
                return sight
        time.sleep(0.05)
    raise AssertionError("gave up waiting")


class Cabinet:
    """`before` runs in the daemon's process before it starts."""

    def __init__(self, folder, config, cabinet="virtual", before="", **env):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.path, self.state, self._log = folder / "etc/arcade.toml", folder / "state", folder / "log"
        self.path.parent.mkdir(exist_ok=True)
        web = f'[web]\nenabled = true\nbind = "127.0.0.1"\nport = {port}\nowner_code = "{CODE}"\n'
        self.path.write_text(f"{config}\n{web}")
        args = ["run", "--cabinet", cabinet, "--port", "0", "--state-dir", self.state, "--config", self.path]
        self._command = [sys.executable, "-c", f"{before}\nimport arcade.__main__", *args]
        self._env = {key: value for key, value in os.environ.items() if key not in SYSTEMDS} | env
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.start()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)
        until(lambda: self.process.poll() is not None or self.ask("GET", "/api/session"))
        assert self.process.poll() is None, self.log

    def close(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def ask(self, method, path, body=None):
        """The status of the answer, and its JSON or its text."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            answer = self.opener.open(Request(self.url + path, data, method=method), timeout=PATIENCE)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            text = answer.read().decode()
            return answer.status, json.loads(text) if "json" in answer.headers["Content-Type"] else text

    def sign_in(self):
        assert self.ask("POST", "/api/session", {"code": CODE})[0] == 200
        return self

    def status(self):
        return self.ask("GET", f"{API}/status")[1]

    def after_restart(self, run):
        return until(lambda: (status := self.status())["run"] != run and status)


def sign_in(page, url, code):
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(f"{url}/settings")
    page.locator("input[autocomplete=one-time-code]").fill(code)
    page.keyboard.press("Enter")  # the button's words are in the cabinet's language


def change_a_pin_a_rule_and_the_language(page):
    """The green lamp goes to GPIO14, pinball gets three balls, and the cabinet speaks German."""
    page.get_by_role("link", name="Lamps and digits").click()
    page.locator('[data-key="lamps.green"] select').select_option(label="GPIO14 (pin 8)")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Games and rules").click()
    page.get_by_role("link", name="Pinball").click()
    page.locator('[data-key="games.pinball.balls"] select').select_option("3")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Pinball").wait_for()
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Language").click()
    page.locator("[data-key=language] select").select_option(label="Deutsch")
    page.get_by_text("3 changes").wait_for()
    page.get_by_role("button", name="Save").click()
    page.locator("html[lang=de] [data-key=language]").wait_for()
