"""The few shapes that the screen is made of, each as a mask with smooth edges."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

FINE = 4  # a curve is drawn this many times too large, and then shrunk
# Each segment's two ends, in a digit that is 1 wide and 2 high.
SEGMENTS = {
    "a": (0, 0, 1, 0), "b": (1, 0, 1, 1), "c": (1, 1, 1, 2), "d": (0, 2, 1, 2),
    "e": (0, 1, 0, 2), "f": (0, 0, 0, 1), "g": (0, 1, 1, 1), ".": (1.36, 2, 1.36, 2),
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Shape:
    """Two are the same only if they are one, which the caches here see to. With no mask it is solid."""

    mask: Image.Image | None
    width: int
    height: int
    left: int = 0  # from the point at which it is placed
    top: int = 0


class Mark(NamedTuple):
    """A shape in its place, and in one colour."""

    shape: Shape
    x: int
    y: int
    colour: str

    @property
    def edges(self) -> tuple[int, int, int, int]:
        left, top = self.x + self.shape.left, self.y + self.shape.top
        return left, top, left + self.shape.width, top + self.shape.height


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[int, int]:
        return round(self.left + self.width / 2), round(self.top + self.height / 2)

    def inset(self, across: float, down: float) -> "Area":
        return Area(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def split_across(self, first: float, gap: float = 0) -> tuple["Area", "Area"]:
        """Its left part, which is `first` wide, and the rest. A negative width is that of the right part."""
        first = first if first >= 0 else self.width + first - gap
        rest = self._replace(left=self.left + first + gap, width=self.width - first - gap)
        return self._replace(width=first), rest

    def split_down(self, first: float, gap: float = 0) -> tuple["Area", "Area"]:
        first = first if first >= 0 else self.height + first - gap
        rest = self._replace(top=self.top + first + gap, height=self.height - first - gap)
        return self._replace(height=first), rest

    def grid(self, across: int, down: int, gap: float = 0) -> list["Area"]:
        width, height = (self.width + gap) / across, (self.height + gap) / down
        cells = ((x, y) for y in range(down) for x in range(across))
        return [
            Area(self.left + x * width, self.top + y * height, width - gap, height - gap) for x, y in cells
        ]


def of_mask(mask: Image.Image, left: int = 0, top: int = 0) -> Shape:
    """Its blank margins are cut off, since each pixel within a mark's edges is painted and written."""
    x, y, right, bottom = inked = mask.getbbox() or (0, 0, 1, 1)
    return Shape(mask.crop(inked), right - x, bottom - y, left + x, top + y)


@lru_cache(maxsize=64)
def plate(area: Area, radius: float, colour: str) -> list[Mark]:
    """A box with round corners. Only those need a mask, which is slower to paint and takes memory."""
    x, y = round(area.left), round(area.top)
    width, height = round(area.left + area.width) - x, round(area.top + area.height) - y
    r = max(1, min(round(radius), width // 2, height // 2))
    corners = [(across, down) for across in (0, 1) for down in (0, 1)]
    return [
        Mark(_block(width, height - 2 * r), x, y + r, colour),
        *(Mark(_block(width - 2 * r, r), x + r, top, colour) for top in (y, y + height - r)),
        *(Mark(_corner(r, a, d), x + a * (width - r), y + d * (height - r), colour) for a, d in corners),
    ]


@lru_cache(maxsize=256)
def _block(width: int, height: int) -> Shape:
    return Shape(None, width, height)


@lru_cache(maxsize=64)
def _corner(r: int, across: int, down: int) -> Shape:
    return of_mask(_circle(2 * r).crop((across * r, down * r, (across + 1) * r, (down + 1) * r)))


def _circle(size: int) -> Image.Image:
    mask = Image.new("L", (FINE * size, FINE * size))
    ImageDraw.Draw(mask).ellipse((0, 0, FINE * size - 1, FINE * size - 1), fill=255)
    return mask.reduce(FINE)


@lru_cache(maxsize=16)
def disc(size: int) -> Shape:
    """It is placed by its middle."""
    return of_mask(_circle(max(1, size)), -(size // 2), -(size // 2))


@lru_cache(maxsize=8)
def glow(size: int, strength: float) -> Shape:
    """A disc that fades to nothing at its edge."""
    edge = 255 / 2**0.5  # the gradient is white only in its corners
    fading = Image.radial_gradient("L").point(
        lambda far: 255 * min(1, strength * max(0, 1 - far / edge) ** 2)
    )
    return of_mask(fading.resize((size, size), Image.Resampling.BILINEAR), -(size // 2), -(size // 2))


@lru_cache(maxsize=32)
def segment(name: str, width: int) -> Shape:
    """One bar of a digit, or its point. It is placed by the digit's top left."""
    unit = FINE * width
    half = 0.13 * unit
    x1, y1, x2, y2 = (half + end * unit for end in SEGMENTS[name])
    mask = Image.new("L", (2 * unit, 3 * unit))
    if name == ".":
        ImageDraw.Draw(mask).ellipse((x1 - half, y1 - half, x1 + half, y1 + half), fill=255)
    else:
        dx, dy = (x2 - x1) / unit * half, (y2 - y1) / unit * half  # along the bar
        x1, y1, x2, y2 = x1 + dx / 4, y1 + dy / 4, x2 - dx / 4, y2 - dy / 4
        side = [(x1, y1), (x1 + dx + dy, y1 + dy + dx), (x2 - dx + dy, y2 - dy + dx)]
        other = [(x2, y2), (x2 - dx - dy, y2 - dy - dx), (x1 + dx - dy, y1 + dy - dx)]
        ImageDraw.Draw(mask).polygon(side + other, fill=255)
    return of_mask(mask.reduce(FINE))


def squares(rows: tuple[str, ...], x: int, y: int, zoom: int, colour: str) -> list[Mark]:
    """A picture of `#`, as a block for each run of them, so that a small change is a small write."""
    return [mark for n, row in enumerate(rows) for mark in _runs(row, x, y + n * zoom, zoom, colour)]


@lru_cache(maxsize=256)
def _runs(row: str, x: int, y: int, zoom: int, colour: str) -> list[Mark]:
    runs = re.finditer("#+", row)
    return [Mark(_block(len(run[0]) * zoom, zoom), x + run.start() * zoom, y, colour) for run in runs]
