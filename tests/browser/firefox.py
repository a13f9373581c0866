"""Drives Debian's Firefox through WebDriver BiDi. Playwright can drive only a build of its own."""

import base64
import contextlib
import json
import subprocess
import tempfile
from pathlib import Path

from websockets.sync.client import connect

from tests.browser.driving import PATIENCE_SECONDS, until

KEYS = {"Enter": "\ue006", "Tab": "\ue004", "Space": " ", "ArrowDown": "\ue015", "ArrowLeft": "\ue012"}


@contextlib.contextmanager
def firefox(path):
    """Gives its one tab."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            note = Path(profile, "WebDriverBiDiServer.json")
            port = json.loads(until(lambda: note.exists() and note.read_text()))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)


class FirefoxTab:
    def __init__(self, socket):
        self.errors = []  # what the pages' scripts have thrown
        self._socket = socket
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def goto(self, url, width=1366, height=768):
        size = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        answer = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def press(self, key):
        steps = [{"type": step, "value": KEYS.get(key, key)} for step in ("keyDown", "keyUp")]
        self._act("key", steps)

    def click(self, selector):
        until(lambda: not self.evaluate(f"document.querySelector({json.dumps(selector)}).ariaDisabled"))
        box = self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")
        centre = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        clicks = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **centre}, *clicks])

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])

    def _act(self, device, steps):
        actions = [{"type": device, "id": device, "actions": steps}]
        self._ask("input.performActions", context=self._tab, actions=actions)

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(2 * PATIENCE_SECONDS)))["type"] == "event":
            if answer["params"]["type"] == "javascript" and answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]
