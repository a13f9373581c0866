"""Draws each page of the walk's screens: python -m tests.text.contact_sheets FOLDER [LANGUAGE...]"""

import sys
import time
from pathlib import Path

from PIL import Image

from arcade.text.language import languages
from tests.hdmi import screens
from tests.text.panels import PANELS
from tests.text.walk import walk

ACROSS, GAP = 12, 6
THUMB = (480, 270)


def sheet(pictures, across=ACROSS):
    width, height = (side + GAP for side in pictures[0].size)
    image = Image.new("RGB", (across * width + GAP, -(-len(pictures) // across) * height + GAP), "#444")
    for n, picture in enumerate(pictures):
        image.paste(picture, (GAP + n % across * width, GAP + n // across * height))
    return image


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    time.sleep = lambda seconds: None  # RPLCD's waits for the chip
    for language in sys.argv[2:] or languages():
        for name, make in PANELS.items():
            screen, frames = make(), walk(language).screens
            pictures = [screen.picture() for frame in frames for _ in screen.turn_pages(frame)]
            sheet(pictures).save(path := folder / f"{language}-{name}.png")
            print(f"{path}: {len(frames)} screens on {len(pictures)} pages")
        for size in screens.SIZES:
            pictures = [screens.picture(*screen, size).resize(THUMB) for screen in screens.every(language)]
            sheet(pictures, across=8).save(path := folder / f"{language}-hdmi-{size[1]}p.png")
            print(f"{path}: {len(pictures)} screens")
