"""Every key of the config, with its default and its range. A game's own keys are in its class."""

from pathlib import Path
from typing import Any

from arcade.api.settings import Configurable, Setting, settings_of
from arcade.config.bridges import Homey, Mqtt
from arcade.config.hours import Hours
from arcade.config.pins import Gpio, Pin, Wire
from arcade.config.tables import Part, Table
from arcade.names import COLOURS, MS, Debounce, UserError

FORMAT = 1


class SegmentOrder(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        order = super().read(raw, where).lower().split()
        if sorted(order) != sorted(self.default.split()):
            raise UserError(f'{where} must name each segment once, from bit 7 to bit 0: "{self.default}"')
        return " ".join(order)


def pins_of(section: Configurable | None) -> dict[str, Pin]:
    """The section's fitted pins, by name."""
    values = {name: getattr(section, name) for name in settings_of(type(section))}
    return {name: pin for name, pin in values.items() if isinstance(pin, Pin)}


class InputKeys(Configurable):
    red = Wire(5, active="low")
    green = Wire(6, active="low")
    blue = Wire(7, active="low")
    yellow = Wire(8, active="low")
    black = Wire(12, active="low")
    launch = Wire(13, active="low")
    drain = Wire(16, active="low")
    target1 = Wire(23, active="low")
    target2 = Wire(24, active="low")
    target3 = Wire(25, active="low")
    target4 = Wire(26, active="low")
    tilt = Wire(None, active="low")


class LampKeys(Configurable):
    red = Wire(18, active="high")
    green = Wire(19, active="high")
    blue = Wire(20, active="high")
    yellow = Wire(21, active="high")


class RgbKeys(Configurable):
    red = Wire(17, active="high", required=True)
    green = Wire(27, active="high", required=True)
    blue = Wire(22, active="high", required=True)


class DigitKeys(Configurable):
    data = Wire(10, active="high", required=True)
    clock = Wire(11, active="high", required=True)
    latch = Wire(9, active="high", required=True)
    enable = Wire(4, active="low")
    segments = SegmentOrder("g f a b dp c d e")
    active = Setting("low", choices=("low", "high"))  # the level that lights a segment


class OledKeys(Configurable):
    model = Setting("ssd1306", choices=("ssd1306", "sh1106"))
    bus = Setting(1, high=255)
    address = Setting(0x3C, low=0x08, high=0x77)
    upside_down = Setting(False)


class ArduinoKeys(Configurable):
    bus = Setting(1, high=255)
    address = Setting(0x08, low=0x08, high=0x77)


class AudioKeys(Configurable):
    volume = Setting(70, high=100)


class Timing(Configurable):
    noise_ms = Setting(0.2, low=0.01, high=5)
    release_ms = Setting(10.0, low=1, high=200)
    hold_ms = Setting(2000, low=500, high=10_000)

    def debounce(self) -> Debounce:
        return Debounce(round(self.noise_ms * MS), round(self.release_ms * MS), self.hold_ms * MS)


class MenuKeys(Configurable):
    start_hold_ms = Setting(1000, low=200, high=10_000)
    list_idle_s = Setting(30, low=5, high=3600)
    game_over_s = Setting(60, low=10, high=3600)
    initials_after_s = Setting(5, low=1, high=3600)
    initials_idle_s = Setting(20, low=5, high=3600)
    attract_s = Setting(60, low=1, high=86_400)
    dark_s = Setting(600, low=1, high=86_400)
    quiet_hours = Hours()
    service = Setting(True)


class Recordings(Configurable):
    max_mb = Setting(50, low=1, high=10_000)


class Config(Configurable):
    format = Setting(FORMAT, low=1, high=FORMAT)
    gpio = Table(Gpio)
    inputs = Table(InputKeys)
    lamps = Part(LampKeys)
    rgb = Part(RgbKeys)
    digits = Part(DigitKeys)
    oled = Part(OledKeys)
    arduino = Part(ArduinoKeys)
    audio = Part(AudioKeys)
    timing = Table(Timing)
    menu = Table(MenuKeys)
    recordings = Part(Recordings)
    homey = Table(Homey)
    mqtt = Table(Mqtt)

    path: Path | None = None  # the file that this came from
    games: dict[str, Any]  # each game's table as it was typed. The catalogue knows the games, and checks it
    games_folder: Path | None

    def pins(self) -> dict[str, Pin]:
        """Every fitted pin, by its key."""
        sections = {"inputs": self.inputs, "lamps": self.lamps, "rgb": self.rgb, "digits": self.digits}
        return {f"{key}.{name}": pin for key, s in sections.items() for name, pin in pins_of(s).items()}

    def fitted(self) -> frozenset[str]:
        """The inputs and parts that the cabinet has, in the words of a game's `needs`."""
        parts = {
            "lamps": len(pins_of(self.lamps)) == len(COLOURS),
            "rgb": self.rgb,
            "digits": self.digits,
            "oled": self.oled,
            "arduino": self.arduino,
            "screen": self.oled or self.arduino,
            "audio": self.audio,
        }
        return frozenset({*pins_of(self.inputs), *(name for name, part in parts.items() if part)})
