"""A character display: an HD44780 behind a PCF8574, driven through RPLCD."""

from typing import Any

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.fitting import Hardware, Slow
from arcade.drivers.i2c import CHECK_AFTER_A_CHANGE, CHECK_AT_REST, Bus, I2cLink, OpenBus
from arcade.drivers.layout.glass import Glass
from arcade.drivers.layout.pager import Pager, View
from arcade.drivers.layout.pictures import without_picture
from arcade.drivers.lcd import LcdKeys
from arcade.names import Clock
from arcade.text.font import glyph, ink, spelt_with

# The chip's two usual character sets share only these, so the others are drawn from our font.
BUILT_IN = frozenset(map(chr, range(32, 126))) - {"\\"}
DRAWN_AT_ONCE = 8
AFTER_POWER_ON = 0x06  # the PCF8574 starts with every line high, and RPLCD never leaves R/W and E so


def can_show(character: str) -> bool:
    """Whether the font has it, in the 5 by 8 dots of a cell."""
    return 0 < len(glyph(character)) <= 5 and ink(character)[1] == 8


def lcd_glass(columns: int, rows: int) -> Glass:
    return Glass(
        columns,
        rows,
        is_small=True,
        spell=lambda text: spelt_with(text, can_show),
        measure=lambda text: (len(text), 1),
    )


class Lcd:
    """Sends only the cells that changed, and notices a display that has lost power."""

    def __init__(self, keys: LcdKeys, open_bus: OpenBus, clock: Clock) -> None:
        self._link = I2cLink(open_bus, *keys.i2c())
        self._clock = clock
        self._glass = lcd_glass(keys.columns, keys.rows)
        self.pager = Pager(self._glass)
        self._chip: Any = None
        self._cells: dict[tuple[int, int], int] = {}  # the codes on show, by row and column, but for spaces
        self._drawn: dict[int, str] = {}  # the character that each of the first eight codes stands for

    def update(self, state: Frame) -> int | None:
        cells, before = _cells(self.pager.view(without_picture(state), self._clock())), self._cells
        with self._link.talking() as bus:
            # It is read first, since any write would wipe out the sign of a loss of power.
            if bus.read_byte(self._link.address) & AFTER_POWER_ON == AFTER_POWER_ON or not self._chip:
                self._chip, self._cells, self._drawn = _start(bus, self._link.address, self._glass), {}, {}
            self._show(cells)
        check_in = CHECK_AT_REST if self._cells == before else CHECK_AFTER_A_CHANGE
        return self.pager.sooner(check_in, self._clock()) if cells else None

    def close(self) -> None:
        self._chip = None
        self._link.close()

    def _show(self, cells: dict[tuple[int, int], str]) -> None:
        chip, on_show = self._chip, set(cells.values())
        codes = {place: self._code(character, on_show) for place, character in cells.items()}
        for place in sorted({*codes, *self._cells}):
            if codes.get(place) != self._cells.get(place):
                if chip.cursor_pos != place:
                    chip.cursor_pos = place
                chip.write(codes.get(place, ord(" ")))
        self._cells = codes
        if chip.backlight_enabled != bool(cells):
            chip.backlight_enabled = bool(cells)

    def _code(self, character: str, on_show: set[str]) -> int:
        if character in BUILT_IN:
            return ord(character)
        codes = range(DRAWN_AT_ONCE)
        if character not in self._drawn.values():
            free = next((code for code in codes if self._drawn.get(code) not in on_show), None)
            if free is None:
                plain = spelt_with(character, BUILT_IN.__contains__)
                return ord(plain if plain in BUILT_IN else "?")
            self._chip.create_char(free, _dots(character))
            self._drawn[free] = character
        return next(code for code in codes if self._drawn.get(code) == character)


def _cells(view: View) -> dict[tuple[int, int], str]:
    return {
        (piece.top, column): character
        for piece in view.pieces
        for column, character in enumerate(piece.text, piece.left)
        if character != " "
    }


def _dots(character: str) -> list[int]:
    """Eight rows of five bits, the highest on the left."""
    columns = ink(character)[0]
    left = 4 - (5 - len(columns)) // 2
    return [sum((column >> y & 1) << left - x for x, column in enumerate(columns)) for y in range(8)]


def _start(bus: Bus, address: int, glass: Glass) -> Any:
    from RPLCD.common import msleep
    from RPLCD.i2c import CharLCD

    class OnOurBus(CharLCD):  # type: ignore[misc]
        def _init_connection(self) -> None:
            """RPLCD would open a bus of its own, and never close it."""
            self.bus = bus
            msleep(50)

    return OnOurBus("PCF8574", address, cols=glass.width, rows=glass.height, backlight_enabled=False)


def fit(keys: LcdKeys, hardware: Hardware, config: Config) -> Slow:
    lcd = Lcd(keys, hardware.open_bus, hardware.clock)
    return Slow(lcd, lambda showing: showing.words, read_by=lambda: lcd.pager.read_by)
