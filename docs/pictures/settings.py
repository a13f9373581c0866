"""Takes settings.png again: PYTHONPATH=. python docs/pictures/settings.py"""

import io
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.driving import chromium
from tests.settings.owner import CODE, PHONE, Cabinet, sign_in

WIDTH, HEIGHT = PHONE["viewport"].values()
GAP = 12


def views(page):
    page.get_by_role("link", name="Games and rules").wait_for()
    yield page.screenshot()
    page.get_by_role("link", name="Games and rules").click()
    page.get_by_role("link", name="Pinball").click()
    page.locator('[data-key="games.pinball.balls"] select').select_option("3")
    yield page.screenshot()
    page.evaluate("location.hash = 'switches'")
    page.locator('[data-key="inputs.red"] select').select_option(label="GPIO6 (pin 31)")
    yield page.screenshot()


if __name__ == "__main__":
    sheet = Image.new("RGBA", (3 * WIDTH + 2 * GAP, HEIGHT))
    with (
        TemporaryDirectory() as folder,
        closing(Cabinet(Path(folder), "")) as cabinet,
        chromium(shutil.which("chromium")) as browser,
    ):
        sign_in(page := browser.new_context(**PHONE).new_page(), cabinet.url, CODE)
        for n, view in enumerate(views(page)):
            sheet.paste(Image.open(io.BytesIO(view)), (n * (WIDTH + GAP), 0))
    sheet.save(Path(__file__).with_suffix(".png"), optimize=True)
