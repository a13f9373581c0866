"""What stands around the words: the heading, the keyboard's keys, the scores and the QR codes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle

from arcade.drivers.fitting import Invitation, Scorer
from arcade.drivers.hdmi.fonts import LINE, label, line, spelt, width_of
from arcade.drivers.hdmi.palette import CARD, FAINT, INKS, NIGHT, RAISED, TEXT, TRIM, ink
from arcade.drivers.hdmi.shapes import Area, Mark, plate, squares
from arcade.names import COLOURS

ONE_COLUMN = 4  # scores
MOST_FIGURES = 12


def heading(area: Area, title: str) -> list[Mark]:
    """The game's title, or between games the arcade's name in the players' colours."""
    if title:
        return label(title, area, TEXT, across=0)
    marks, left, size = [], area.left, int(area.height / LINE)
    for letter, colour in zip("ARCADE", cycle(COLOURS)):
        marks += line(letter, left, area.top, size, INKS[colour])
        left += (width_of(letter) + 0.08) * size
    return marks


@lru_cache(maxsize=2)
def legend(area: Area, keys: tuple[tuple[str, str], ...]) -> list[Mark]:
    """Each key, and what it works. They end at the right."""
    keys = tuple((spelt(key), spelt(name)) for key, name in keys)
    width = sum(width_of(key) + width_of(name) + 2.4 for key, name in keys) - 1
    size = int(min(area.height / 2.8, area.width / width))
    left, top = area.left + area.width - width * size, area.middle[1] - LINE * size / 2
    marks = []
    for key, name in keys:
        cap = Area(left, top - size / 6, (width_of(key) + 1) * size, (LINE + 1 / 3) * size)
        marks += plate(cap, size / 3, RAISED) + line(key, left + size / 2, top, size, TEXT)
        marks += line(name, left + cap.width + 0.4 * size, top, size, FAINT)
        left += cap.width + (width_of(name) + 1.4) * size
    return marks


def scoreboard(area: Area, players: Sequence[Scorer], scores: Sequence[int], unit: float) -> list[Mark]:
    across = 1 if len(scores) <= ONE_COLUMN else 2
    down = -(-len(scores) // across)
    area = area.inset(0, max(0, area.height - down * 28 * unit) / 2)
    places = area.grid(across, down, 1.2 * unit)
    return [mark for each in zip(places, players, scores, strict=False) for mark in _card(*each, unit)]


@lru_cache(maxsize=32)
def _card(area: Area, player: Scorer, score: int, unit: float) -> list[Mark]:
    if area.height < 9.5 * unit:  # too low for two lines that a room can read
        band, rest = area.split_across(0.56 * area.width)
    else:
        band, rest = area.split_down(min(0.38 * area.height, 7 * unit))
    shade, figures = ink(player.colour) if player.colour else TRIM, str(score)
    rim = round(unit / 3)
    if len(figures) > MOST_FIGURES:
        figures = f"{figures[:4]}e{len(figures) - 4}"
    return [
        *plate(area, 1.5 * unit, shade),
        *plate(rest.inset(rim, rim), 1.2 * unit, CARD),
        *label(player.name, band.inset(unit, 0), NIGHT if player.colour else TEXT),
        *label(figures, rest.inset(1.2 * unit, 0), TEXT),
    ]


@lru_cache(maxsize=2)
def invitations(area: Area, all_of_them: tuple[Invitation, ...], unit: float) -> list[Mark]:
    """Side by side, in the order in which a phone needs them."""
    marks = []
    for invitation, place in zip(all_of_them, area.grid(len(all_of_them), 1, unit), strict=True):
        spare = max(0, place.height - place.width - 11 * unit) / 2
        caption, rest = place.inset(2 * unit, 1.5 * unit + spare).split_down(4.5 * unit, unit)
        code, spelt_out = rest.split_down(-4 * unit, unit)
        marks += plate(place, 3.2 * unit, CARD) + label(invitation.caption, caption, FAINT)
        marks += _qr_code(code, invitation.code) + label(invitation.spelt_out, spelt_out, TEXT)
    return marks


def _qr_code(area: Area, text: str) -> list[Mark]:
    import segno

    rows = tuple("".join(".#"[dark] for dark in row) for row in segno.make_qr(text).matrix)
    modules = len(rows) + 8  # with the quiet zone
    zoom = max(1, int(min(area.width, area.height) / modules))
    x, y = (middle - modules * zoom // 2 for middle in area.middle)
    paper = plate(Area(x, y, modules * zoom, modules * zoom), zoom, "#ffffff")
    return paper + squares(rows, x + 4 * zoom, y + 4 * zoom, zoom, "#000000")
