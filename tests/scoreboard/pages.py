"""What a visitor does on the pages, in a real browser."""

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

TV = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
FITS = "document.documentElement.scrollWidth <= innerWidth"


def press(page, name):
    page.get_by_role("button", name=name).click()


def join(page, name):
    page.get_by_label("What is your name?").fill(name)
    press(page, "Join")
    expect(page.locator("#me")).to_contain_text(name)
    return page


def sign_in(page, code):
    page.get_by_label("The code").fill(code)
    page.keyboard.press("Enter")
    return page


def rows(page, within):
    script = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    return page.eval_on_selector_all(f"{within} tbody tr", script)
