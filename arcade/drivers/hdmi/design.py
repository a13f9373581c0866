"""Shares the screen out. Its unit is a 160th of the width of a wide screen, whatever the size in pixels."""

from arcade.api.frame import Figures, Frame, Row, on_digits
from arcade.api.roles import label_of
from arcade.config.keyboard import caps_of
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.drivers.fitting import Surround
from arcade.drivers.hdmi import deck, panels, words
from arcade.drivers.hdmi.palette import EDGE, GLASS, INKS, NIGHT, TEXT
from arcade.drivers.hdmi.shapes import Area, Mark, plate, squares
from arcade.names import COLOURS, TARGETS
from arcade.text.language import phrase, say

MOST_DIGITS = 8
# `label_of` leaves these as the config spells them.
NAMES = {"launch": phrase("Launch"), "drain": phrase("Drain"), "tilt": phrase("Tilt")}


def design(
    frame: Frame, surround: Surround, config: Config, width: int, height: int
) -> tuple[str, list[Mark]]:
    """The colour of the ground, and all that is on it."""
    if (
        frame == Frame() and not surround.title
    ):  # a game may go blank for a moment, and must not flash the room
        return "#000000", []
    unit, caps = min(width / 160, height / 90), caps_of(config)
    # A TV may cut off a thirtieth of the picture at each edge.
    top, rest = Area(0, 0, width, height).inset(width / 28, height / 28).split_down(7 * unit, 1.5 * unit)
    body, foot = rest.split_down(-18 * unit, 1.5 * unit)
    keys_of_lamps = [caps.get(colour, "") for colour in COLOURS]
    marks = deck.deck(foot, frame.lamps, frame.rgb, _in_full(frame.digits), keys_of_lamps)

    if frame.pixels:
        body, place = body.split_down(-3 * unit, unit)
        marks += deck.strip(place, [*frame.pixels, *[None] * (len(config.strip()) - len(frame.pixels))])
    if own := [name for name in config.lamps if name not in (*COLOURS, RELAY)]:
        body, place = body.split_down(-min(4.5 * deck.lamp_grid(len(own))[1], 12) * unit, unit)
        marks += deck.own_lamps(place, [(label_of(name), name in frame.lamps) for name in own])
    if frame.scores and surround.players:
        body, place = body.split_across(
            -(34 if len(frame.scores) <= panels.ONE_COLUMN else 60) * unit, 1.5 * unit
        )
        marks += panels.scoreboard(place, surround.players, frame.scores, unit)
    elif surround.invitations:
        body, place = body.split_across(-(6 + 28 * len(surround.invitations)) * unit, 1.5 * unit)
        marks += panels.invitations(place, surround.invitations, unit)
    marks += _middle(frame, body, unit)

    if keys := _other_keys(caps):
        top, place = top.split_across(-0.64 * top.width, 2 * unit)
        marks += panels.legend(place, keys)
    return NIGHT, marks + panels.heading(top, surround.title)


def _in_full(digits: tuple[str, ...]) -> tuple[str, ...]:
    """Four digits, or as many as a long number needs."""
    needed = len(digits.whole) if isinstance(digits, Figures) else 0
    return on_digits(min(max(4, needed), MOST_DIGITS), digits)


def _middle(frame: Frame, area: Area, unit: float) -> list[Mark]:
    """The picture, and beside it the rows over the hint."""
    rim = round(unit / 4)
    marks = plate(area, 3.2 * unit, EDGE) + plate(area.inset(rim, rim), 3 * unit, GLASS)
    area, has_words = area.inset(2.5 * unit, 1.5 * unit), any(frame.text) or bool(frame.hint)
    if any(frame.picture):
        across, down = max(map(len, frame.picture)), len(frame.picture)
        zoom = max(1, int(min((0.6 if has_words else 1) * area.width / across, (area.height - unit) / down)))
        place, area = area.split_across(across * zoom if has_words else area.width, 3 * unit)
        x, y = place.middle[0] - across * zoom // 2, place.middle[1] - down * zoom // 2
        marks += squares(frame.picture, x, y, zoom, TEXT)
    if has_words:
        above, below = area.split_down(-10 * unit, unit / 2)
        hints = [Row(line, "grey", role="text") for line in frame.hint.splitlines()]
        accents = {label_of(colour).lower(): INKS[colour] for colour in COLOURS}
        marks += words.rows(frame.text, above, 8 * unit) + words.rows(hints, below, 3.8 * unit, accents)
    return marks


def _other_keys(caps: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """Those that are not written on a lamp. The targets share one label."""
    rest = {name: cap for name, cap in caps.items() if name not in (*COLOURS, *TARGETS)}
    keys = [(cap, say(NAMES[name]) if name in NAMES else label_of(name)) for name, cap in rest.items()]
    if targets := " ".join(caps[name] for name in TARGETS if name in caps):
        keys.append((targets, say("Target {n}", n="").strip()))
    return tuple(keys)
