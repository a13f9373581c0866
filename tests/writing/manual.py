"""Reads the examples out of the manual's pages, and follows them as a reader does."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "writing-a-game.md").read_text()
REFERENCE = (DOCS / "game-api.md").read_text()


class Block(NamedTuple):
    language: str
    file: str  # named after the language, where the example is a whole file or a change to one
    text: str


def blocks(page):
    return [Block(*found) for found in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page, re.S | re.M)]


def step(number):
    """The text of one of the tutorial's numbered sections."""
    return re.search(rf"^## {number}\. .*?(?=^## )", TUTORIAL, re.S | re.M)[0]


def type_in(block, folder):
    """Saves a whole file, or makes a change to one."""
    path = folder / block.file
    if block.language != "diff":
        return path.write_text(block.text)
    lines = block.text.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert path.read_text().count(old) == 1, old
    return path.write_text(path.read_text().replace(old, new))


def breakages(source):
    """Each mistake that the tutorial asks for: the broken source, its line, and what the page is to say."""
    for number, old, new, cure in re.findall(r"^\| (\d+) \| `(.+)` \| `(.+)` \| (.+) \|$", step(4), re.M):
        lines = source.splitlines(keepends=True)
        assert lines[int(number) - 1].count(old) == 1
        lines[int(number) - 1] = lines[int(number) - 1].replace(old, new)
        yield "".join(lines), int(number), cure
