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
SETTLE_MS = 60  # the screens follow the lamps over I2C

# Each play, its device, and the pictures of it: None is the whole page.
SITTINGS = [
    (plays.simon, LAPTOP, {"simon": ".displays"}),
    (plays.lightgame, LAPTOP, {"lightgame": ".displays"}),
    (plays.pinball, LAPTOP, {"pinball": ".displays", "cabinet": None}),
    (plays.yut, LAPTOP, {"yut": ".displays"}),
    (plays.pinball, {**PHONE, "device_scale_factor": 1.5}, {"phone": None}),
]


def shoot(page, subjects, shots):
    page.wait_for_timeout(SETTLE_MS)
    for name, selector in subjects.items():
        clip = page.locator(selector).bounding_box() if selector else None
        shots[name] = page.screenshot(clip=clip, animations="disabled")


def save(name, shot):
    path = FOLDER / f"{name}.png"
    picture = Image.open(io.BytesIO(shot)).convert("RGB")
    if name != "cabinet":  # a palette is a third of the size, but leaves bands in the glows
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1000} kB")


def main():
    shots = {}
    with chromium(shutil.which("chromium") or sys.exit("needs the Debian package chromium")) as browser:
        for play, device, subjects in SITTINGS:
            with tempfile.TemporaryDirectory() as folder, daemon(Path(folder), plays.SHORT_GAMES) as url:
                page = browser.new_page(**device)
                play(Visitor(page, url), pose=partial(shoot, page, subjects, shots))
                page.close()
    for name, shot in shots.items():
        save(name, shot)


if __name__ == "__main__":
    main()
