"""Each kind of screen, as its real driver on a fake bus, with a model of its chip to look at."""

from PIL import Image, ImageOps

from arcade.drivers.arduino import ArduinoKeys
from arcade.drivers.arduino.bands import TFT
from arcade.drivers.arduino.driver import Arduino, ArduinoState
from arcade.drivers.arduino.model import Uno
from arcade.drivers.lcd import LcdKeys
from arcade.drivers.lcd.driver import Lcd, lcd_glass
from arcade.drivers.lcd.model import CharacterDisplay
from arcade.drivers.oled import OledKeys
from arcade.drivers.oled.driver import Oled
from arcade.drivers.oled.image import oled_glass
from arcade.drivers.oled.model import Panel
from arcade.text.ocr import read_text
from arcade.virtual.i2c import FakeBus


class Screen:
    def __init__(self, chip, driver, glass, keys):
        self.now = 0
        self.chip, self.glass = chip, glass
        self.bus = FakeBus()
        self.bus.chips[keys.i2c()] = chip
        self.driver = driver(keys, self.bus.open, lambda: self.now)

    def show(self, frame):
        while self.driver.update(self.state(frame)) == 0:
            pass
        return self

    def state(self, frame):
        return frame

    def turn_pages(self, frame):
        """Stops at each page, until both the rows and the hint have been all the way round."""
        self.show(frame)
        pager = getattr(self.driver, "screen", self.driver).pager
        end = self.now + max(len(cycle.pages) * cycle.page_time for cycle in (pager._bodies, pager._hints))
        while self.now < end:
            yield self.show(frame)
            self.now += pager.sooner(end - self.now, self.now)

    def pages(self, frame):
        return [self.lines() for _ in self.turn_pages(frame)]


class OledScreen(Screen):
    def __init__(self, height=64, two_colour=False, upside_down=False, model="ssd1306"):
        keys = {"height": height, "two_colour": two_colour, "upside_down": upside_down}
        chip = Panel(model, height, two_colour)
        super().__init__(chip, Oled, oled_glass(**keys), OledKeys(keys | {"model": model}))

    def lines(self):
        return read_text(self.chip.pixels())

    def picture(self):
        lit = "".join(self.chip.pixels()).replace(".", "\0").replace("#", "\x7f").encode()
        grey = Image.frombytes("L", (128, self.chip.height), lit).point(lambda level: 2 * level)
        picture = ImageOps.colorize(grey, "black", "#d2f4ff")
        picture.paste(ImageOps.colorize(grey, "black", "yellow").crop((0, 0, 128, self.chip.yellow)))
        return picture


class TftScreen(Screen):
    def __init__(self):
        super().__init__(Uno(), Arduino, TFT, ArduinoKeys())

    def state(self, frame):
        return ArduinoState(frame)

    def lines(self):
        return [text for text, _ in self.chip.rows()]

    def picture(self):
        return self.chip.picture()


class LcdScreen(Screen):
    def __init__(self, columns=16, rows=2):
        keys = LcdKeys({"columns": columns, "rows": rows})
        super().__init__(CharacterDisplay(columns, rows), Lcd, lcd_glass(columns, rows), keys)

    def lines(self):
        return [" ".join(line.split()) for line in self.chip.lines() if line.strip()]

    def picture(self):
        picture = Image.new("RGB", (6 * self.glass.width + 1, 9 * self.glass.height + 1), "#2447e0")
        for row, cells in enumerate(self.chip.cells()):
            for column, dots in enumerate(cells):
                shape = Image.frombytes("1", (5, 8), bytes(bits << 3 for bits in dots))
                picture.paste("white", (6 * column + 1, 9 * row + 1), shape)
        return picture


PANELS = {
    "oled": OledScreen,
    "oled-32": lambda: OledScreen(height=32),
    "oled-two-colour": lambda: OledScreen(two_colour=True),
    "tft": TftScreen,
    "lcd-16x2": LcdScreen,
    "lcd-20x4": lambda: LcdScreen(20, 4),
}
