"""Takes the pictures in docs/pictures/ by playing each game in Chromium. `make pictures` runs it."""

import io
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser import plays
from tests.browser.driving import LAPTOP, PHONE, Visitor, chromium, daemon

FOLDER = Path(__file__).with_name("pictures")
SETTLE_MS = 100  # the screens follow the lamps over I2C
GAP = 40  # between the shots of one picture
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}

# Stops the page's animation as the ball flies up from a flipper. It gives false if the ball drains first.
FREEZE_A_SHOT = """() => new Promise((done) => {
    const began = performance.now();
    let last = 0;
    (function look(now) {
        const y = document.querySelector(".ball").transform.baseVal[0].matrix.f;
        if (y > 200) return done(false);
        const isShot = now > began + 5000 && y < last - 2 && y > 135 && y < 160;
        if (isShot && document.querySelector(".pad .down")) {
            window.requestAnimationFrame = () => 0;
            return done(true);
        }
        last = y;
        requestAnimationFrame(look);
    })(began);
})"""


def rally(visitor, pose):
    plays.plunge(visitor)
    plays.flip_for(visitor, seconds=600)
    while not visitor.page.evaluate(FREEZE_A_SHOT):
        plays.plunge(visitor)
    pose()


def menu_and_rally(visitor, pose):
    visitor.read("Simon")
    pose()
    rally(visitor, pose)


# Each picture, its play, config and device, and the part of the page that it shows.
SITTINGS = {
    "simon": (plays.simon, "", LAPTOP, ".displays"),
    "lightgame": (plays.lightgame, plays.SHORT_GAMES, LAPTOP, ".displays"),
    "pinball": (plays.pinball, "", LAPTOP, ".displays"),
    "yut": (plays.yut, "", LAPTOP, ".displays"),
    "cabinet": (rally, "", LAPTOP, "body"),
    "castle": (rally, plays.CASTLE, LAPTOP, "body"),
    "virtual-phone": (menu_and_rally, "", SMALL_PHONE, "body"),
}


def shoot(page, selector, shots):
    page.wait_for_timeout(SETTLE_MS)
    shots.append(page.screenshot(clip=page.locator(selector).bounding_box(), animations="disabled"))


def save(name, shots):
    """A play that posed twice has its shots side by side."""
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    width, height = images[0].size
    picture = Image.new("RGB", ((width + GAP) * len(images) - GAP, height), "white")
    for number, image in enumerate(images):
        picture.paste(image, ((width + GAP) * number, 0))
    if height < 500:  # a palette is a third of the size, but leaves bands in a whole page's glows
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.save(path := FOLDER / f"{name}.png", optimize=True)
    print(f"{path}: {path.stat().st_size // 1000} kB")


def main(names):
    with chromium(shutil.which("chromium") or sys.exit("needs the Debian package chromium")) as browser:
        for name in names:
            play, config, device, selector = SITTINGS[name]
            with tempfile.TemporaryDirectory() as folder, daemon(Path(folder), config) as url:
                page, shots = browser.new_page(**device), []
                play(Visitor(page, url), pose=partial(shoot, page, selector, shots))
                page.close()
            save(name, shots[-1:] if selector == ".displays" else shots)


if __name__ == "__main__":
    main(sys.argv[1:] or SITTINGS)
