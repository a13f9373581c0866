"""Lays out any part's circuit: each component is a box, whose legs are wired on its left."""

from collections.abc import Iterator

from arcade.builder.wiring import svg
from arcade.builder.wiring.svg import BUS, CHIP, FAINT, INK, PAPER, RAILS, SIGNAL, box, group, line, text
from arcade.kit.circuit import Circuit, Component, From, Leg

WIDTH, MARGIN = 960, 24
ROW, BRIDGE = 25, 17  # from one leg to the next, and what a passive between them adds

Section = tuple[int, list[str]]  # its height, and its elements


def card(height: int, title: str, elements: list[str]) -> Section:
    return height, [
        box(MARGIN, 0, WIDTH - 2 * MARGIN, height, svg.CARD, 12),
        text(MARGIN + 18, 24, title, font_size=16, font_weight="bold"),
        *elements,
    ]


def circuit_card(circuit: Circuit) -> Section:
    rows: list[list[Component]] = []
    for component in circuit.components:
        if not any(isinstance(leg.to, From) for leg in component.legs):
            rows.append([])
        rows[-1].append(component)
    top = 44
    elements: list[str] = []
    for row in rows:
        head = 44 + 14 * any(component.about for component in row)
        height = head - 10 + max(sum(map(_height, component.legs)) for component in row)
        gap, width = (220, 210) if len(row) < 3 else (165, 127)
        for n, component in enumerate(row):
            x, y = MARGIN + 18 + gap + n * (gap + width), top + head
            elements += _body(component, x, top, width, height)
            for leg in component.legs:
                elements.append(group(*_leg(leg, x, y, gap), data_leg=leg.name))
                y += _height(leg)
        top += height + 14
    files = {"config.txt": " ⏎ ".join(circuit.boot), "cmdline.txt": " ".join(circuit.cmdline)}
    boot = (f"In {file}: {words}" for file, words in files.items() if words)
    height, notes = svg.paragraphs(MARGIN + 18, top + 6, [*circuit.notes, *boot])
    return card(top + height + 4, circuit.title, [*elements, *notes])


def _height(leg: Leg) -> int:
    return ROW + BRIDGE * bool(leg.across)


def _body(component: Component, x: int, top: int, width: int, height: int) -> Iterator[str]:
    name, middle = component.name, x + width // 2
    yield box(x, top, width, height, CHIP)
    yield text(middle, top + 17, name, "middle", PAPER, font_weight="bold", **svg.within(width - 24, name))
    yield text(middle, top + 34, component.about, "middle", PAPER, font_size=11)
    yield group(component.figure, transform=f"translate({middle} {top + height // 2})")


def _leg(leg: Leg, x: int, y: int, gap: int) -> Iterator[str]:
    if isinstance(leg.to, From):
        yield line(f"M{x - gap} {y}H{x}", RAILS.get(leg.name, INK), 1.5)
        yield text(x - gap - 10, y, leg.to.name, "end", PAPER, font_size=12)
    else:
        colour = RAILS.get(str(leg.to), BUS if leg.to in ("SDA", "SCL") else SIGNAL)
        yield line(f"M{x - gap + 38} {y}H{x}", colour)
        yield svg.label(x - gap + 38, y, str(leg.to), colour)
    if leg.through:
        yield svg.passive(x - gap // 2 + 14, y, leg.through)
    if leg.across:
        yield svg.bridge(x - 20, y, _height(leg), leg.across)
    if leg.note:
        yield text(x - 6, y - 9, leg.note, "end", FAINT, font_size=10)
    yield text(x + 10, y, leg.name, fill=PAPER, font_size=12)
