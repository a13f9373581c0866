"""The pages, in real browsers."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests import needs
from tests.bridges.network import free_port
from tests.browser.driving import PATIENCE_SECONDS, daemon, until
from tests.browser.firefox import firefox
from tests.scoreboard.pages import FITS, TV, join, press, rows, sign_in
from tests.scoreboard.room import Caller
from tests.storage.troubles import run_sql

pytestmark = pytest.mark.slow

NAMES = ["Ann", "민준", "Zoë", "<i>Di</i>", "Ed", "ليلى", "Roth, Gus", "Hal"]
# The strikes go round the four targets, which give 100 the first time and 200 the second.
PINBALL = dict(zip(NAMES, [100, 200, 300, 400, 600, 800, 1000, 1200], strict=True))
QUICK_GAMES = """
oled = false
arduino = false
games.pinball.ms_per_point = 1_000_000
[games.lightgame]
turns = 1
intro_ms = 500
result_ms = 500
wait_ms = 500
extra_wait_mean_ms = 100
too_soon_ms = 0
timeout_ms = 60_000
"""


class Buttons:
    """The virtual cabinet of a real daemon."""

    def __init__(self, socket):
        self._socket = socket

    def tap(self, *names):
        for name in names:
            self._socket.send(f"down {name}")
            self._socket.send(f"up {name}")

    def next_light(self):
        while not (colour := json.loads(self._socket.recv(PATIENCE_SECONDS)).get("views.rgb")):
            pass
        return colour


@contextmanager
def until_the_power_is_cut(folder):
    log, command = folder / "log", [sys.executable, "-m", "arcade", "run", "--cabinet", "virtual"]
    options = ["--port", "0", "--config", folder / "arcade.toml", "--state-dir", folder]
    with log.open("w") as output, subprocess.Popen([*command, *options], stderr=output) as process:
        try:
            until(log.read_text, lambda text: "the scoreboard is at" in text)
            address = re.search(r"virtual cabinet is at http(\S+)", log.read_text())[1]
            with connect(f"ws{address}socket", proxy=None, max_queue=None, close_timeout=0) as socket:
                yield Buttons(socket)
        finally:
            process.kill()
    assert "Traceback" not in log.read_text()


def test_a_night_of_eight_over_two_games_with_the_daemon_killed_in_the_middle(visit, tmp_path, cli):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    api = Caller(url)
    web = f'web = {{ enabled = true, bind = "127.0.0.1", port = {port} }}'
    (tmp_path / "arcade.toml").write_text(web + QUICK_GAMES)
    sheet = "\ufeffNo.;Name\r\n" + "".join(f"{n};{name}\r\n" for n, name in enumerate(NAMES, 1))
    (tmp_path / "guests.csv").write_text(sheet, encoding="utf-8")

    def start_match(buttons, names):
        while not api.get("/api/now")["game"]:  # past the last result, and then the call-up
            buttons.tap("green")
            time.sleep(0.4)
        expect(tv.locator(".player .name")).to_have_text(names)

    def finish_lightgame(buttons):
        for _ in range(4):
            buttons.tap(buttons.next_light())
        until(lambda: not api.get("/api/now")["game"])

    with until_the_power_is_cut(tmp_path) as buttons:
        tv = visit(f"{url}tv", TV)
        host = sign_in(visit(f"{url}night"), cli("code", "--state-dir", tmp_path)[1].split()[0])
        host.get_by_label("8 to 20 digits").fill("83741920")  # the first owner chooses a code
        press(host, "Save")
        host.get_by_label("Or read them from a spreadsheet").set_input_files(tmp_path / "guests.csv")
        expect(host.get_by_role("dialog")).to_contain_text("8 names were read.")
        press(host, "Use these")
        host.get_by_label("Lightgame").check()
        host.get_by_label("Pinball").check()
        press(host, "Start the night")
        expect(tv.locator("#next .chip")).to_have_text(NAMES[:4])
        first, last = join(visit(url), "민준"), join(visit(url), "Hal")
        expect(first.locator("#notes")).to_have_text("You are next! Lightgame, on Green.")
        expect(last.locator("#notes")).to_have_text("1 more match, and then you play Lightgame.")

        start_match(buttons, NAMES[:4])
        finish_lightgame(buttons)
        start_match(buttons, NAMES[4:])
        buttons.next_light()
        keys = "SELECT count(*) FROM memory WHERE key = 'checkpoint.lightgame' OR key LIKE 'match.%'"
        until(lambda: run_sql(tmp_path / "arcade.db", keys) == [(2,)])
    expect(tv.get_by_role("status")).to_contain_text("does not answer")

    with until_the_power_is_cut(tmp_path) as buttons:
        expect(tv.get_by_role("status")).to_be_hidden()
        start_match(buttons, NAMES[4:])
        finish_lightgame(buttons)
        for seat, name in enumerate(NAMES):
            if seat % 4 == 0:  # a launch at a result would begin a free game
                until(lambda: not api.get("/api/now")["game"])
                start_match(buttons, NAMES[seat : seat + 4])
            buttons.tap("launch", *(f"target{strike % 4 + 1}" for strike in range(seat + 1)))
            expect(tv.locator(".player", has_text=name)).to_contain_text(f"{name}{PINBALL[name]:,}")
            buttons.tap("drain")
        expect(tv.locator("#glory")).to_have_text("New record!1,200HalPinball")

        times = {row["name"]: row["score"] for row in api.get("/api/scores") if row["game"] == "lightgame"}
        assert sorted(times) == sorted(NAMES)
        # In each game a player gets 8 points, less one for everybody who did better.
        points = {
            name: 16 - sum((times[o] < times[name]) + (PINBALL[o] > PINBALL[name]) for o in NAMES)
            for name in NAMES
        }
        right = [
            [str(1 + sum(other > points[name] for other in points.values())), name, str(points[name])]
            for name in sorted(NAMES, key=points.get, reverse=True)
        ]
        for page, title, table in ((tv, "#title", "#stage"), (first, "#night", "#night")):
            expect(page.locator(title)).to_contain_text("Final standings")
            assert [[row[0], row[1], row[-1]] for row in rows(page, table)] == right
        with host.expect_download() as download:
            host.get_by_text("The standings as CSV").click()
        assert download.value.path().read_text("utf-8-sig").startswith("place,name,points,lightgame,pinball")
        assert all(page.evaluate(FITS) for page in (tv, host, first, last))


def test_a_player_sits_claims_and_sees_her_chart_and_the_owner_erases_her(room, visit):
    phone = join(visit(room.url), "Ann")
    press(phone, "Red")
    expect(phone.get_by_role("button", name="Red")).to_contain_text("Ann")
    room.play_pinball(50, 70)
    press(phone, "Mine")
    expect(phone.locator("#claims button")).to_have_text(["Give back"])
    phone.get_by_role("link", name="Ann").click()
    expect(phone.locator(".chart circle")).to_have_text(["50", "70"])
    press(phone, "Rename")
    phone.get_by_label("The new name").fill("W" * 40)
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", level=1)).to_have_text("W" * 40)

    owner = sign_in(visit(f"{room.url}owner"), room.code())
    owner.get_by_role("button", name="Remove").first.click()
    press(owner.get_by_role("dialog"), "Remove")
    expect(owner.locator("#scores tr")).to_have_count(1)
    assert phone.evaluate(FITS) and owner.evaluate(FITS)
    with owner.expect_download() as download:
        owner.get_by_text("Download a backup").click()
    backup = download.value.path()
    press(owner, "Erase")
    press(owner.get_by_role("dialog"), "Erase")
    expect(phone.locator("main")).to_have_text("Join with a name first.")
    owner.get_by_label("Restore a backup").set_input_files(backup)
    press(owner.get_by_role("dialog"), "Restore")

    expect(owner.get_by_role("alert")).to_have_text("The backup is restored, with 1 more score.")


def test_the_teacher_sees_names_and_the_tv_only_the_chart(room, visit):
    teacher, tv = sign_in(visit(f"{room.url}lesson"), room.code()), visit(f"{room.url}tv", TV)
    tv.clock.install()
    teacher.get_by_label("The names, one to a line").fill("Zebediah\nZenobia")
    teacher.get_by_label("Lights for each pupil").select_option("3")
    press(teacher, "Start the lesson")
    expect(teacher.locator("#next .chip")).to_have_text(["Zebediah", "Zenobia"])
    times = {"red": [260, 200, 210], "green": [300, 300, 300]}
    room.play_lightgame(lambda colour: times[colour].pop(0))
    expect(teacher.locator("#chart")).to_contain_text("Median: 280 ms")
    expect(tv.locator("#stage")).to_contain_text("670")
    tv.clock.run_for(15_000)

    assert rows(teacher, "#pupils")[:2] == [["Zebediah", "200", "210", "223.3"], ["260 · 200 · 210"]]
    expect(tv.locator("#stage")).to_contain_text("6 reactions")
    assert "Ze" not in tv.locator("body").text_content()


def test_firefox_opens_the_tv_and_the_phone(room):
    with firefox(needs.program("firefox-esr", "firefox-esr")) as tab:

        def shows(selector, words):
            until(lambda: words in tab.evaluate(f"document.querySelector('{selector}').innerText"))

        tab.goto(room.url, 390, 664)
        shows("main", "No scores yet")
        tab.click("#name")
        for key in ("A", "n", "n", "Enter"):
            tab.press(key)
        shows("#seats", "Free")
        tab.click("#seats .red")
        shows("#seats", "Ann")
        tab.goto(f"{room.url}tv", 1920, 1080)
        room.tap("launch", "target1")
        shows("#stage", "Ann\n100")

        assert (tab.evaluate(FITS), tab.errors) == (True, [])


def test_the_virtual_cabinet_serves_the_scoreboard_on_loopback_and_links_to_it(tmp_path):
    web = build_opener(ProxyHandler({}))

    def scoreboard():
        with suppress(OSError):  # it starts a moment after the cabinet
            return web.open(f"{url}scoreboard")

    with daemon(tmp_path) as url:
        assert b'href="/scoreboard"' in web.open(url).read()
        page = until(scoreboard)

        assert page.url.startswith("http://127.0.0.1:") and page.url != url
        assert b"What is your name?" in page.read()
