"""The foot of the screen: the digits, the players' lamps, the RGB LED, and the builder's own lights."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from arcade.drivers.hdmi.fonts import label
from arcade.drivers.hdmi.palette import CARD, FAINT, INKS, NIGHT, RAISED, ink, mixed
from arcade.drivers.hdmi.shapes import SEGMENTS, Area, Mark, disc, glow, plate, segment
from arcade.names import COLOURS

AMBER, DARK = "#ffb62e", "#1b1330"
OWN_LAMPS_ACROSS = 8


def deck(
    area: Area, lit: Collection[str], rgb: str | None, digits: tuple[str, ...], keys: Sequence[str]
) -> list[Mark]:
    """`keys` has what is written on each lamp. The lights come first, since players react to them."""
    pad = area.height / 9
    window = area.inset(pad, pad)
    figures, rest = window.split_across(area.width / 4.2)
    lamps, beacon = rest.split_across(-area.width / 4.2)
    marks = plate(area, 1.6 * pad, CARD) + _beacon(beacon, rgb, pad)
    for colour, key, place in zip(COLOURS, keys, lamps.inset(pad / 2, -pad).grid(4, 1), strict=True):
        marks += _lamp(place, colour, colour in lit, key)
    return marks + _digits(figures, digits, pad)


@lru_cache(maxsize=4)
def _beacon(area: Area, rgb: str | None, pad: float) -> list[Mark]:
    if rgb:
        return plate(area, pad, ink(rgb))
    dot, places = disc(round(area.height / 6)), area.inset(pad / 2, pad / 2).grid(8, 3)
    return plate(area, pad, NIGHT) + [Mark(dot, *place.middle, DARK) for place in places]


@lru_cache(maxsize=16)
def _lamp(area: Area, colour: str, is_lit: bool, key: str) -> list[Mark]:
    (x, y), shade, room = area.middle, INKS[colour], int(min(area.width, area.height))
    size = round(0.8 * room)
    if is_lit:
        layers = [(glow(room, 16), shade), (disc(size), shade), (glow(size, 1.5), "#ffffff")]
    else:
        layers = [
            (disc(size), mixed(shade, 0.55, CARD)),
            (disc(round(0.92 * size)), mixed(shade, 0.13, NIGHT)),
        ]
    face = Area(x - size / 4, y - size / 4, size / 2, size / 2)
    return [Mark(shape, x, y, each) for shape, each in layers] + label(key, face, NIGHT if is_lit else shade)


@lru_cache(maxsize=4)
def _digits(area: Area, digits: tuple[str, ...], pad: float) -> list[Mark]:
    width = int(min(area.height / 3, (area.width - pad) / (1.75 * len(digits))))
    x, y = area.middle
    left, top = x - width * (1.75 * len(digits) - 0.3) / 2, round(y - 1.13 * width)
    return plate(area, pad, NIGHT) + [
        Mark(segment(name, width), round(left + 1.75 * width * n), top, AMBER if name in lit else DARK)
        for n, lit in enumerate(digits)
        for name in SEGMENTS
    ]


def own_lamps(area: Area, lamps: Sequence[tuple[str, bool]]) -> list[Mark]:
    """Each has its label, and whether it is lit."""
    across, down = lamp_grid(len(lamps))
    gap = area.height / down / 7
    area = area.inset(area.width * max(0, 1 - across / 6) / 2, 0)
    marks = []
    for (name, is_lit), place in zip(lamps, area.grid(across, down, gap), strict=False):
        marks += plate(place, place.height / 2, INKS["yellow"] if is_lit else RAISED)
        marks += label(name, place.inset(place.height / 3, place.height / 12), NIGHT if is_lit else FAINT)
    return marks


def lamp_grid(count: int) -> tuple[int, int]:
    down = min(-(-count // OWN_LAMPS_ACROSS), 2 if count <= 32 else 4)
    return -(-count // down), down


def strip(area: Area, colours: Sequence[str | None]) -> list[Mark]:
    places = area.grid(len(colours), 1)
    dot = disc(int(min(area.height, 0.85 * places[0].width)))
    return [
        Mark(dot, *place.middle, ink(colour or RAISED)) for place, colour in zip(places, colours, strict=True)
    ]
