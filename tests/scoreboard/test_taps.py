"""No tap acts on what came under the finger a moment ago. The page is made here, of the shared scripts."""

import pytest

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
HTML = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/style.css">"""
SCRIPT = """async () => {
  const { $, ask, button, el, redraw } = await import("/ui.js");
  const note = (deed) => done.push(deed);
  const claim = (id) => { note(id); list(rows.filter((other) => other !== id)); };
  const row = (id) => el("li.row", { "data-id": id }, el("span.grow", "50"), button("Mine", () => claim(id)));
  window.done = [];
  window.list = (ids) => redraw($("ul"), (window.rows = ids).map(row));
  window.erase = async () => note((await ask("Erase?", "Yes")) ? "erased" : "kept");
  window.place = ({ x, y }) => {
    const control = document.body.appendChild(button("Erase", erase));
    Object.assign(control.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 15}px` });
  };
  const box = el("label.choice", el("input", { type: "checkbox", onchange: () => note("ticked") }), "Tick");
  document.body.append(el("main", el("ul"), box));
  list([1, 2, 3]);
}"""


@pytest.fixture
def phone(browser, room):
    """Its clock stands still but for `wait`, so that taps are as far apart as a test says."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.route("**/trial", lambda route: route.fulfill(body=f"{HTML}<body>", content_type="text/html"))
        page.goto(f"{room.url}trial")
        page.clock.pause_at(3600)
        page.evaluate(SCRIPT)
        page.clock.run_for(1000)
        yield page


def middle(page, words):
    box = page.get_by_text(words, exact=True).first.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(page, spot, then_ms):
    page.touchscreen.tap(**spot)
    page.screenshot(clip={**spot, "width": 1, "height": 1})  # a dialog closes with the next frame
    page.clock.run_for(then_ms)


@pytest.mark.parametrize("gap_ms", [200, 220])
def test_a_double_tap_claims_one_row_and_a_later_tap_the_next(phone, gap_ms):
    spot = middle(phone, "Mine")
    tap(phone, spot, gap_ms)
    tap(phone, spot, 1000)
    assert phone.evaluate("done") == [1]

    tap(phone, spot, 0)
    assert phone.evaluate("done") == [1, 2]


@pytest.mark.parametrize("gap_ms", [200, 220])
def test_a_double_tap_neither_answers_a_dialog_nor_reaches_what_that_covered(phone, gap_ms):
    phone.evaluate("void erase()")
    spot = middle(phone, "Yes")
    phone.keyboard.press("Escape")
    phone.wait_for_selector("dialog", state="detached")
    phone.evaluate("spot => { done.length = 0; place(spot); }", spot)
    phone.clock.run_for(1000)

    tap(phone, spot, gap_ms)
    tap(phone, spot, 1000)
    assert (phone.locator("dialog").count(), phone.evaluate("done")) == (1, [])
    tap(phone, spot, gap_ms)
    tap(phone, spot, 1000)
    assert (phone.locator("dialog").count(), phone.evaluate("done")) == (0, ["erased"])


def test_what_the_cabinet_has_just_moved_takes_no_tap_and_what_stayed_does(phone):
    phone.evaluate("list([1, 2, 3, 4])")
    phone.clock.run_for(200)
    tap(phone, middle(phone, "Tick"), 0)
    tap(phone, middle(phone, "Mine"), 0)

    assert phone.evaluate("done") == [1]


def test_scrolling_and_keys_never_wait(phone):
    phone.evaluate("list(Array.from({ length: 60 }, (_, id) => id))")
    phone.clock.run_for(1000)
    spot, height = middle(phone, "Mine"), phone.locator("li").first.bounding_box()["height"]
    phone.evaluate("by => new Promise((done) => { onscroll = done; scrollBy(0, by); })", 10 * height)
    tap(phone, spot, 0)
    phone.get_by_text("Mine").nth(10).focus()
    phone.keyboard.press("Enter")

    assert phone.evaluate("done") == [10, 11]
