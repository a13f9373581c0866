"""Draws each page of the walk's screens: python -m tests.text.contact_sheets FOLDER [LANGUAGE...]"""

import sys
import time
from pathlib import Path

from PIL import Image

from arcade.text.language import languages
from tests.text.panels import PANELS
from tests.text.walk import walk

ACROSS, GAP = 12, 6


def sheet(pictures):
    width, height = (side + GAP for side in pictures[0].size)
    image = Image.new("RGB", (ACROSS * width + GAP, -(-len(pictures) // ACROSS) * height + GAP), "#444")
    for n, picture in enumerate(pictures):
        image.paste(picture, (GAP + n % ACROSS * width, GAP + n // ACROSS * height))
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
