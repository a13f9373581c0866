"""Paints a list of marks on a framebuffer. It keeps no picture, and writes only where the list changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from PIL import Image, ImageChops

from arcade.drivers.hdmi import VideoMode
from arcade.drivers.hdmi.shapes import Mark

Edges = tuple[int, int, int, int]  # left, top, right and bottom
AT_ONCE = 1 << 17  # pixels. More would take memory, and keep the game's thread from the interpreter
# Pillow's name for the order of the bytes, by the bits of a pixel and the place of its red.
ORDERS = {
    (32, 16): "BGRA",
    (32, 0): "RGBA",
    (24, 16): "BGR",
    (24, 0): "RGB",
    (16, 11): "565",
    (16, 0): "565 turned",
}
_TOP_FIVE, _TOP_THREE = bytes(n & 0xF8 for n in range(256)), bytes(n >> 5 for n in range(256))
_NEXT_THREE, _AS_FIVE = bytes(n << 3 & 0xE0 for n in range(256)), bytes(n >> 3 for n in range(256))


class MarkPainter:
    def __init__(self, mode: VideoMode, write: Callable[[int, memoryview], None]) -> None:
        if (mode.bits, mode.red_at) not in ORDERS:
            raise ValueError(f"the screen has {mode.bits} bits a pixel, with red at bit {mode.red_at}")
        self._mode, self._write = mode, write
        self._order = ORDERS[mode.bits, mode.red_at]
        self._ground = ""
        self._marks: dict[Mark, Edges] = {}

    def show(self, ground: str, marks: Sequence[Mark]) -> None:
        """A later mark lies over an earlier. Where marks are new, the earlier reach the screen first."""
        old, new = self._marks, {mark: self._marks.get(mark) or mark.edges for mark in marks}
        changed = [edges for mark, edges in new.items() if mark not in old]
        changed += [edges for mark, edges in old.items() if mark not in new]
        if ground != self._ground:
            changed = [(0, 0, self._mode.width, self._mode.height)]
        self._ground, self._marks = ground, new
        for patch in _joined(changed):
            for band in self._bands(patch):
                self._send(self._paint(band), *band[:2])

    def _bands(self, patch: Edges) -> Iterator[Edges]:
        left, right = max(0, patch[0]), min(self._mode.width, patch[2])
        top, bottom = max(0, patch[1]), min(self._mode.height, patch[3])
        if left < right:
            rows = AT_ONCE // (right - left)
            yield from ((left, y, right, min(bottom, y + rows)) for y in range(top, bottom, rows))

    def _paint(self, band: Edges) -> Image.Image:
        x, y, right, bottom = band
        ground, seen = self._ground, []
        for mark, (x1, y1, x2, y2) in self._marks.items():
            if y1 < bottom and y < y2 and x1 < right and x < x2:
                seen.append((mark.colour, (x1 - x, y1 - y, x2 - x, y2 - y), mark.shape.mask))
                if not mark.shape.mask and y1 <= y and bottom <= y2 and x1 <= x and right <= x2:
                    ground, seen = mark.colour, []  # it hides all that is under it
        image = Image.new("RGBA", (right - x, bottom - y), ground)
        for colour, place, mask in seen:
            # Through a mask, Pillow pastes a picture three times as fast as a colour.
            image.paste(Image.new("RGBA", mask.size, colour) if mask else colour, place, mask)
        return image

    def _send(self, image: Image.Image, left: int, top: int) -> None:
        pixels, mode, write = memoryview(_packed(image, self._order)), self._mode, self._write
        at = mode.start + top * mode.stride + left * mode.bits // 8
        row = len(pixels) // image.height
        step = len(pixels) if row == mode.stride else row
        for start in range(0, len(pixels), step):
            write(at, pixels[start : start + step])
            at += mode.stride


def _packed(image: Image.Image, order: str) -> bytes:
    if not order.startswith("565"):
        return image.tobytes("raw", order)
    first, green, last = (bytearray(image.tobytes("raw", c)) for c in ("RGB" if order == "565" else "BGR"))

    def bits(channel: bytearray, table: bytes) -> Image.Image:
        """Pillow's `point` rounds its table in Python at each call, and `bytes` translates more slowly."""
        return Image.frombuffer("L", image.size, channel.translate(table))

    low = ImageChops.add_modulo(bits(green, _NEXT_THREE), bits(last, _AS_FIVE))
    high = ImageChops.add_modulo(bits(first, _TOP_FIVE), bits(green, _TOP_THREE))
    return Image.merge("LA", (low, high)).tobytes()


def _joined(patches: Iterable[Edges]) -> list[Edges]:
    """Each row of a patch is a call of the kernel, so those that are near each other become one."""
    joined: list[Edges] = []
    for patch in patches:
        place = len(joined)
        while (near := next((other for other in joined if _is_near(patch, other)), None)) is not None:
            place = min(place, joined.index(near))
            joined.remove(near)
            patch = (
                min(patch[0], near[0]),
                min(patch[1], near[1]),
                max(patch[2], near[2]),
                max(patch[3], near[3]),
            )
        joined.insert(place, patch)
    return joined


def _is_near(one: Edges, other: Edges) -> bool:
    return one[1] <= other[3] and other[1] <= one[3] and one[0] <= other[2] + 64 and other[0] <= one[2] + 64
