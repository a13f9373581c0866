"""An ST7735 and its glass, from the datasheet: commands in, the picture that a player sees out."""

import random

from PIL import Image

from arcade.names import MS

SLPOUT, DISPON, CASET, RASET, RAMWR, MADCTL, COLMOD = 0x11, 0x29, 0x2A, 0x2B, 0x2C, 0x36, 0x3A
MY, MX, MV, BGR = 0x80, 0x40, 0x20, 0x08


class St7735:
    """A "green tab" has 132x162 of memory behind its 128x160 of glass, and its colours in BGR order."""

    def __init__(self, green_tab=False):
        self.green_tab = green_tab
        self.columns, self.rows = (132, 162) if green_tab else (128, 160)
        noise = random.Random(0).randbytes(2 * self.columns * self.rows)
        self.memory = memoryview(bytearray(noise)).cast("H")
        self.faults = []
        self.drawn_at = 0
        self.first_picture = None  # what was in memory when the display came on
        self.reset_pin(0, 0)

    def reset_pin(self, now, level):
        self.ready_at = now + 120 * MS if level else float("inf")
        self.awake = self.on = False
        self.code, self.count = None, 0
        self.registers = {MADCTL: b"\x00", COLMOD: b"\x06"}

    def command(self, now, code):
        if now < self.ready_at:
            self.faults.append(f"command {code:#04x} came too soon after a reset or sleep")
        self.code, self.count, self.drawn_at = code, 0, now
        if code == SLPOUT:
            self.awake, self.ready_at = True, now + 120 * MS
        elif code == DISPON:
            self.on = True
            self.first_picture = self.picture()
        elif code in (CASET, RASET, MADCTL, COLMOD, RAMWR):
            self.registers[code] = b""
        else:
            self.faults.append(f"command {code:#04x} is not modelled")

    def data(self, now, data):
        self.registers[self.code] += data
        if self.code == RAMWR:
            self._write_pixels()

    def picture(self):
        """Held as the module is sold, with MY and MV making it landscape. None while the display is off."""
        if not (self.awake and self.on):
            return None
        swapped = bool(self.registers[MADCTL][0] & BGR) != self.green_tab
        little_endian = bytearray(self.memory)
        little_endian[::2], little_endian[1::2] = little_endian[1::2], little_endian[::2]
        size = (self.columns, self.rows)
        image = Image.frombytes("RGB", size, bytes(little_endian), "raw", "RGB;16" if swapped else "BGR;16")
        left, top = (self.columns - 128) // 2, (self.rows - 160) // 2
        return image.crop((left, top, left + 128, top + 160)).transpose(Image.Transpose.ROTATE_270)

    def _write_pixels(self):
        if self.registers[COLMOD][0] & 7 != 5:
            self.faults.append("pixels were sent in a format other than 16 bits")
        (left, right), (top, bottom) = (
            (int.from_bytes(self.registers[code][:2]), int.from_bytes(self.registers[code][2:]))
            for code in (CASET, RASET)
        )
        order, data = self.registers[MADCTL][0], self.registers[RAMWR]
        whole = len(data) // 2 * 2
        self.registers[RAMWR] = data[whole:]
        pixels, width = memoryview(data[:whole]).cast("H"), right - left + 1
        while pixels:  # a line of the window at a time
            down, across = divmod(self.count, width)
            run, pixels = pixels[: width - across], pixels[width - across :]
            self.count += len(run)
            first, last = (
                self._cell(order, x, top + down) for x in (left + across, left + across + len(run) - 1)
            )
            if top + down > bottom or first is None or last is None:
                self.faults.append("a pixel fell outside the window")
                return
            step = (last - first) // (len(run) - 1) if run[1:] else 1
            self.memory[first::step][: len(run)] = run

    def _cell(self, order, x, y):
        column, row = (y, x) if order & MV else (x, y)
        if column >= self.columns or row >= self.rows:
            return None
        column = self.columns - 1 - column if order & MX else column
        row = self.rows - 1 - row if order & MY else row
        return row * self.columns + column
