"""SVG elements, and the few circuit symbols that the drawing uses."""

from html import escape

INK, FAINT, PAPER, CARD = "#1d2733", "#6b7683", "#ffffff", "#f3f5f8"
RAILS = {"3V3": "#e07b00", "5V": "#d02f2f", "GND": INK}


def tag(name: str, *children: str, **attributes: object) -> str:
    spelt = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{spelt}>{''.join(children)}</{name}>" if children else f"<{name}{spelt}/>"


def group(*children: str, **attributes: object) -> str:
    return tag("g", *(f"\n{child}" for child in children), **attributes)


def text(x: int, y: int, words: object, anchor: str = "start", fill: str = INK, **style: object) -> str:
    """Text whose middle, and not its baseline, is at `y`."""
    return tag("text", escape(str(words)), x=x, y=y + 4, text_anchor=anchor, fill=fill, **style)


def line(path: str, colour: str = INK, width: float = 2, fill: str = "none") -> str:
    return tag("path", d=path, stroke=colour, stroke_width=width, fill=fill)


def box(x: int, y: int, width: int, height: int, fill: str, radius: int = 6, **style: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **style)


def dot(x: int, y: int, fill: str, radius: float = 3.5, **style: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **style)


def rail(x: int, y: int, name: str) -> str:
    """A label that stands for a wire to any of the header's pins of that name."""
    return box(x - 19, y - 9, 38, 18, RAILS[name], 9) + text(x, y, name, "middle", PAPER, font_size=11)


def resistor(x: int, y: int, ohms: int) -> str:
    body = box(x - 23, y - 8, 46, 16, "#f6ead2", 2, stroke=INK, stroke_width=1.2)
    return body + text(x, y, f"{ohms} Ω", "middle", font_size=11)


def switch(x: int, y: int, colour: str, closed: bool) -> str:
    contacts = "".join(dot(x + dx, y, PAPER, 3, stroke=colour, stroke_width=2) for dx in (-13, 13))
    return (
        box(x - 13, y - 3, 26, 6, PAPER, 0)
        + line(f"M{x - 13} {y}{'l28 -5' if closed else 'l24 -11'}", colour)
        + contacts
    )


def led(x: int, y: int, towards: int, colour: str) -> str:
    """`towards` is 1 if the cathode is on the right, and -1 if it is on the left."""
    tip = 7 * towards
    return line(f"M{x - tip} {y - 8}v16L{x + tip} {y}zM{x + tip} {y - 8}v16", INK, 1.4, colour)
