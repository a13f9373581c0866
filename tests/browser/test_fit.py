"""The page suits the window, the browser, the cabinet and the moment."""

import pytest

from arcade.games.pinball.tables.cabinet import playfield_of
from arcade.games.pinball.tables.file import CLASSIC
from arcade.names import BUTTONS, COLOURS, INPUTS
from arcade.testing import Bench
from tests import needs
from tests.browser.driving import PHONE, daemon, until, until_equal
from tests.browser.firefox import firefox
from tests.play import play_ball

pytestmark = pytest.mark.slow

UPRIGHT = [(320, 568), (360, 640), (390, 664), (390, 720), (430, 932), (768, 1024)]
SIDEWAYS = [(568, 320), (667, 375), (844, 340), (932, 430), (1024, 600), (1366, 768), (1920, 1080)]
GAMES = [{"title": "Pinball", "launcher": "launch"}, {"title": "Simon Says", "launcher": None}]

# Whatever a visitor needs that is off the window, under something else, too small to touch or to read.
FLAWS = """[...document.querySelectorAll("button, a, #instruction, #oled, .playfield")].flatMap((element) => {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    if (!width) return [];
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    const flaws = {
        outside: left < 0 || top < 0 || right > innerWidth || bottom > innerHeight,
        covered: !element.contains(onTop),
        small: element.matches("button, a") && Math.min(width, height) < 24,
        unreadable: parseFloat(getComputedStyle(element).fontSize) < 10,
    };
    const name = element.dataset.input ?? (element.id || element.className);
    return Object.keys(flaws).filter((flaw) => flaws[flaw]).map((flaw) => `${name} is ${flaw}`);
})"""


@pytest.mark.parametrize("moment", ["menu", "pinball", "question"])
def test_every_control_and_the_instruction_are_in_sight_at_every_size(server, visit, moment):
    server.tell(playfield=playfield_of(CLASSIC), games=GAMES, moment=moment, scoreboard=True)
    totals = [f"{colour.title()}  12345" for colour in COLOURS]
    server.tell(question=["Carry on?", "Pinball", *totals, "Green: yes", "Red: no, forget it"])
    visitor = visit(server.url, PHONE)

    for width, height in UPRIGHT + SIDEWAYS:
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert visitor.page.evaluate(FLAWS) == [], (width, height)
        assert visitor.page.locator("[data-input]:visible").count() == len(INPUTS)
        assert moment != "pinball" or visitor.button("Plunger").is_visible()


def test_the_instruction_names_only_what_this_cabinet_has_and_what_works_now(board, server, visit):
    visitor = visit(server.url)
    table, plunge = playfield_of(CLASSIC), "Hold ↓ and let go to launch a ball."
    no_buttons = ("launch", "drain")

    for inputs, playfield, games, moment, instruction in [
        (INPUTS, table, GAMES, "menu", f"← and → browse, and Enter starts. {plunge}"),
        (INPUTS, table, GAMES, "game", "Hold Black to leave."),
        (INPUTS, table, GAMES, "pinball", f"{plunge} Hold Black to leave."),
        (INPUTS, table, GAMES, "asleep", "The cabinet is asleep. Press any button to wake it."),
        (no_buttons, table, GAMES[:1], "asleep", f"The cabinet is asleep. {plunge}"),
        (no_buttons, None, GAMES[:1], "pinball", "Launch starts a ball, and Drain ends it."),
        (COLOURS, None, GAMES[1:], "greeting", "Press Green to start."),
        (COLOURS, None, GAMES[1:], "game", ""),
        (BUTTONS, None, GAMES[1:], "blank", "Hold Black to start."),
    ]:
        board.inputs = inputs
        server.tell(playfield=playfield, games=games, moment=moment)

        until_equal(visitor.instruction, instruction)
        is_dark = moment in ("asleep", "blank")
        assert visitor.page.locator("#asleep").text_content() == (instruction if is_dark else "")


def test_the_page_has_the_cabinets_language_its_lcd_and_its_scoreboard(tmp_path, visit):
    with daemon(tmp_path, 'language = "de"\noled = false\n[lcd]') as url:
        page = visit(url).page
        until(lambda: "Simon" in (page.locator("#lcd").get_attribute("data-text") or ""))

        assert page.locator("html").get_attribute("lang") == "de"
        assert page.locator("[data-input=red] .name").text_content() == "Rot"
        with page.expect_popup() as opened:
            page.locator("#scoreboard").click()
        assert opened.value.request.get(opened.value.url + "api/now").json()["game"] is None


def test_the_offer_of_a_saved_game_names_its_players_and_scores(tmp_path, visit):
    with Bench("pinball", players=2, state_dir=tmp_path / "state") as table:
        play_ball(table, "target1", seconds=3)

    with daemon(tmp_path) as url:
        offer = "Carry on? · Pinball · Red  130 · Green  0 · Green: yes · Red: no, forget it"
        until_equal(visit(url).instruction, offer)


def test_firefox_plays_by_keyboard_and_mouse(tmp_path):
    with firefox(needs.program("firefox-esr", "firefox-esr")) as tab, daemon(tmp_path) as url:

        def digits():
            return tab.evaluate(
                "[...document.querySelectorAll('.digit')].map((d) => d.ariaLabel.at(-1)).join('')"
            )

        def instruction():
            return tab.evaluate("document.querySelector('#instruction').textContent")

        tab.goto(url, 844, 340)
        until(instruction)
        assert tab.evaluate(FLAWS) == []
        tab.press("m")
        tab.click("[data-input=blue]")
        until_equal(lambda: digits()[0], "3")
        assert instruction() == "← and → browse, and Enter starts. Hold ↓ and let go to launch a ball."
        tab.press("ArrowDown")

        until(digits, str.isdecimal)
        assert tab.evaluate(FLAWS) == []
        assert tab.errors == []
