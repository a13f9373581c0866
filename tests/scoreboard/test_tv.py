"""The TV's page at every size of night, and in a television's old browser. It is fed what a cabinet sends."""

import json
import subprocess
from itertools import cycle, islice, product
from pathlib import Path

import pytest

from arcade import COLOURS
from tests import needs
from tests.scoreboard.room import Room

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
GAMES = ["Lightgame", "Pinball", "Simon", "Moles", "Quiz", "Quick draw", "Stop the clock"]
SHORT = ["Ann", "민준", "Zoë", "Omar", "Chidi", "Björn", "Priya"]
LONG = [
    "W" * 40,
    "Maximiliane Hohenzollern-Sigmaringen Jr.",
    "민" * 40,
    "Al",
    "MWMWMWMWMWMW " * 3 + "M",
    "ليلى",
]
# The page's socket and its request for the tables are answered from here.
FEED = """
window.WebSocket = class { constructor() { window.socket = this; } };
const headers = new Map([["Content-Type", "json"]]);
window.fetch = async () => ({ ok: true, headers, text: async () => tables });
window.feed = async (now, tables) => { window.tables = tables; socket.onmessage({ data: now }); };
"""
# Every line of text must lie within the screen and each box around it, and be large enough to read.
FAULTS = """() => {
  const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, range = new Range();
    range.selectNodeContents(text);
    const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
    if (!text.data.trim() || !range.getClientRects().length || text.parentElement.closest("svg")) continue;
    if (size < innerHeight / 50) faults.push(`too small: ${text.data}`);
    for (let box = text.parentElement; box; box = box.parentElement) {
      if (!box.matches("body, header, .card, .player, .name, .chip, td, th")) continue;
      const [room, used] = [box.getBoundingClientRect(), range.getBoundingClientRect()];
      const leading = size / 4; // a font's box is taller than its letters
      const fits = used.left >= room.left - 1 && used.right <= room.right + 1 &&
        used.top + leading >= room.top && used.bottom - leading <= room.bottom;
      if (box.matches(".chip") && text.data === "Winner") break; // it sits on its tile's edge
      if (!fits) faults.push(`out of ${box.localName}.${box.className}: ${text.data}`);
    }
  }
  return faults;
}"""


class Tv:
    def __init__(self, page, quiet):
        self.page, self._quiet, self._count = page, quiet, 0

    def feed(self, tables, **now):
        self._count += 1
        now = self._quiet | {"revision": self._count} | now
        self.page.evaluate("([now, tables]) => feed(now, tables)", [json.dumps(now), json.dumps(tables)])

    def end_a_game(self, tables, names, *, record=False, **now):
        scores = [1_234_560 - seat for seat in range(len(names))]
        last = {"mark": self._count, "title": "Pinball", "names": names, "scores": scores, "winners": ["red"]}
        last |= {"best": scores[0], "record": record, "table": {"title": "Pinball", "rules": ""}, "ids": [1]}
        self.feed(tables, last=last, **now)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def faults(self):
        return self.page.evaluate(FAULTS)


@pytest.fixture(scope="module")
def cabinet():
    with Room() as room:
        yield room


@pytest.fixture
def tv(browser, cabinet):
    errors = []
    with browser.new_context(viewport={"width": 1920, "height": 1080}) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.add_init_script(FEED)
        page.goto(f"{cabinet.url}tv")
        tv = Tv(page, cabinet.guest().get("/api/now"))
        tv.feed(cabinet.guest().get("/api/tables"))
        yield tv
    assert errors == []


def night_of(players, games, pool):
    """The tables, the first group by colour, and the calls."""
    names = list(islice(cycle(pool), players))
    rows = [
        {"place": n + 1, "id": str(n), "name": name, "total": games * (players - n), "away": n == 3}
        | {"bests": [2345, 1_234_560, 12, 42, 300, 187, 35][:games]}
        for n, name in enumerate(names)
    ]
    top = [{"id": n, "name": name, "score": 1_234_570 - 10 * n} for n, name in enumerate(names[:10])]
    lists = {"today": top, "all_time": top[::-1], "venue": [row | {"at": "Bar"} for row in top]}
    tables = {name: [{"title": "Pinball", "rules": "", "rows": rows}] for name, rows in lists.items()}
    tables["night"] = {"kind": "points", "games": GAMES[:games], "rows": rows, "is_over": False}
    group = dict(zip(COLOURS, names, strict=False))
    calls = [{"title": GAMES[games - 1], "names": group}] * 3
    return tables | {"address": "http://192.168.100.200:8422/"}, group, {"night": "points", "next": calls}


