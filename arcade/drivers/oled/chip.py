"""luma.oled's device for each chip, made to send only what changed. Importing it loads Pillow."""

import re
from collections.abc import Sequence

import luma.core.device
import luma.oled.device
from PIL import Image

from arcade.drivers.bare_luma import bare
from arcade.drivers.oled.image import WIDTH

JUMP_COST = 7  # bytes on the bus to move the cursor and begin another write
CHANGED_RUN = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % JUMP_COST)

# Settings of luma's, each with the one that the usual module's wiring needs instead.
REWIRED = {
    ("sh1106", 32): {b"\xa8\x20": b"\xa8\x1f", b"\xd3\x0f": b"\xd3\x00", b"\xda\x12": b"\xda\x02"},
    ("ssd1316", 32): {b"\xc8": b"\xc0", b"\xda\x02": b"\xda\x12"},
}
# Where the glass begins in a memory of 132 columns. The CH1115 has only 128, though luma starts it at 2.
FIRST_COLUMN = {("sh1106", 64): 2, ("sh1106", 32): 2, ("ssd1305", 32): 4}


class _Writes(list[bytes]):
    """A serial interface for luma that collects its writes, so that they take few calls to the kernel."""

    def command(self, *codes: int) -> None:
        self.append(bytes([0x00, *codes]))

    def data(self, data: Sequence[int]) -> None:
        self.append(b"\x40" + bytes(data))

    def take(self) -> list[bytes]:
        taken, self[:] = list(self), []
        return taken


class LumaChip:
    """Each method returns the writes to make on the bus."""

    def __init__(self, model: str, height: int) -> None:
        self._writes = _Writes()
        self._is_sideways = model == "sh1107"  # its glass is 64 wide and 128 tall, mounted on its side
        self._first_column = FIRST_COLUMN.get((model, height), 0)
        size = (height, WIDTH) if self._is_sideways else (WIDTH, height)
        self._device = bare(getattr(luma.oled.device, model))(self._writes, *size)
        # luma switches the panel off before its settings and on after them, which would flicker.
        self._settings = b"".join(write[1:] for write in self._writes.take()).strip(b"\xae\xaf")
        for theirs, ours in REWIRED.get((model, height), {}).items():
            self._settings = self._settings.replace(theirs, ours)
        if isinstance(self._device, luma.oled.device.ssd1306):
            # Another program may have left a window set, which can be undone only outside page addressing.
            window = [0x21, 0, self._first_column + WIDTH - 1, 0x22, 0, height // 8 - 1]
            self._settings += bytes([*window, 0x20, 0x02])

    def off(self) -> list[bytes]:
        self._device.hide()
        return self._writes.take()

    def everything(self, image: bytes) -> list[bytes]:
        """Every setting and every pixel, with no flicker on a panel that has them already."""
        self._device.command(*self._settings)
        for page, columns in enumerate(self._pages(image)):
            self._write(page, 0, columns)
        self._device.show()
        return self._writes.take()

    def changes(self, image: bytes, old: bytes) -> list[bytes]:
        """The runs of columns that differ, joined where writing through a gap is cheaper than jumping it."""
        for page, (now, was) in enumerate(zip(self._pages(image), self._pages(old), strict=True)):
            for run in CHANGED_RUN.finditer((int.from_bytes(now) ^ int.from_bytes(was)).to_bytes(len(now))):
                self._write(page, run.start(), now[run.start() : run.end()])
        return self._writes.take()

    def _write(self, page: int, start: int, columns: bytes) -> None:
        column = self._first_column + start
        self._device.command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
        self._device.data(columns)

    def _pages(self, image: bytes) -> list[bytes]:
        if not self._is_sideways:
            return [image[start : start + WIDTH] for start in range(0, len(image), WIDTH)]
        columns = b"".join(image[x::WIDTH] for x in range(WIDTH))
        sideways = Image.frombytes("1", self._device.size, columns, "raw", "1;R")
        rows = sideways.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
        return [rows[page :: WIDTH // 8][::-1] for page in range(WIDTH // 8)]
