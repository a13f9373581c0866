"""Starts the daemon and Chromium, and uses the page as a visitor does. docs/pictures.py shares it."""

import contextlib
import os
import re
import subprocess
import sys
import time

from playwright.sync_api import sync_playwright

from arcade.text.ocr import read_text

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_SECONDS = 90

READ_OLED = """canvas => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const cell = width / 128;
    const pixel = (x, y) => (data[4 * cell * (y * width + x) + 3] ? "#" : ".");
    const row = (y) => Array.from({ length: 128 }, (_, x) => pixel(x, y)).join("");
    return Array.from({ length: 64 }, (_, y) => row(y));
}"""

# Every ink is bright in some channel, and neither background is.
READ_TFT = """image => {
    const pen = new OffscreenCanvas(160, 128).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, 160, 128);
    const pixel = (at) => (Math.max(...data.subarray(4 * at, 4 * at + 3)) > 127 ? "#" : ".");
    const row = (y) => Array.from({ length: 160 }, (_, x) => pixel(160 * y + x)).join("");
    return Array.from({ length: 128 }, (_, y) => row(y));
}"""

# Kept in the page, since a flash can come and go between two looks from outside.
NOTE_FLASHES = """() => {
    window.flashes = [];
    const note = ({ target, oldValue }) => {
        if (target.matches(".lit") && !oldValue.includes("lit")) flashes.push(target.dataset.lamp);
    };
    new MutationObserver((changes) => changes.forEach(note)).observe(
        document.querySelector("#lamps"),
        { subtree: true, attributeFilter: ["class"], attributeOldValue: true },
    );
}"""


def until(look, holds=bool, seconds=PATIENCE_SECONDS):
    """Returns the first sight that `holds`."""
    deadline = time.monotonic() + seconds
    while not holds(sight := look()):
        assert time.monotonic() < deadline, f"gave up waiting, and last saw {sight!r}"
        time.sleep(0.02)
    return sight


def until_equal(look, expected):
    until(look, lambda sight: sight == expected)


@contextlib.contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@contextlib.contextmanager
def daemon(folder, config="", port=0):
    """Runs `arcade run` with its files in `folder`, and gives its URL."""
    settings, log = folder / "arcade.toml", folder / "daemon.log"
    settings.write_text(config)
    command = [sys.executable, "-m", "arcade", "run"]
    options = ["--cabinet", "virtual", "--port", str(port), "--state-dir", folder / "state"]
    environment = {name: value for name, value in os.environ.items() if name != "GPIOZERO_PIN_FACTORY"}
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *options, "--config", settings], stdout=output, stderr=output, env=environment
        )

    def url():
        assert process.poll() is None, log.read_text()
        return re.search(r"http://127\.0\.0\.1:\d+/", log.read_text())

    try:
        yield until(url)[0]
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
    assert process.returncode == 0 and "Traceback" not in log.read_text(), log.read_text()


class Visitor:
    """One tab. It finds buttons by their accessible names and keys by their labels."""

    def __init__(self, page, url):
        self.page = page
        self.errors = []
        page.on("pageerror", self.errors.append)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.goto(url)
        until(self.connected)
        page.evaluate(NOTE_FLASHES)

    def connected(self):
        return self.page.get_by_role("status").text_content() == ""

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^\\s*{name}\\s*$", re.IGNORECASE))

    def key(self, name):
        return self.button(name).get_attribute("aria-keyshortcuts")

    def centre(self, name):
        box = self.button(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, name, times=1):
        key = self.key(name)
        for _ in range(times):
            self.page.keyboard.press(key)

    @contextlib.contextmanager
    def holding(self, name):
        self.page.keyboard.down(self.key(name))
        yield
        self.page.keyboard.up(self.key(name))

    def oled(self):
        return " ".join(read_text(self.page.eval_on_selector("#oled", READ_OLED)))

    def tft(self):
        """Without spaces: the TFT's type is fixed-width, so a narrow letter reads as a gap."""
        return "".join(read_text(self.page.eval_on_selector("#tft", READ_TFT))).replace(" ", "")

    def read(self, phrase, screen=None):
        """Waits for a screen, by default the OLED, to show a regular expression in either case."""
        return until(screen or self.oled, lambda text: re.search(phrase, text, re.IGNORECASE))

    def instruction(self):
        return self.page.locator("#instruction").text_content()

    def lamps(self):
        lit = (label for label in self._labels(".lamp[data-lamp]") if label.endswith("lit"))
        return [label.removesuffix(" lamp: lit").lower() for label in lit]

    def flashes(self):
        """Every lamp that has come on since the last call."""
        return self.page.evaluate("flashes.splice(0)")

    def rgb(self):
        colour = self._labels("#rgb")[0].split(": ")[1]
        return None if colour == "dark" else colour.lower()

    def digits(self):
        """Such as `["4", "1.", "dark", "segments a"]`."""
        return [label.split(": ")[1] for label in self._labels(".digit")]

    def _labels(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map((each) => each.ariaLabel)")
