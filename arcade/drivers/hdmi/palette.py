"""The screen's colours, which are those of the pages. Flat ones show no bands at 16 bits a pixel."""

from PIL import ImageColor

NIGHT, GLASS, CARD, RAISED = "#0a0718", "#100b26", "#191334", "#261d4f"
EDGE, TRIM = "#372c6b", "#7a5cff"
TEXT, FAINT = "#ece8ff", "#aaa2d2"
INKS = {
    "red": "#ff4152",
    "green": "#2fdc74",
    "blue": "#3b93ff",
    "yellow": "#ffd12e",
    "white": TEXT,
    "grey": FAINT,
}


def ink(colour: str) -> str:
    """The cabinet's own shade of a colour that has one. Any other stays as it is."""
    return INKS.get(colour, colour)


def mixed(colour: str, share: float, ground: str) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(ground), strict=True)
    return "#" + "".join(f"{round(share * one + (1 - share) * other):02x}" for one, other in pairs)