@pytest.mark.parametrize("height", [720, 1080])
def test_no_name_is_clipped_at_any_size_of_night(tv, height):
    tv.page.set_viewport_size({"width": height * 16 // 9, "height": height})
    nights = [*product((2, 6, 11), (1, 3, 7)), (8, 2), (8, 4), (8, 5), (8, 6), (200, 7)]
    for (players, games), pool in product(nights, (SHORT, LONG)):
        tables, group, calls = night_of(players, games, pool)
        tv.end_a_game(tables, group, **calls)
        tv.page.clock.run_for(8000)

        assert tv.texts("#title") == ["Standings"]
        assert tv.texts("#next .chip") == list(group.values())
        assert tv.faults() == [], (players, games)
        assert pool is LONG or tv.texts("td [style*=break-word]") == [], (players, games)


@pytest.mark.parametrize("height", [720, 1080])
def test_no_name_is_clipped_in_play_at_a_result_or_in_a_table(tv, height):
    tv.page.set_viewport_size({"width": height * 16 // 9, "height": height})
    for players, pool in product((1, 2, 10), (SHORT, LONG)):
        tables, group, _ = night_of(players, 1, pool)
        tables["night"] = None
        for stations in ([], [[3, 5]] * len(group)):
            tv.feed(
                tables, game="any", title="Any", names=group, scores=[10**9] * len(group), stations=stations
            )
            assert (tv.texts(".player .name"), tv.faults()) == (list(group.values()), [])
        tv.end_a_game(tables, group, record=True, seats=group)
        for lasts in (6000, 8000, 10_000, 10_000, 10_000):  # the record, the result, and the three lists
            assert tv.faults() == []
            tv.page.clock.run_for(lasts)


def test_every_page_of_long_standings_comes_up_though_games_break_in(tv):
    tables, group, calls = night_of(200, 7, LONG)
    places = set()
    for _ in range(10):
        tv.end_a_game(tables, group, **calls)
        for wait in (8000, 10_000, 6000):
            tv.page.clock.run_for(wait)
            places.update(map(int, tv.texts("td.place")))
            assert tv.faults() == []
        tv.page.clock.run_for(6000)

    assert places == set(range(1, 201))


def test_short_names_leave_room_for_each_of_seven_games(tv):
    tables, _, calls = night_of(8, 7, SHORT)
    tv.feed(tables, **calls)

    assert tv.texts("th:visible") == [*GAMES, "Points"]


def test_a_games_table_stands_beside_its_result_and_is_the_next_slide(tv):
    tables, group, _ = night_of(3, 1, SHORT)
    other = {"title": "Lightgame", "rules": "", "rows": [{"id": 9, "name": "Bo", "score": 5}]}
    tv.end_a_game(tables | {"night": None, "today": [other, *tables["today"]]}, group)
    assert (tv.texts("td.name"), tv.texts(".fresh .name")) == (SHORT[:3], [SHORT[1]])

    tv.page.clock.run_for(8000)
    assert tv.texts("#title") == ["Pinball"]


def lacking(scripts, sheets, elements):
    node = needs.program("node", "nodejs")
    subprocess.run(["make", "-s", "node_modules/.package-lock.json"], cwd=ROOT, check=True)
    page = json.dumps({"scripts": scripts, "sheets": sheets, "elements": elements})
    return json.loads(subprocess.check_output([node, ROOT / "tests/js/old-browser.mjs"], input=page.encode()))


def test_chromium_68_lacks_nothing_that_the_page_uses(tv, cabinet):
    files = []
    tv.page.on("request", lambda request: files.append(request.url.removeprefix(cabinet.url)))
    tv.page.reload()
    tables, group, calls = night_of(8, 2, SHORT)
    tv.feed(tables, **calls)
    tv.end_a_game(tables, group, record=True, **calls)
    scripts, sheets = (
        {name: cabinet.guest().get(f"/{name}").decode() for name in files if name.endswith(suffix)}
        for suffix in (".js", ".css")
    )
    elements = tv.page.eval_on_selector_all(
        "*", "all => all.map((e) => [e.localName, ...e.getAttributeNames()])"
    )

    assert {"tv.js", "ui.js", "words.js", "tv.css", "palette.css"} <= {*scripts, *sheets}
    assert lacking(scripts, sheets, elements) == []


def test_that_check_finds_what_came_after_chromium_68():
    scripts = [
        "a?.b",
        "a ??= 1",
        "await a",
        "1_000",
        "class A { b = 1 }",
        "a.at(-1)",
        "a.flat()",
        "a.flatMap(b)",
    ]
    scripts += ["a.replaceChildren()", "a.replaceAll(b)", "Object.hasOwn(a)", "Object.fromEntries(a)"]
    scripts += ["event.submitter", "structuredClone(a)", "globalThis.a"]
    rules = ["display: flex; gap: 1px", "inset: 0", "aspect-ratio: 1", "margin-inline: 0", "height: 1dvh"]
    rules += ["width: min(1px, 2%)", "width: clamp(1px, 2%, 3px)", "overflow-wrap: anywhere"]
    rules += ["background: conic-gradient(red, blue)", "b { top: 0 }"]
    sheets = [*(f"a {{ {rule} }}" for rule in rules), ":is(a) {}", "@layer a {}", "@media (width > 1px) {}"]

    found = lacking(*({text: text for text in kind} for kind in (scripts, sheets)), [["img", "loading"]])

    missed = [text for text in scripts + sheets if not any(line.startswith(f"{text}: ") for line in found)]
    assert (missed, found[-1]) == ([], "<img loading>")
