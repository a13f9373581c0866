"""SVG elements, and the few circuit symbols that the drawing uses."""

import textwrap
from collections.abc import Iterable
from html import escape

from arcade.kit.circuit import Passive

INK, FAINT, PAPER, CARD = "#1d2733", "#6b7683", "#ffffff", "#f3f5f8"
CHIP, SIGNAL, BUS = "#39424e", "#8146c9", "#0e8f9b"
RAILS = {"3V3": "#e07b00", "5V": "#d02f2f", "GND": INK}


def tag(name: str, *children: str, **attributes: object) -> str:
    spelt = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{spelt}>{''.join(children)}</{name}>" if children else f"<{name}{spelt}/>"


def group(*children: str, **attributes: object) -> str:
    return tag("g", *(f"\n{child}" for child in children), **attributes)


def text(x: int, y: int, words: object, anchor: str = "start", fill: str = INK, **style: object) -> str:
    """Text whose middle, and not its baseline, is at `y`."""
    return tag("text", escape(str(words)), x=x, y=y + 4, text_anchor=anchor, fill=fill, **style)


def within(width: int, words: str) -> dict[str, object]:
    """The style that squeezes words which would be wider."""
    return {"textLength": width, "lengthAdjust": "spacingAndGlyphs"} if 7 * len(words) > width else {}


def paragraphs(x: int, y: int, notes: Iterable[str]) -> tuple[int, list[str]]:
    """Their height, and their lines."""
    lines = [words for note in notes for words in textwrap.wrap(note, 120)]
    return 20 * len(lines), [text(x, y + 20 * n, words) for n, words in enumerate(lines)]


def line(path: str, colour: str = INK, width: float = 2, fill: str = "none") -> str:
    return tag("path", d=path, stroke=colour, stroke_width=width, fill=fill)


def box(x: int, y: int, width: int, height: int, fill: str, radius: int = 6, **style: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **style)


def dot(x: int, y: int, fill: str, radius: float = 3.5, **style: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **style)


def label(x: int, y: int, name: str, colour: str) -> str:
    """Stands for a wire to whatever else has that name."""
    if name in RAILS:
        return box(x - 19, y - 9, 38, 18, RAILS[name], 9) + text(x, y, name, "middle", PAPER, font_size=11)
    frame = box(x - 28, y - 9, 56, 18, PAPER, 3, stroke=colour, stroke_width=1.5)
    return frame + text(x, y, name, "middle", colour, font_size=11, font_weight="bold", **within(52, name))


def switch(x: int, y: int, colour: str, closed: bool) -> str:
    contacts = "".join(dot(x + dx, y, PAPER, 3, stroke=colour, stroke_width=2) for dx in (-13, 13))
    lever = line(f"M{x - 13} {y}{'l28 -5' if closed else 'l24 -11'}", colour)
    mark = text(x, y - 14, "NC", "middle", colour, font_size=9) * closed
    return box(x - 13, y - 3, 26, 6, PAPER, 0) + lever + contacts + mark


def diode(x: int, y: int, towards: int, colour: str) -> str:
    """`towards` is 1 if the cathode is on the right, and -1 if it is on the left."""
    tip = 7 * towards
    return line(f"M{x - tip} {y - 8}v16L{x + tip} {y}zM{x + tip} {y - 8}v16", INK, 1.4, colour)


def passive(x: int, y: int, part: Passive) -> str:
    """In a wire that runs across. A diode has its cathode on the right."""
    if part.kind in ("diode", "capacitor"):
        return _symbol(x, y, part) + text(x, y - 14, part.value, "middle", font_size=10)
    words = f"{part.value} fuse" if part.kind == "fuse" else part.value
    body = box(x - 23, y - 8, 46, 16, "#f6ead2", 2, stroke=INK, stroke_width=1.2)
    return body + text(x, y, words, "middle", INK, font_size=11, **within(42, words))


def bridge(x: int, top: int, height: int, part: Passive) -> str:
    """From one wire down to the next. A diode has its cathode at the top."""
    y = top + height // 2
    wire = line(f"M{x} {top}v{height}", INK, 1.5) + dot(x, top, INK, 3) + dot(x, top + height, INK, 3)
    symbol = group(_symbol(x, y, part), transform=f"rotate(-90 {x} {y})")
    return wire + symbol + text(x - 13, y, part.value, "end", font_size=11)


def _symbol(x: int, y: int, part: Passive) -> str:
    if part.kind == "diode":
        return diode(x, y, 1, INK)
    if part.kind == "capacitor":
        return box(x - 3, y - 9, 6, 18, CARD, 0) + line(f"M{x - 3} {y - 9}v18m6 0v-18", INK, 1.5)
    body = box(x - 12, y - 5, 24, 10, "#f6ead2", 1, stroke=INK, stroke_width=1.2)
    return body + line(f"M{x - 12} {y}h24", INK, 1) * (part.kind == "fuse")
