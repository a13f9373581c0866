"""Smooth type. Fontconfig finds a font for each letter, and one that has none is spelt as on an OLED."""

import re
import subprocess
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from arcade.drivers.hdmi.shapes import Area, Mark, Shape, of_mask
from arcade.text.font import printable

FAMILIES = "Quicksand,NanumSquareRound,DejaVu Sans,sans-serif"
MEASURED_AT = 256
LINE, BASELINE = 1.3, 1.0  # in sizes, from the top of a line
SMALLEST = 7  # pixels
_BACKWARDS = "[\u0590-\u08ff\ufb1d-\ufefc]"  # Hebrew, Arabic and their kin, which Pillow orders and joins
_PARTS = re.compile(rf"({_BACKWARDS}(?:[ -@]*{_BACKWARDS})*)|([0-9]| +|[!-/:-@]+|[^ -@]+)")


class Face(NamedTuple):
    file: str  # empty for Pillow's own font, on a computer with no fontconfig
    number: int = 0  # in a file that holds several


class Word(NamedTuple):
    text: str
    face: Face
    room: float  # in sizes
    indent: float = 0


_known: list[tuple[Face, list[range]]] = []


@lru_cache(maxsize=4096)
def face_for(character: str) -> Face | None:
    code = ord(character)
    if not _known and character != "a":
        face_for("a")  # the first font comes first, whichever letter is first asked for
    for face, codes in _known:
        if any(code in some for some in codes):
            return face
    command = ["fc-match", "--format=%{file}\n%{index}\n%{charset}", f"{FAMILIES}:bold:charset={code:x}"]
    try:
        file, number, spans = subprocess.check_output(command, text=True, timeout=60).split("\n")
    except (OSError, subprocess.SubprocessError, ValueError):
        return Face("") if character.isascii() else None
    ends = (span.split("-") for span in spans.split())
    codes = [range(int(end[0], 16), int(end[-1], 16) + 1) for end in ends]
    face = Face(file, int(number))
    try:
        _font(face, MEASURED_AT)
    except OSError:  # colour emoji come in one size
        return None
    if not any(code in some for some in codes):
        return None
    _known.append((face, codes))
    return face


@lru_cache(maxsize=256)
def spelt(text: str) -> str:
    """`text` in the letters that there is a font for."""
    letters = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() and face_for(c) else _stand_in(c) for c in letters)


def _stand_in(character: str) -> str:
    return "".join(c if face_for(c) else "?" for c in printable(character))


@lru_cache(maxsize=512)
def words_of(text: str) -> tuple[Word, ...]:
    """Each is drawn and kept by itself. So is each figure, at one width, so that a score holds still."""
    words = []
    for backwards, forwards in _PARTS.findall(text):
        runs = [(face_for(backwards[0]), backwards)] if backwards else groupby(forwards, face_for)
        for found, letters in runs:
            face, run = found or Face(""), "".join(letters)
            room = own = _length(run, face)
            if run.isascii() and run.isdigit():
                room = _length("0", face)
            elif run.startswith("  "):  # between the columns of a table
                room = 1.5
            words.append(Word(run, face, room, (room - own) / 2))
    return tuple(words)


def width_of(text: str) -> float:
    """In sizes."""
    return sum(word.room for word in words_of(text))


def line(
    text: str, left: float, top: float, size: int, colour: str, accents: dict[str, str] | None = None
) -> list[Mark]:
    """`accents` gives some words, in small letters, a colour of their own."""
    marks, y = [], round(top + BASELINE * size)
    for word in words_of(text):
        if word.text.strip():
            ink = (accents or {}).get(word.text.lower(), colour)
            marks.append(Mark(_drawn(word.text, word.face, size), round(left + word.indent * size), y, ink))
        left += word.room * size
    return marks


def label(text: str, area: Area, colour: str, across: float = 0.5) -> list[Mark]:
    """One line, as large as fits. `across` is 0 for the left of the area, and 1 for its right."""
    text = spelt(text)
    while (width := width_of(text)) * SMALLEST > area.width and len(text) > 1:
        text = text[: len(text) * 3 // 4 - 1] + spelt("…")[:1]
    size = max(1, int(min(area.height / LINE, area.width / max(width, 0.1))))
    left, top = area.left + across * (area.width - width * size), area.top + (area.height - LINE * size) / 2
    return line(text, left, top, size, colour)


@lru_cache(maxsize=1024)
def _length(text: str, face: Face) -> float:
    return _font(face, MEASURED_AT).getlength(text) / MEASURED_AT


@lru_cache(maxsize=24)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(face.file, size, face.number) if face.file else ImageFont.load_default(size)


@lru_cache(maxsize=192)
def _drawn(text: str, face: Face, size: int) -> Shape:
    """It is placed by the start of its baseline."""
    font = _font(face, size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return of_mask(mask, left, top)
